#include "tui/slider_row.h"

#include "settings/format.h"
#include "settings/parse.h"
#include "settings/scale.h"
#include "settings/value_format.h"

#include <stdlib.h>

static const Setting *row_setting(int row) {
    static const Setting RESULTS[] = {
        [ROW_HEIGHT -
         SETTING_COUNT] = {"height",
                           "moving it solves for force; = keeps it while the rest changes",
                           QUANTITY_LENGTH, .above_zero = true},
        [ROW_APEX -
            SETTING_COUNT] = {"apex",
                              "moving it solves for force and gravity, and keeps the height",
                              QUANTITY_DURATION, .above_zero = true},
        [ROW_TAP - SETTING_COUNT] = {
            "tap", "the height of the shortest press; moving it changes what release does",
            QUANTITY_LENGTH, .above_zero = true}};
    return row >= SETTING_COUNT ? &RESULTS[row - SETTING_COUNT] : setting_at((SettingId)row);
}

bool row_applies(const App *app, int row) {
    if (view_at(app->view)->is_lesson)
        return row < SETTING_COUNT && !row_is_extra(row);
    return row >= SETTING_COUNT || !settings_inactive_reason(&app->study.settings, (SettingId)row);
}

bool row_is_extra(int row) {
    return row_setting(row)->group != GROUP_MAIN;
}

// The main sliders come first, then the settings that lead the open list, and then the groups.
static int section_of(const App *app, int row) {
    if (!row_is_extra(row))
        return 0;
    return app->panel.leading & setting_bit((SettingId)row) ? 1 : 1 + (int)row_setting(row)->group;
}

int rows_in_order(const App *app, int rows[ROW_COUNT]) {
    int count = 0;
    for (int section = 0; section <= GROUP_COUNT; section++)
        for (int row = 0; row < ROW_COUNT; row++)
            if (section_of(app, row) == section && row_applies(app, row))
                rows[count++] = row;
    return count;
}

const char *row_name(int row) {
    return row_setting(row)->name;
}

const char *row_help(int row) {
    return row == SET_ORDER ? "code that sets the jump speed after gravity behaves as move-first"
                            : row_setting(row)->help;
}

Metric row_metric(int row) {
    return row == ROW_APEX ? METRIC_APEX : row == ROW_TAP ? METRIC_MIN_HEIGHT : METRIC_HEIGHT;
}

const char *row_heading(const App *app, int row) {
    return section_of(app, row) == 1 ? "In use" : group_name(row_setting(row)->group);
}

NameAt *row_choices(int row) {
    return row_setting(row)->choices;
}

Value row_value(const App *app, int row) {
    if (row < SETTING_COUNT)
        return app->study.settings.value[row];
    return number_value(row == ROW_HEIGHT ? app->study.outcome.height
                        : row == ROW_TAP  ? app->study.smallest.height
                                          : app->study.outcome.apex_frame);
}

Phrase row_text(const App *app, int row) {
    Settings settings = app->study.settings;
    const double shown = strtod(format_short(row_value(app, row).number).text, NULL);
    if (row == ROW_APEX)
        return phrase("frame %d", app->study.outcome.apex_frame);
    if (row >= SETTING_COUNT)
        return format_length(&settings, shown);
    if (!*format_value_hex(&settings, (SettingId)row).text)
        settings.value[row].number = shown;
    return format_value_with_unit(&settings, (SettingId)row);
}

static StepScale row_step_scale(const App *app, int row) {
    const Settings *settings = &app->study.settings;
    if (row >= SETTING_COUNT)
        return (StepScale){.unit = 1, .whole = row == ROW_APEX};
    SettingId id = (SettingId)row;
    // The example steps in whole numbers, so that it stays easy to count.
    if (app->example.is_shown && !row_is_extra(row) &&
        settings->value[id].number == round(settings->value[id].number))
        return (StepScale){.unit = 1, .whole = true};
    const SourceScale *source = &settings->source[id];
    StepScale scale = {.unit = source->unit > 0 ? source->unit : 1};
    double grid = scale_grid(settings, id);
    if (id == SET_RATE ||
        (setting_at(id)->quantity == QUANTITY_DURATION && settings->value[id].form != FORM_SECONDS))
        grid = fmax(grid, 1);
    // A value in seconds steps by round numbers rather than whole frames, which read badly as
    // seconds.
    if (grid > 0 && (settings->value[id].form != FORM_SECONDS || source->whole))
        scale = (StepScale){
            .unit = grid, .whole = true, .binary = grid < 1 && exp2(round(log2(grid))) == grid};
    // Near 0, steps stay the size that they have at a typical value of the setting.
    if (settings->value[id].form == FORM_SECONDS)
        scale.min_magnitude = 0.5;
    else if (id == SET_FORCE)
        scale.min_magnitude =
            app->study.jump.gravity *
            (app->study.jump.model->launches ? jump_accel_dt(&app->study.jump) : 1);
    else if (id != SET_GRAVITY)
        scale.min_magnitude =
            scale_typical(settings, id) * (settings->value[id].form == FORM_MULTIPLE ? 5 : 1);
    return scale;
}

