#include "tui/tuning.h"

#include "design/change.h"
#include "design/like.h"
#include "design/solve.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/preset.h"
#include "settings/scale.h"
#include "settings/value_format.h"
#include "tui/slider_row.h"

#include <string.h>

// The Move.row of tuning_toggle_even, which belongs to no slider.
enum { MOVE_EVEN = ROW_COUNT };

static void show_current(App *app, bool moves_lock) {
    app_refresh(app);
    if (moves_lock && !isnan(app->locked_height))
        app->locked_height = app->study.outcome.height;
}

// For a change to unrelated numbers, after which the sliders and axes choose new ranges.
static void replace_settings(App *app, const Settings *settings) {
    history_push(&app->history, settings, (Move){0});
    memset(app->slider_top, 0, sizeof app->slider_top);
    app->scale_revision++;
    show_current(app, true);
}

static void commit(App *app, const Settings *settings, Move move, bool moves_lock) {
    if (settings_equal(settings, &app->study.settings) &&
        settings->preset == app->study.settings.preset)
        return;
    history_push(&app->history, settings, move);
    show_current(app, moves_lock);
}

static bool solve_for_result(App *app, int row, double target, Effort effort, Settings *settings,
                             Error *error) {
    Goal goal = goal_none();
    Solution solution;
    if (row != ROW_HEIGHT && !isnan(app->locked_height))
        goal.target[METRIC_HEIGHT] = app->locked_height;
    goal.target[row_metric(row)] = target;
    if (!solve(settings, &goal, effort, &solution, error))
        return false;
    *settings = solution.settings;
    return true;
}

// Whether changing this row sets a new locked height, instead of keeping the old one.
static bool moves_lock(int row) {
    return row == ROW_HEIGHT || row == SET_HOLD || row == SET_AIR_AT;
}

bool tuning_misses_height(const App *app, double height) {
    const double tolerance = 0.005; // relative; the steps of a subpixel grid are finer than this
    return fabs(app->study.outcome.height - height) > tolerance * height;
}

// A lock, and a change of model, keep the height as nearly as the game's whole numbers allow.
static void mention_missed_height(App *app, double kept) {
    const Settings *settings = &app->study.settings;
    if (tuning_misses_height(app, kept))
        app_show_message(app,
                         "The numbers move in steps, so %s cannot be kept; the next step up is %s.",
                         format_length(settings, kept).text,
                         format_length(settings, app->study.outcome.height).text);
}

bool tuning_set(App *app, int row, Value value, Move move, Effort effort, Error *error) {
    Settings settings = app->study.settings;
    if (values_equal(value, row_value(app, row)))
        return true;
    if (row < SETTING_COUNT
            ? !change_setting(&settings, (SettingId)row, value, app->locked_height, effort, error)
            : !solve_for_result(app, row, value.number, effort, &settings, error))
        return false;
    const double height_before = app->study.outcome.height;
    commit(app, &settings, move, moves_lock(row));
    if (!isnan(app->locked_height))
        mention_missed_height(app, app->locked_height);
    else if (row == SET_MODEL)
        mention_missed_height(app, height_before);
    return true;
}

bool tuning_set_from_text(App *app, int row, const char *text, Error *error) {
    const Settings *settings = &app->study.settings;
    Settings typed = *settings;
    Goal goal = goal_none();
    Metric metric = row_metric(row);
    if (row < SETTING_COUNT ? !parse_into(&typed, (SettingId)row, text, error)
                            : !goal_parse(&goal, metric, text, settings, error))
        return false;
    Value value = row < SETTING_COUNT ? typed.value[row] : number_value(goal.target[metric]);
    if (!tuning_set(app, row, value, (Move){0}, EFFORT_FULL, error))
        return false;

    Value taken = row_value(app, row);
    if (row < SETTING_COUNT && (typed.guessed_hex & setting_bit((SettingId)row)))
        app_show_message(app, "note: hex was read at 256 to the pixel, because subpixels is off");
    else if (row < SETTING_COUNT && (typed.wrapped_hex & setting_bit((SettingId)row)))
        app_show_message(app,
                         "note: the hex has its top bit set, so it was read as two's complement");
    else if (taken.form == value.form && !metric_hits(taken.number, value.number))
        app_show_message(app, "%s is not on the grid; the nearest is %s.",
                         format_number(value.number).text, format_number(taken.number).text);
    return true;
}

bool tuning_replace(App *app, const Settings *settings, Error *error) {
    Outcome outcome;
    if (!study_outcome(settings, &outcome, error))
        return false;
    example_show(app, false);
    replace_settings(app, settings);
    return true;
}

bool tuning_preset(App *app, const Preset *preset, Error *error) {
    const Settings settings = preset_settings(preset);
    return tuning_replace(app, &settings, error);
}

