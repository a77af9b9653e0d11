// Checks that any value the parser accepts is within limits, and is unchanged by formatting and
// parsing again.
#include "fuzz/target.h"
#include "settings/parse.h"
#include "settings/preset.h"
#include "settings/value_format.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const SettingId KINDS[] = {SET_FORCE,        SET_ORDER,     SET_HOLD,
                                      SET_FALL_GRAVITY, SET_SUBPIXELS, SET_LEDGE};
    static Settings context;
    if (!context.preset)
        context = preset_settings(preset_at(names_find(preset_name_at, "cave-story")));
    char *text = memory_copy_span((const char *)data, size);
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        const Setting *setting = setting_at(KINDS[i]);
        Value value, again;
        Error error;
        if (!parse_value(setting, text, &context, &value, &error))
            continue;
        require(check_value(setting, value, &error));
        require(parse_value(setting, format_value_exact(KINDS[i], value).text, &context, &again,
                            &error));
        require(values_equal(value, again));
    }
    free(text);
    return 0;
}
