#include "settings/parse.h"

#include "base/memory.h"
#include "physics/exact.h"
#include "settings/expression.h"
#include "settings/format.h"
#include "settings/speed_type.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *name;
    Quantity quantity;
    Form form;
    double divisor;
    SettingId multiplier; // a setting to multiply by; SETTING_COUNT for none
} Unit;

static const Unit UNITS[] = {
    {"frames", QUANTITY_DURATION, FORM_NUMBER, 1, SETTING_COUNT},
    {"frame", QUANTITY_DURATION, FORM_NUMBER, 1, SETTING_COUNT},
    {"s", QUANTITY_DURATION, FORM_SECONDS, 1, SETTING_COUNT},
    {"ms", QUANTITY_DURATION, FORM_SECONDS, 1000, SETTING_COUNT},
    {"px", QUANTITY_LENGTH, FORM_NUMBER, 1, SETTING_COUNT},
    {"m", QUANTITY_LENGTH, FORM_NUMBER, 1, SETTING_COUNT},
    {"tiles", QUANTITY_LENGTH, FORM_NUMBER, 1, SET_TILE},
    {"tile", QUANTITY_LENGTH, FORM_NUMBER, 1, SET_TILE},
    {"body", QUANTITY_LENGTH, FORM_NUMBER, 1, SET_BODY},
    {"bodies", QUANTITY_LENGTH, FORM_NUMBER, 1, SET_BODY},
    {"x", QUANTITY_ACCELERATION, FORM_MULTIPLE, 1, SETTING_COUNT},
    {"x", QUANTITY_SPEED, FORM_MULTIPLE, 1, SETTING_COUNT},
};

bool quantity_has_pixels(Quantity quantity) {
    return quantity_is_motion(quantity) || quantity == QUANTITY_LENGTH;
}

bool check_value(const Setting *setting, Value value, Error *error) {
    double size = fabs(value.number);
    if (value_is_word(value))
        return true;
    if (setting->above_zero && value.number <= 0)
        return FAIL(error, STATUS_BAD_INPUT, "must be above 0");
    if (!setting->may_be_negative && value.number < 0)
        return FAIL(error, STATUS_BAD_INPUT, "must be 0 or more");
    if (setting->at_most_one && value.number > 1)
        return FAIL(error, STATUS_BAD_INPUT, "must be from 0 to 1");
    if (setting->largest > 0 && value.number > setting->largest)
        return FAIL(error, STATUS_NO_ANSWER, "is past the limit of %s",
                    format_number(setting->largest).text);
    if (size != 0 && !(size >= SMALLEST_MAGNITUDE && size <= LARGEST_MAGNITUDE))
        return FAIL(error, STATUS_NO_ANSWER, "is past the limit: use %s1e-9 to 1e9",
                    setting->above_zero ? "" : "0, or ");
    if (setting->whole && value.number != round(value.number))
        return FAIL(error, STATUS_BAD_INPUT, "must be a whole number");
    return true;
}

static Phrase example_values(const Setting *setting) {
    const char *examples = setting->may_be_multiple                 ? "0.5, $70 or 2.5x"
                           : setting->quantity == QUANTITY_DURATION ? "15, 0.3s or 300ms"
                           : setting->quantity == QUANTITY_LENGTH   ? "195, 2.5tiles or 5body"
                           : setting->quantity == QUANTITY_NUMBER   ? "2, 0.5 or 1/50"
                                                                    : "6.5, 7/32 or $680";
    return setting->word ? phrase("%s, or %s%s", examples, setting->may_be_apex ? "apex or " : "",
                                  setting->word)
                         : phrase("%s", examples);
}

static bool apply_unit(const Setting *setting, const char *name, const Settings *context,
                       Value *value, Error *error) {
    for (const Unit *unit = UNITS; unit < UNITS + COUNT_OF(UNITS); unit++) {
        if (unit->quantity != setting->quantity || strcasecmp(unit->name, name) != 0 ||
            (unit->form == FORM_MULTIPLE && !setting->may_be_multiple))
            continue;
        *value = (Value){value->number / unit->divisor, unit->form};
        if (unit->multiplier == SETTING_COUNT)
            return true;
        if (settings_is_off(context, unit->multiplier))
            return FAIL_AS(unit->multiplier == SET_TILE ? ERROR_NEEDS_TILE : ERROR_NEEDS_BODY,
                           error, STATUS_BAD_INPUT, "needs %s to be set",
                           setting_at(unit->multiplier)->name);
        value->number *= settings_amount(context, unit->multiplier);
        value->number = exact_denoise(value->number, fabs(value->number));
        return true;
    }
    return FAIL(error, STATUS_BAD_INPUT, "has an unexpected \"%.20s\"; try %s", name,
                example_values(setting).text);
}

