#include "settings/scale.h"

#include "physics/exact.h"
#include "physics/plain.h"
#include "settings/format.h"

static void multiply(Settings *settings, SettingId id, double factor) {
    double product = settings->value[id].number * factor;
    if (settings->value[id].form == FORM_NUMBER && factor != 1)
        settings->value[id].number = exact_tidy(product, 2 * fabs(product));
}

double scale_of_per_frame(const Settings *settings, SettingId id) {
    double rate = settings_amount(settings, SET_RATE);
    Units units = settings_units(settings);
    Quantity quantity = settings_quantity(settings, id);
    if (units == UNITS_FRAME || !quantity_is_motion(quantity))
        return 1;
    return units == UNITS_SECOND && quantity == QUANTITY_ACCELERATION ? rate * rate : rate;
}

void scale_to_units(Settings *settings, Units units) {
    const Settings before = *settings;
    double rate = settings_amount(settings, SET_RATE);
    settings->value[SET_UNITS] = number_value(units);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        multiply(settings, id, scale_of_per_frame(settings, id) / scale_of_per_frame(&before, id));
    if ((units == UNITS_SECOND) != (settings_units(&before) == UNITS_SECOND))
        multiply(settings, SET_DRAG, units == UNITS_SECOND ? rate : 1 / rate);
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
        multiply(settings, id, exact_settle(factor - 1, 1) == 0 ? 1 : factor);
    }
    // Drag that is taken once a frame compounds.
    double drag = settings_amount(settings, SET_DRAG);
    if (settings_units(settings) != UNITS_SECOND && drag < 1 && k != 1)
        settings->value[SET_DRAG].number = round_to_digits(-expm1(k * log1p(-drag)), DIGITS_DATA);
}

double scale_grid(const Settings *settings, SettingId id) {
    const Setting *setting = setting_at(id);
    Form form = settings->value[id].form == FORM_WORD ? FORM_NUMBER : settings->value[id].form;
    const SourceScale *source = &settings->source[id];
    if (source->whole && source->form == form)
        return source->unit;
    if (setting->quantity == QUANTITY_DURATION) {
        // Fade divides by the unrounded hold-time, so there every value counts.
        if (id == SET_HOLD_TIME && settings_model(settings) == MODEL_FADE)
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
    if (grid == 0 || value->form == FORM_WORD || exact_is_whole(value->number / grid))
        return;
    double steps = round(value->number / grid);
    if (steps == 0 && setting_at(id)->above_zero)
        steps = 1;
    value->number = exact_tidy(steps * grid, fabs(steps * grid));
}

void scale_steady_duration(Settings *settings, SettingId id) {
    Value *value = &settings->value[id];
    double frame = scale_grid(settings, id);
    if (value->form != FORM_SECONDS || frame == 0 || settings->source[id].whole ||
        round_to_digits(value->number, 4) == value->number)
        return;
    const Value exact = *value;
    const Jump before = settings_jump(settings);
    double shift = pow(10, ceil(-log10(frame / 2)));
    value->number = floor(value->number * shift) / shift;
    const Jump after = settings_jump(settings);
    if (after.window != before.window || after.hold != before.hold)
        *value = exact;
}

double scale_typical(const Settings *settings, SettingId id) {
    Jump jump = settings_jump(settings);
    Plain plain = plain_of(&jump);
    // The speed of a jump that rises for a third of a second stands in where there is no launch.
    if (plain.force == 0)
        plain.force = plain.gravity * jump.rate / 3;
    switch (settings_quantity(settings, id)) {
    case QUANTITY_SPEED:
        return plain.force * scale_of_per_frame(settings, id);
    case QUANTITY_ACCELERATION:
        return settings->value[id].form == FORM_MULTIPLE ? 1 : jump.gravity;
    case QUANTITY_DURATION:
        return settings->value[id].form == FORM_SECONDS ? 0.25 : 15;
    case QUANTITY_LENGTH:
        return textbook_height(plain) / 2;
    default:
        break;
    }
    if (id != SET_DRAG || engine_drag_is_share(jump.engine))
        return 1;
    if (jump.engine->drag_law == DRAG_SUBTRACTED)
        return jump.gravity / 4;
    return jump.units == UNITS_SECOND && jump.engine->drag_law != DRAG_PER_60TH ? 2 : 0.05;
}

Value scale_in_form(const Settings *settings, SettingId id, Form form) {
    Value value = settings->value[id];
    if (value.form == form || value.form == FORM_WORD)
        return value;
    double amount = settings_amount(settings, id);
    if (form != FORM_NUMBER)
        amount /= settings_amount(settings, form == FORM_SECONDS ? SET_RATE : SET_GRAVITY);
    return (Value){exact_tidy(amount, fabs(amount)), form};
}
