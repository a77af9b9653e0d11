// The Compare view: the jump at several values of the selected setting.
#include "draw/comparison.h"
#include "tui/app.h"

typedef struct {
    CachedAxes axes;
    Comparison comparison;
    int row; // the row and app revision that `comparison` was made for
    unsigned revision;
} Compare;

// The setting to vary for a row: force for the height, gravity (at the same height) for the apex,
// and hold for the tap.
static SettingId setting_of_row(int row) {
    return row == ROW_HEIGHT ? SET_FORCE
           : row == ROW_APEX ? SET_GRAVITY
           : row == ROW_TAP  ? SET_HOLD
                             : (SettingId)row;
}

static void draw(App *app, Pane pane) {
    Compare *compare = view_state(app, &VIEW_COMPARE);
    double kept_height = app->row == ROW_APEX     ? app->study.outcome.height
                         : app->row == ROW_HEIGHT ? NAN
                                                  : app->locked_height;
    if (compare->row != app->row || compare->revision != app->revision) {
        compare_setting(&app->study, setting_of_row(app->row), kept_height, EFFORT_LIVE,
                        &compare->comparison);
        compare->row = app->row;
        compare->revision = app->revision;
    }
    comparison_draw(pane, &app->study, &compare->comparison, view_axes(app, &compare->axes));
}

const View VIEW_COMPARE = {.name = "Compare",
                           .hints =
                               "Up/Down pick what to compare  Left/Right adjust  m more  Tab view",
                           .draw = draw,
                           .state_size = sizeof(Compare)};