// The next common value in the direction of `tenths`; `value` itself if there is none.
static double next_common_value(const double *common, int count, double value, int tenths) {
    for (int i = 0; i < count; i++) {
        double candidate = common[tenths > 0 ? i : count - 1 - i];
        if (tenths > 0 ? candidate > value : candidate < value)
            return candidate;
    }
    return value;
}

static Value within_limits(const App *app, int row, Value value, Value fallback) {
    const Setting *setting = row_setting(row);
    bool is_share =
        row < SETTING_COUNT && settings_is_fraction(&app->study.settings, (SettingId)row);
    if (row == SET_HOLD)
        return value.number * (value.form == FORM_SECONDS ? app->study.jump.rate : 1) >
                       app->study.full.apex_frame
                   ? setting->initial
                   : (Value){fmax(0, value.number), value.form};
    if (row == ROW_TAP)
        value.number = fmin(value.number, app->study.full.height);
    if (value.number <= 0 && !setting->may_be_negative)
        return setting->word         ? setting->initial
               : setting->above_zero ? fallback
                                     : (Value){0, value.form};
    value.number = fmin(value.number, is_share               ? 1
                                      : setting->largest > 0 ? setting->largest
                                                             : LARGEST_MAGNITUDE);
    return value;
}

Value row_stepped(const App *app, int row, Value from, int tenths) {
    static const double RATES[] = {10, 15, 20, 24, 25, 30, 50, 60, 72, 90, 100, 120, 144, 165, 240};
    static const double GRIDS[] = {0, 1, 16, 256, 512, 4096, 65536};
    NameAt *choices = row_choices(row);
    Value to = from;
    if (choices)
        return number_value(
            clamp_int((int)from.number + (tenths > 0 ? 1 : -1), 0, names_count(choices) - 1));
    if (from.form == FORM_WORD && row == SET_HOLD)
        return tenths > 0 ? from : number_value(app->study.full.apex_frame);
    if (from.form == FORM_WORD && row == SET_AIR_AT)
        return tenths > 0 ? (Value){0, FORM_APEX} : from;
    if (from.form == FORM_APEX) {
        Jump ground = jump_with_air_at(&app->study.jump, AIR_AT_OFF);
        from = to = number_value(max_int(1, outcome_of_rise(&ground).apex_frame));
    }
    if (from.form == FORM_WORD && row == SET_SUBPIXELS)
        return number_value(DEFAULT_SUBPIXELS);
    if (from.form == FORM_WORD) {
        double typical = row == SET_TILE
                             ? exp2(round(log2(scale_typical(&app->study.settings, SET_TILE) / 3)))
                             : scale_typical(&app->study.settings, (SettingId)row);
        return number_value(
            slider_value_at(1, round_to_digits(typical, 2), row_step_scale(app, row)));
    }
    if (row == SET_SUBPIXELS)
        to.number = next_common_value(GRIDS, COUNT_OF(GRIDS), from.number, tenths);
    if (row == SET_RATE && abs(tenths) == STEP_NORMAL)
        to.number = next_common_value(RATES, COUNT_OF(RATES), from.number, tenths);
    if (to.number == from.number && row != SET_SUBPIXELS)
        to.number = slider_step(from.number, tenths, row_step_scale(app, row));
    // A coarse step that would take a positive-only setting to 0 falls back to a normal step.
    return within_limits(
        app, row, to, abs(tenths) == STEP_COARSE ? row_stepped(app, row, from, tenths / 10) : from);
}

double row_fraction(App *app, int row) {
    Value value = row_value(app, row);
    double *top = &app->slider_top[row];
    if (row_choices(row))
        return value.number / (names_count(row_choices(row)) - 1);
    if (row != app->dragged_row)
        *top = row == SET_HOLD && value.form != FORM_SECONDS  ? app->study.full.apex_frame + 1
               : row == ROW_TAP && app->study.full.height > 0 ? app->study.full.height
               : row_setting(row)->at_most_one
                   ? 1
                   : slider_top(*top, value.number, row_step_scale(app, row));
    if (value.form == FORM_APEX)
        return 0.5;
    if (value.form == FORM_WORD)
        return row == SET_HOLD || row == SET_MAX_FALL;
    return fmin(1, row_setting(row)->may_be_negative ? 0.5 + value.number / *top / 2
                                                     : value.number / *top);
}

Value row_value_at(const App *app, int row, double fraction) {
    Value now = row_value(app, row);
    if (row_choices(row))
        return number_value(round(fraction * (names_count(row_choices(row)) - 1)));
    if (row_setting(row)->may_be_negative)
        fraction = 2 * fraction - 1;
    Value value = {slider_value_at(fraction, app->slider_top[row], row_step_scale(app, row)),
                   value_is_word(now) ? FORM_NUMBER : now.form};
    return within_limits(app, row, value, now);
}
