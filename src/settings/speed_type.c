#include "settings/speed_type.h"

#include "settings/format.h"
#include "settings/value_format.h"

static const struct {
    double largest; // in subpixels; a signed type holds this much in its negative direction
    double wrap;    // see literal_wrap
} TYPES[] = {[SPEED_INT8] = {128, 1},
             [SPEED_UINT8] = {255, 0},
             [SPEED_INT16] = {32768, 2},
             [SPEED_UINT16] = {65535, 0}};

// The run is kept in a variable of its own.
static int type_of(const Settings *settings, const Setting *setting) {
    if (setting->quantity != QUANTITY_SPEED || setting->group == GROUP_LEVEL)
        return SPEED_ANY;
    return (int)settings->value[SET_SPEED_TYPE].number;
}

double speed_type_wrap(const Settings *settings, const Setting *setting, double otherwise) {
    const int type = type_of(settings, setting);
    return type == SPEED_ANY ? otherwise : TYPES[type].wrap;
}

bool speed_type_check(const Settings *settings, Error *error) {
    if (settings->value[SET_SPEED_TYPE].number == SPEED_ANY)
        return true;
    const double subpixels =
        settings_is_off(settings, SET_SUBPIXELS) ? 1 : settings_amount(settings, SET_SUBPIXELS);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const int type = type_of(settings, setting_at(id));
        if (type == SPEED_ANY || settings_is_off(settings, id) ||
            settings_inactive_reason(settings, id))
            continue;
        const double count = settings_amount(settings, id) * subpixels;
        if (count > TYPES[type].largest)
            return FAIL(error, STATUS_NO_ANSWER,
                        "%s would be %s subpixels, and speed-type %s holds at most %s",
                        setting_at(id)->name, format_number(count).text,
                        format_value(SET_SPEED_TYPE, settings->value[SET_SPEED_TYPE]).text,
                        format_number(TYPES[type].largest).text);
    }
    return true;
}
