#include "settings/scale.h"

#include "physics/exact.h"
#include "physics/plain.h"
#include "settings/format.h"

// A duration with at most this many significant digits is short enough to leave as it is.
enum { SHORT_DURATION_DIGITS = 4 };

// For scale_typical, so only the order of magnitude matters: a quarter of a second at 60 Hz.
#define TYPICAL_SECONDS 0.25
#define TYPICAL_FRAMES 15

// Likewise: drags that slow a jump noticeably without stopping it.
#define TYPICAL_DRAG_PER_SECOND 2
#define TYPICAL_DRAG_PER_FRAME 0.05

static void multiply(Settings *settings, SettingId id, double factor) {
    double product = settings->value[id].number * factor;
    if (settings->value[id].form == FORM_NUMBER && factor != 1)
        settings->value[id].number = exact_denoise(product, 2 * fabs(product));
}

double scale_of_per_frame(const Settings *settings, SettingId id) {
    double rate = settings_amount(settings, SET_RATE);
    Units units = settings_units(settings);
    Quantity quantity = settings_quantity(settings, id);
    if (!quantity_is_motion(quantity))
        return 1;
    return (units_have_speeds_per_second(units) ? rate : 1) *
           (units_scale_acceleration(units) && quantity == QUANTITY_ACCELERATION ? rate : 1);
}

void scale_to_units(Settings *settings, Units units) {
    const Settings before = *settings;
    double rate = settings_amount(settings, SET_RATE);
    settings->value[SET_UNITS] = number_value(units);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        multiply(settings, id, scale_of_per_frame(settings, id) / scale_of_per_frame(&before, id));
    if (units_scale_acceleration(units) != units_scale_acceleration(settings_units(&before)))
        multiply(settings, SET_DRAG, units_scale_acceleration(units) ? rate : 1 / rate);
}

void scale_to_rate(Settings *settings, double rate) {
    const Settings before = *settings;
    double k = settings_amount(settings, SET_RATE) / rate;
    settings->value[SET_RATE] = number_value(rate);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        Quantity quantity = settings_quantity(settings, id);
        double units = scale_of_per_frame(settings, id) / scale_of_per_frame(&before, id);
        double factor = quantity == QUANTITY_SPEED          ? k * units
                        : quantity == QUANTITY_ACCELERATION ? k * k * units
                        : quantity == QUANTITY_DURATION     ? 1 / k
                                                            : 1;
        multiply(settings, id, exact_zero_if_tie(factor - 1, 1) == 0 ? 1 : factor);
    }
    // Drag that is taken once a frame compounds.
    double drag = settings_amount(settings, SET_DRAG);
    if (!units_scale_acceleration(settings_units(settings)) && drag < 1 && k != 1)
        settings->value[SET_DRAG].number = round_to_digits(-expm1(k * log1p(-drag)), DIGITS_DATA);
}

double scale_grid(const Settings *settings, SettingId id) {
    const Setting *setting = setting_at(id);
    Form form = value_is_word(settings->value[id]) ? FORM_NUMBER : settings->value[id].form;
    const SourceScale *source = &settings->source[id];
    // A whole launch speed in the game says nothing of the force that another model has.
    const bool is_games_own = id != SET_FORCE || source->window == settings_model(settings)->window;
    if (source->whole && source->form == form && is_games_own)
        return source->unit;
    if (setting->quantity == QUANTITY_DURATION) {
        // Fade divides by the unrounded hold-time, so there every value counts.
        if (id == SET_HOLD_TIME && settings_model(settings)->window == WINDOW_FADES)
            return 0;
        return form == FORM_SECONDS ? 1 / settings_amount(settings, SET_RATE) : 1;
    }
    bool moves = quantity_is_motion(setting->quantity);
    if (moves && form == FORM_NUMBER && !settings_is_off(settings, SET_SUBPIXELS))
        return 1 / settings_amount(settings, SET_SUBPIXELS);
    return setting->whole;
}

void scale_snap(Settings *settings, SettingId id) {
    double grid = scale_grid(settings, id);
    Value *value = &settings->value[id];
    if (grid == 0 || value_is_word(*value) || exact_is_whole(value->number / grid))
        return;
    double steps = round(value->number / grid);
    if (steps == 0 && setting_at(id)->above_zero)
        steps = 1;
    value->number = exact_denoise(steps * grid, fabs(steps * grid));
}

void scale_shorten_duration(Settings *settings, SettingId id) {
    Value *value = &settings->value[id];
    double frame = scale_grid(settings, id);
    if (value->form != FORM_SECONDS || frame == 0 || settings->source[id].whole ||
        round_to_digits(value->number, SHORT_DURATION_DIGITS) == value->number)
        return;
    const Value exact = *value;
    const Jump before = settings_jump(settings);
    double shift = pow(10, ceil(-log10(frame / 2)));
    value->number = floor(value->number * shift) / shift;
    const Jump after = settings_jump(settings);
    if (after.window != before.window || after.hold != before.hold ||
        after.air_at != before.air_at || after.coyote != before.coyote ||
        after.buffer != before.buffer)
        *value = exact;
}

double scale_typical(const Settings *settings, SettingId id) {
    Jump jump = settings_jump(settings);
    Plain plain = plain_of(&jump);
    // With no launch speed, assume that of a jump that rises for a third of a second.
    if (plain.force == 0)
        plain.force = plain.gravity * jump.rate / 3;
    if (settings->value[id].form == FORM_MULTIPLE)
        return 1;
    switch (settings_quantity(settings, id)) {
    case QUANTITY_SPEED:
        return plain.force * scale_of_per_frame(settings, id);
    case QUANTITY_ACCELERATION:
        return jump.gravity;
    case QUANTITY_DURATION:
        return settings->value[id].form == FORM_SECONDS ? TYPICAL_SECONDS : TYPICAL_FRAMES;
    case QUANTITY_LENGTH:
        return textbook_height(plain) / 2;
    default:
        break;
    }
    if (id != SET_DRAG || engine_drag_is_fraction(jump.engine))
        return 1;
    if (jump.engine->drag_law == DRAG_SUBTRACTED)
        return jump.gravity / 4;
    return units_scale_acceleration(jump.units) && jump.engine->drag_law != DRAG_PER_60TH
               ? TYPICAL_DRAG_PER_SECOND
               : TYPICAL_DRAG_PER_FRAME;
}

Value scale_in_form(const Settings *settings, SettingId id, Form form) {
    Value value = settings->value[id];
    if (value.form == form || value_is_word(value))
        return value;
    double amount = settings_amount(settings, id);
    double unit =
        form == FORM_NUMBER
            ? 1
            : settings_amount(settings,
                              form == FORM_SECONDS ? SET_RATE : setting_at(id)->multiple_of);
    if (unit == 0)
        return value;
    amount /= unit;
    return (Value){exact_denoise(amount, fabs(amount)), form};
}