bool tuning_like_preset(App *app, const Preset *preset, Error *error) {
    const Study *own = app->example.is_shown ? &app->example.own : &app->study;
    Settings settings;
    Notes notes = {0};
    if (!like_preset(&own->settings, (LikeRequest){preset, own->full.height, 0}, &settings, &notes,
                     error) ||
        !tuning_replace(app, &settings, error))
        return false;
    app_show_message(app, "Like %s, at this height.", preset->name);
    for (int i = 0; i < notes.count; i++)
        app_show_message(app, "%s %s.", app->message.bytes, notes.line[i]);
    return true;
}

void tuning_step(App *app, int amount) {
    // Trades crossing a coarse grid against the time that one key can take.
    enum { MAX_TRIES = 40 };
    int row = app->row;
    Move move = {row, amount};
    if (history_reverse_move(&app->history, move)) {
        show_current(app, moves_lock(row) ||
                              !metric_hits(metric_of(&history_current(&app->history)->settings,
                                                     METRIC_HEIGHT),
                                           app->locked_height));
        return;
    }
    // On a coarse grid the next height may give the same constants, so go on until one does not.
    const Value before = row_value(app, row);
    Value value = before;
    Error error;
    for (int tries = 0; tries < MAX_TRIES && values_equal(row_value(app, row), before); tries++) {
        Value next = row_stepped(app, row, value, amount);
        if (values_equal(next, value))
            return;
        value = next;
        if (!tuning_set(app, row, value, move, EFFORT_LIVE, &error)) {
            app_show_error(app, &error);
            // Skip a choice that fails, so that those after it can still be reached.
            if (!row_choices(row))
                return;
        }
    }
}

void tuning_undo_or_redo(App *app, int amount) {
    if (history_move(&app->history, amount))
        show_current(app, true);
    else
        app_show_message(app, "Nothing to %s.", amount < 0 ? "undo" : "redo");
}

// A tuning that is not pinned has its turn after the last pin, so that it is not lost.
void tuning_next_pin(App *app, int amount) {
    const Pins *pins = &app->project->pins;
    Error error;
    (void)amount;
    if (pins->count == 0) {
        app_show_message(app,
                         "Nothing is pinned. p pins this tuning, and a then comes back to it.");
        return;
    }
    example_show(app, false);
    const int shown = pins_find(pins, &app->study.settings);
    if (shown < 0)
        app->unpinned = (Pin){"your own tuning", app->study.settings};
    const bool has_unpinned = *app->unpinned.name && pins_find(pins, &app->unpinned.settings) < 0;
    const int next = (shown + 1) % (pins->count + has_unpinned);
    const Pin *pin = next < pins->count ? &pins->items[next] : &app->unpinned;
    const Settings settings = pin_apply(pin, &app->study.settings);
    if (tuning_replace(app, &settings, &error))
        app_show_message(app, "Now on the sliders: %s.", pin->name);
    else
        app_show_error(app, &error);
}

void tuning_reset(App *app, int amount) {
    (void)amount;
    const Settings start = app->example.is_shown ? example_settings(app) : app->at_start;
    replace_settings(app, &start);
    app_show_message(app, "Back to the values %s; u undoes this.",
                     app->has_read_again && !app->example.is_shown ? "as the files were last read"
                                                                   : "at the start");
}

void tuning_toggle_lock(App *app, int amount) {
    (void)amount;
    bool locks = isnan(app->locked_height);
    app->locked_height = locks ? app->study.outcome.height : NAN;
    app->revision++;
    if (locks)
        app_show_message(app, "Height locked at %s: force follows the other sliders.",
                         row_text(app, ROW_HEIGHT).text);
    else
        app_show_message(app, "Height unlocked.");
}

void tuning_toggle_even(App *app, int amount) {
    (void)amount;
    const Study *study = &app->study;
    Settings settings = study->settings;
    double ratio = plain_ratio(study->plain);
    Error error;
    if (history_reverse_move(&app->history, (Move){MOVE_EVEN, -1})) {
        show_current(app, true);
    } else if (!study->jump.model->launches) {
        app_show_message(
            app, "In this model force is not a launch speed; z gives a plain jump to try it on.");
    } else if (ratio >= 1 && ratio == round(ratio)) {
        app_show_message(app, "This force already divides evenly.");
    } else {
        double mass = study->jump.model->ignores_mass ? 1 : study->jump.mass;
        double force =
            plain_whole_ratio_force(study->plain) * mass * scale_of_per_frame(&settings, SET_FORCE);
        if (!change_setting(&settings, SET_FORCE, number_value(round_to_digits(force, DIGITS_DATA)),
                            NAN, EFFORT_LIVE, &error)) {
            app_show_error(app, &error);
            return;
        }
        commit(app, &settings, (Move){MOVE_EVEN, 1}, true);
        app_show_message(app, "Force is now %s; e goes back.", row_text(app, SET_FORCE).text);
    }
}
