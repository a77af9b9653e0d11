#include "settings/layer.h"

#include "settings/parse.h"

bool layer_defines_unit(SettingId id) {
    return id == SET_SUBPIXELS || id == SET_SPEED_TYPE || id == SET_TILE || id == SET_BODY;
}

SettingId layer_reading_order(int position) {
    for (int is_unit = 1; is_unit >= 0; is_unit--)
        for (SettingId id = 0; id < SETTING_COUNT; id++)
            if (layer_defines_unit(id) == is_unit && position-- == 0)
                return id;
    return SETTING_COUNT;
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
