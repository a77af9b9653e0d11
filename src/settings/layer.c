#include "settings/layer.h"

#include "settings/parse.h"

bool layer_is_yardstick(SettingId id) {
    return id == SET_SUBPIXELS || id == SET_TILE || id == SET_BODY;
}

SettingId layer_reading_order(int position) {
    // From subpixels on, the table lists each yardstick before any setting that can use it.
    return (SettingId)((SET_SUBPIXELS + position) % SETTING_COUNT);
}

bool layer_apply(const Layer *layer, Settings *settings, Error *error) {
    for (int position = 0; position < SETTING_COUNT; position++) {
        SettingId id = layer_reading_order(position);
        if (!layer->text[id])
            continue;
        if (!parse_into(settings, id, layer->text[id], error)) {
            if (layer->path)
                error_prefix(error, "%s:%d: ", layer->path, layer->line[id]);
            return false;
        }
        settings->given |= setting_bit(id);
    }
    return true;
}
