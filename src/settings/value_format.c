#include "settings/value_format.h"

#include "physics/exact.h"
#include "settings/format.h"
#include "settings/literal.h"
#include "settings/parse.h"
#include "settings/preset.h"

#include <math.h>
#include <string.h>

static const char *suffix(SettingId id, Value value) {
    if (value.form == FORM_MULTIPLE)
        return "x";
    if (value.form == FORM_SECONDS)
        return "s";
    bool is_fractional_frames =
        setting_at(id)->quantity == QUANTITY_DURATION && value.number != round(value.number);
    return is_fractional_frames ? "frames" : "";
}

static Phrase format_in_form(SettingId id, Value value, Phrase number) {
    const Setting *setting = setting_at(id);
    if (setting->choices)
        return phrase("%s", setting->choices((int)value.number));
    if (value_is_word(value))
        return phrase("%s", value.form == FORM_APEX ? "apex" : setting->word);
    return *suffix(id, value) ? phrase("%s%s", number.text, suffix(id, value)) : number;
}

Phrase format_value_exact(SettingId id, Value value) {
    return format_in_form(id, value, format_exact(value.number));
}

Phrase format_value_digits(SettingId id, Value value, int digits) {
    return format_in_form(id, value, format_digits(value.number, digits));
}

Phrase format_value(SettingId id, Value value) {
    return format_in_form(id, value, format_number(value.number));
}

bool value_is_bare_number(SettingId id, Value value) {
    return !setting_at(id)->choices && value.form == FORM_NUMBER && !*suffix(id, value);
}

Phrase format_subpixels(const Settings *settings, double subpixels) {
    Phrase digits = phrase("%llX", (unsigned long long)llround(fabs(subpixels)));
    Literal literal = {
        .value = fabs(subpixels), .radix = 16, .digit_count = (int)strlen(digits.text)};
    // A leading 0 keeps $8000 and up from being read back as negative.
    return phrase(
        "%s%s%s%s", subpixels < 0 ? "-" : "", settings->c_hex ? "0x" : "$",
        literal_wrap(&literal, fmin(2, settings_amount(settings, SET_SUBPIXELS))) > 0 ? "0" : "",
        digits.text);
}

Phrase format_value_hex(const Settings *settings, SettingId id) {
    Quantity quantity = setting_at(id)->quantity;
    const bool is_guessed =
        (settings->guessed_hex & setting_bit(id)) && settings_is_off(settings, SET_SUBPIXELS);
    const double per_pixel =
        is_guessed ? DEFAULT_SUBPIXELS : settings_amount(settings, SET_SUBPIXELS);
    const double subpixels = settings->value[id].number * per_pixel;
    if (!quantity_is_motion(quantity) || settings->value[id].form != FORM_NUMBER ||
        !exact_is_whole(subpixels))
        return phrase("%s", "");
    return format_subpixels(settings, round(subpixels));
}

const char *length_unit_name(const Settings *settings) {
    if (settings->preset && settings->preset->length_unit)
        return settings->preset->length_unit;
    const Engine *engine = settings_engine(settings);
    if (engine->length_unit)
        return engine->length_unit;
    return engine->in_metres || settings->is_in_metres ? "m" : "px";
}

Phrase speed_unit_name(const Settings *settings) {
    return phrase("%s/%s", length_unit_name(settings),
                  units_have_speeds_per_second(settings_units(settings)) ? "s" : "frame");
}

Phrase setting_unit_name(const Settings *settings, SettingId id) {
    static const char *const ACCELERATION_SUFFIXES[UNITS_COUNT] = {[UNITS_FRAME] = "^2",
                                                                   [UNITS_SECOND] = "^2",
                                                                   [UNITS_MIXED] = "/frame",
                                                                   [UNITS_FRAME_SPEED] = "/s"};
    Value value = settings->value[id];
    if (!value_is_bare_number(id, value))
        return phrase("%s", "");
    switch (settings_quantity(settings, id)) {
    case QUANTITY_SPEED:
        return speed_unit_name(settings);
    case QUANTITY_ACCELERATION:
        return phrase("%s%s", speed_unit_name(settings).text,
                      ACCELERATION_SUFFIXES[settings_units(settings)]);
    case QUANTITY_DURATION:
        return phrase("%s", value.number == 1 ? "frame" : "frames");
    case QUANTITY_LENGTH:
        return phrase("%s", length_unit_name(settings));
    default:
        return phrase("%s", id == SET_RATE ? "Hz" : "");
    }
}

Phrase format_value_with_unit(const Settings *settings, SettingId id) {
    Phrase number = format_value(id, settings->value[id]);
    Phrase hex = format_value_hex(settings, id);
    Phrase unit = setting_unit_name(settings, id);
    if (*hex.text)
        return phrase("%s (%s) %s", number.text, hex.text, unit.text);
    return *unit.text ? phrase("%s %s", number.text, unit.text) : number;
}

Phrase format_length(const Settings *settings, double length) {
    return phrase("%s %s", format_number(length).text, length_unit_name(settings));
}

Phrase format_level_length(const Settings *settings, double length) {
    if (isnan(length))
        return phrase("not found");
    if (settings_is_off(settings, SET_TILE))
        return phrase("%s %s", format_short(length).text, length_unit_name(settings));
    const Phrase tiles = format_short(length / settings_amount(settings, SET_TILE));
    return phrase("%s %s", tiles.text, strcmp(tiles.text, "1") == 0 ? "tile" : "tiles");
}

Phrase format_in_tiles(const Settings *settings, double length) {
    Phrase tiles = {""};
    if (!settings_is_off(settings, SET_TILE))
        tiles =
            phrase_count(round_to_digits(length / settings_amount(settings, SET_TILE), 3), "tile");
    if (settings_is_off(settings, SET_BODY))
        return tiles;
    double bodies = round_to_digits(length / settings_amount(settings, SET_BODY), 3);
    return phrase("%s%s%s %s", tiles.text, *tiles.text ? ", " : "", format_number(bodies).text,
                  bodies == 1 ? "body" : "bodies");
}