static bool read_amount(const Setting *setting, const char *text, const Settings *context,
                        Value *value, Expression *expression, Error *error) {
    Reader reader = {.dialect.typed = true, .hex_unit = 1};
    if (quantity_has_pixels(setting->quantity))
        reader.hex_unit = settings_is_off(context, SET_SUBPIXELS)
                              ? DEFAULT_SUBPIXELS
                              : settings_amount(context, SET_SUBPIXELS);
    // Games disagree on which way is up, so speeds and accelerations are magnitudes.
    bool magnitude = quantity_is_motion(setting->quantity);
    if (magnitude || setting->may_be_negative)
        reader.subpixels = reader.hex_unit;
    reader.subpixels = speed_type_wrap(context, setting, reader.subpixels);

    if (!expression_read(text, reader, expression, error)) {
        if (error->code == ERROR_NOT_A_NUMBER)
            error_set(error, STATUS_BAD_INPUT, "is not a number; try %s",
                      example_values(setting).text);
        return false;
    }
    *value = number_value(magnitude ? fabs(expression->value) : expression->value + 0.0);
    const char *unit = text + expression->length + strspn(text + expression->length, " \t");
    if (*unit && !apply_unit(setting, unit, context, value, error))
        return false;
    if (!check_value(setting, *value, error))
        return false;
    if (!*unit && setting->quantity == QUANTITY_DURATION && !exact_is_whole(value->number))
        return FAIL(error, STATUS_BAD_INPUT,
                    "is not a whole number of frames; for seconds write %ss",
                    format_number(value->number).text);
    return true;
}

static bool read_choice(const Setting *setting, const char *text, Value *value, Error *error) {
    int index = setting->aliases ? names_find(setting->aliases, text) : -1;
    if (index < 0 && !names_choose(setting->choices, setting->name, text, &index, error))
        return false;
    *value = number_value(index);
    return true;
}

static bool read_value(const Setting *setting, const char *text, const Settings *context,
                       Value *value, Expression *expression, Error *error) {
    Span span = span_trim(text, (Span){0, strlen(text)});
    char *trimmed = memory_copy_span(text + span.start, span.end - span.start);
    bool ok = true;
    *expression = (Expression){0};
    if (setting->choices) {
        ok = read_choice(setting, trimmed, value, error);
    } else if (setting->word && names_match(trimmed, setting->word)) {
        *value = (Value){0, FORM_WORD};
    } else if (setting->may_be_apex && names_match(trimmed, "apex")) {
        *value = (Value){0, FORM_APEX};
    } else if (!read_amount(setting, trimmed, context, value, expression, error)) {
        error_prefix(error, "%s: \"%.40s%s\" ", setting->name, trimmed,
                     strlen(trimmed) > 40 ? "..." : "");
        ok = false;
    }
    free(trimmed);
    return ok;
}

bool parse_value(const Setting *setting, const char *text, const Settings *context, Value *value,
                 Error *error) {
    Expression expression;
    return read_value(setting, text, context, value, &expression, error);
}

bool parse_into(Settings *settings, SettingId id, const char *text, Error *error) {
    Value value;
    Expression expression;
    if (!read_value(setting_at(id), text, settings, &value, &expression, error))
        return false;
    SettingSet bit = setting_bit(id);
    bool in_subpixels = expression.used_subpixels && quantity_has_pixels(setting_at(id)->quantity);
    settings->value[id] = value;
    settings->chosen |= bit;
    settings->guessed_hex &= ~bit;
    settings->wrapped_hex &= ~bit;
    if (in_subpixels && settings_is_off(settings, SET_SUBPIXELS))
        settings->guessed_hex |= bit;
    settings->high_byte &= ~bit;
    const Literal *hex = &expression.model;
    if (hex->radix == 16 && hex->digit_count == 2 && hex->value >= 0x80 && !expression.wrapped &&
        id == SET_FORCE)
        settings->high_byte |= bit;
    if (expression.wrapped)
        settings->wrapped_hex |= bit;
    if (in_subpixels)
        settings->c_hex = expression.used_c_hex;
    return true;
}

bool parse_time_step(const char *text, double *rate, Error *error) {
    const Setting with_unit = {.name = "dt", .quantity = QUANTITY_DURATION, .above_zero = true};
    const Setting bare = {.name = "dt", .quantity = QUANTITY_NUMBER, .above_zero = true};
    const Settings context = settings_defaults();
    Value seconds;
    if (!(parse_value(&with_unit, text, &context, &seconds, error) &&
          seconds.form == FORM_SECONDS) &&
        !parse_value(&bare, text, &context, &seconds, error))
        return false;
    *rate = exact_denoise(1 / seconds.number, 1 / seconds.number);
    return true;
}
