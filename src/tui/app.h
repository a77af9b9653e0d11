// Everything the screen remembers. Nothing here knows curses.
#ifndef JUMPTUNE_TUI_APP_H
#define JUMPTUNE_TUI_APP_H

#include "session/project.h"
#include "tui/arc_play.h"
#include "tui/decoder.h"
#include "tui/dialogs/state.h"
#include "tui/example.h"
#include "tui/history.h"
#include "tui/overlay.h"
#include "tui/views/view.h"

#include <math.h>

// A slider's row is a SettingId or one of these.
enum { ROW_HEIGHT = SETTING_COUNT, ROW_APEX, ROW_TAP, ROW_COUNT, ROW_NONE = -1 };

// Where things were last drawn, for the mouse.
typedef struct {
    Pane screen;
    Pane row[ROW_COUNT];
    Pane bar[ROW_COUNT];
    Pane tab[VIEW_COUNT];
    Pane help;
    Pane more;
    Pane arc;
} Places;

struct App {
    Project *project;
    const char *save_path; // from --save; may be NULL
    double now;            // seconds
    double next_look;      // when to see whether a file has changed
    bool quit;

    // The jump.
    History history;
    Settings at_start;
    double locked_height; // NAN unless locked
    Study study;          // of the history's present
    Notes notes;
    Example example;

    // Views keep what they have worked out until these change.
    unsigned revision;       // with any change to the jump
    unsigned scale_revision; // with a change so large that axes should be chosen afresh

    // The sliders.
    int row;
    int dragged_row;
    bool drag_has_moved;
    bool panel_is_open;
    double slider_top[ROW_COUNT];

    // The views.
    int view;
    void *view_state[VIEW_COUNT]; // each is private to its view
    Study pinned;
    bool has_pin;
    bool shows_textbook;
    int cursor; // a frame; -1 until it is first moved
    Play play;
    Overlay overlay;
    bool wants_key_releases, has_key_releases; // the second, once the terminal has said so

    Dialogs dialogs;
    Text message;
    bool message_is_error;
    Text clipboard; // waiting to be sent
    Places places;
};

// Starts again from the project's settings, with no history.
void app_restart(App *app);

// Works out the study and notes for the history's present.
void app_refresh(App *app);

// The user's, even while the example stands in for them.
const Settings *app_own_settings(const App *app);

// Each lasts until the next key.
void app_show_message(App *app, const char *format, ...) PRINTF_LIKE(2, 3);
void app_show_error(App *app, const Error *error);

#endif
