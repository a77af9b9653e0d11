// The Compare view: the pins, the jump at several values of the selected setting, and the models.
#include "draw/comparison.h"
#include "draw/model_page.h"
#include "tui/app.h"

typedef struct {
    CachedAxes axes;
    bool is_past_pins; // the user has turned to the page of a setting
    int row_before_models;
    Comparison comparison;
    int row; // the row, or ROW_NONE for the pins, and app revision that `comparison` was made for
    unsigned revision;
} Compare;

// The setting to vary for a row: force for the height, gravity (at the same height) for the apex,
// and hold for the tap.
static SettingId setting_of_row(int row) {
    if (row == ROW_HEIGHT)
        return SET_FORCE;
    if (row == ROW_APEX)
        return SET_GRAVITY;
    return row == ROW_TAP ? SET_HOLD : (SettingId)row;
}

static double height_to_keep(const App *app) {
    if (app->row == ROW_APEX)
        return app->study.outcome.height;
    return app->row == ROW_HEIGHT ? NAN : app->locked_height;
}

static bool shows_pins(const App *app) {
    const Compare *compare = view_state(app, &VIEW_COMPARE);
    return app->project->pins.count > 0 && !compare->is_past_pins && app->row != SET_MODEL;
}

static void draw(App *app, Pane pane) {
    Compare *compare = view_state(app, &VIEW_COMPARE);
    const int row = shows_pins(app) ? ROW_NONE : app->row;
    if (compare->row != row || compare->revision != app->revision) {
        if (row == ROW_NONE)
            compare_candidates(&app->study, &app->candidates, &compare->comparison);
        else
            compare_setting(&app->study, setting_of_row(row), height_to_keep(app), EFFORT_LIVE,
                            &compare->comparison);
        compare->row = row;
        compare->revision = app->revision;
    }
    if (row == SET_MODEL)
        model_page_draw(pane, &app->study, &compare->comparison);
    else
        comparison_draw(pane, &app->study, &compare->comparison, view_axes(app, &compare->axes));
}

// The page of the models is that of the setting model, so turning to it selects that.
static void turn_page(App *app, int amount) {
    Compare *compare = view_state(app, &VIEW_COMPARE);
    (void)amount;
    if (app->row == SET_MODEL) {
        app->row = compare->row_before_models;
        compare->is_past_pins = false;
    } else if (shows_pins(app)) {
        compare->is_past_pins = true;
    } else {
        compare->row_before_models = app->row;
        app->row = SET_MODEL;
    }
}

static void leave(App *app) {
    Compare *compare = view_state(app, &VIEW_COMPARE);
    compare->is_past_pins = false;
}

static const char *current_hints(const App *app) {
    if (app->row == SET_MODEL)
        return "Left/Right choose  n next page  y its code";
    if (shows_pins(app))
        return "a next pin  n next page  p pin  Left/Right adjust";
    return "n the five models  Up/Down pick what to compare  Left/Right adjust  p pin";
}

static const Action ACTIONS[] = {
    {{PRESS_PAGE_DOWN, 'n'}, turn_page, 1, "next page: the pins, a setting, the models"},
    {.run = NULL}};

const View VIEW_COMPARE = {.name = "Compare",
                           .current_hints = current_hints,
                           .draw = draw,
                           .actions = ACTIONS,
                           .leave = leave,
                           .state_size = sizeof(Compare)};
