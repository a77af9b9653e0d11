#include "draw/comparison.h"
#include "tui/app.h"

void compare_draw(App *app, Pane pane) {
    // Height is moved through force, and the apex through gravity at that height.
    SettingId id = app->row == ROW_HEIGHT ? SET_FORCE
                   : app->row == ROW_APEX ? SET_GRAVITY
                                          : (SettingId)app->row;
    double kept = app->row == ROW_APEX     ? app->study.outcome.height
                  : app->row == ROW_HEIGHT ? NAN
                                           : app->locked_height;
    if (app->compared_row != app->row) {
        compare_setting(&app->study, id, kept, EFFORT_LIVE, &app->comparison);
        app->compared_row = app->row;
    }
    comparison_draw(pane, &app->study, &app->comparison, &app->axes[app->view]);
}
