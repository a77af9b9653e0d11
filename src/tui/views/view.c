#include "tui/views/view.h"

#include "tui/app.h"

static const View VIEWS[VIEW_COUNT] = {
    {"Tune", "Left/Right adjust  Up/Down select  Enter type  m more  Tab view  u undo", tune_draw,
     .shows_arc = true},
    {"Why ceil", "e no remainder  Left/Right adjust  Up/Down select  z small numbers  Tab view",
     why_ceil_draw, why_ceil_turn_page, .is_lesson = true},
    {"Derive", "n b step on and back  z small numbers  Left/Right adjust  Tab view", derive_draw,
     derive_turn_page, derive_last_frame, .is_lesson = true},
    {"Frames", "] [ frame  n b page  Space play  Left/Right adjust  Tab view", frames_view_draw,
     frames_view_turn_page, .shows_arc = true},
    {"Compare", "Up/Down pick what to compare  Left/Right adjust  m more  Tab view", compare_draw,
     .shows_arc = false},
};

const View *view_at(int index) {
    return &VIEWS[index];
}

ArcOptions view_arc_options(App *app) {
    return (ArcOptions){.axes = &app->axes[app->view],
                        .pinned = app->has_pin ? &app->pinned : NULL,
                        .textbook = app->shows_textbook,
                        .cursor = app->play.is_running ? app->play.frame : app->cursor,
                        .hold = app->play.by_mouse ? app->play.hold : -1};
}
