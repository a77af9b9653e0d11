#include "settings/spell.h"

#include "physics/exact.h"
#include "settings/format.h"
#include "settings/literal.h"
#include "settings/preset.h"

#include <string.h>

static const char *suffix(SettingId id, Value value) {
    if (value.form == FORM_MULTIPLE)
        return "x";
    if (value.form == FORM_SECONDS)
        return "s";
    bool part_frames =
        setting_at(id)->quantity == QUANTITY_DURATION && value.number != round(value.number);
    return part_frames ? "frames" : "";
}

static Phrase spell(SettingId id, Value value, Phrase number) {
    const Setting *setting = setting_at(id);
    if (setting->choices)
        return phrase("%s", setting->choices((int)value.number));
    if (value_is_word(value))
        return phrase("%s", value.form == FORM_APEX ? "apex" : setting->word);
    return *suffix(id, value) ? phrase("%s%s", number.text, suffix(id, value)) : number;
}

Phrase spell_exact(SettingId id, Value value) {
    return spell(id, value, format_exact(value.number));
}

Phrase spell_digits(SettingId id, Value value, int digits) {
    return spell(id, value, format_digits(value.number, digits));
}

Phrase spell_short(SettingId id, Value value) {
    return spell(id, value, show(value.number));
}

bool spells_as_number(SettingId id, Value value) {
    return !setting_at(id)->choices && value.form == FORM_NUMBER && !*suffix(id, value);
}

Phrase spell_subpixels(const Settings *settings, double subpixels) {
    Phrase digits = phrase("%llX", (unsigned long long)llround(fabs(subpixels)));
    Literal literal = {
        .value = fabs(subpixels), .radix = 16, .digit_count = (int)strlen(digits.text)};
    // A leading 0 keeps $8000 and up from being read back as negative.
    return phrase(
        "%s%s%s%s", subpixels < 0 ? "-" : "", settings->c_hex ? "0x" : "$",
        literal_wrap(&literal, fmin(2, settings_amount(settings, SET_SUBPIXELS))) > 0 ? "0" : "",
        digits.text);
}

Phrase spell_hex(const Settings *settings, SettingId id) {
    Quantity quantity = setting_at(id)->quantity;
    double subpixels = settings->value[id].number * settings_amount(settings, SET_SUBPIXELS);
    if (!quantity_is_motion(quantity) || settings->value[id].form != FORM_NUMBER ||
        !exact_is_whole(subpixels))
        return phrase("%s", "");
    return spell_subpixels(settings, round(subpixels));
}

const char *spell_length_unit(const Settings *settings) {
    if (settings->preset && settings->preset->length_unit)
        return settings->preset->length_unit;
    const Engine *engine = settings_engine(settings);
    return engine->length_unit ? engine->length_unit : engine->in_metres ? "m" : "px";
}

Phrase spell_speed_unit(const Settings *settings) {
    return phrase("%s/%s", spell_length_unit(settings),
                  units_have_speeds_per_second(settings_units(settings)) ? "s" : "frame");
}

Phrase spell_unit(const Settings *settings, SettingId id) {
    static const char *const PER_TIME_AGAIN[UNITS_COUNT] = {"^2", "^2", "/frame", "/s"};
    Value value = settings->value[id];
    if (!spells_as_number(id, value))
        return phrase("%s", "");
    switch (settings_quantity(settings, id)) {
    case QUANTITY_SPEED:
        return spell_speed_unit(settings);
    case QUANTITY_ACCELERATION:
        return phrase("%s%s", spell_speed_unit(settings).text,
                      PER_TIME_AGAIN[settings_units(settings)]);
    case QUANTITY_DURATION:
        return phrase("%s", value.number == 1 ? "frame" : "frames");
    case QUANTITY_LENGTH:
        return phrase("%s", spell_length_unit(settings));
    default:
        return phrase("%s", id == SET_RATE ? "Hz" : "");
    }
}

Phrase spell_with_unit(const Settings *settings, SettingId id) {
    Phrase number = spell_short(id, settings->value[id]);
    Phrase hex = spell_hex(settings, id);
    Phrase unit = spell_unit(settings, id);
    if (*hex.text)
        return phrase("%s (%s) %s", number.text, hex.text, unit.text);
    return *unit.text ? phrase("%s %s", number.text, unit.text) : number;
}

Phrase spell_length(const Settings *settings, double length) {
    return phrase("%s %s", show(length).text, spell_length_unit(settings));
}

Phrase spell_in_tiles(const Settings *settings, double length) {
    Phrase tiles = {""};
    if (!settings_is_off(settings, SET_TILE))
        tiles =
            phrase_count(round_to_digits(length / settings_amount(settings, SET_TILE), 3), "tile");
    if (settings_is_off(settings, SET_BODY))
        return tiles;
    double bodies = round_to_digits(length / settings_amount(settings, SET_BODY), 3);
    return phrase("%s%s%s %s", tiles.text, *tiles.text ? ", " : "", show(bodies).text,
                  bodies == 1 ? "body" : "bodies");
}
