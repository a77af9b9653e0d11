// The state of the tuning screen. Nothing here depends on curses.
#ifndef JUMPTUNE_TUI_APP_H
#define JUMPTUNE_TUI_APP_H

#include "session/candidates.h"
#include "session/other_arcs.h"
#include "session/project.h"
#include "tui/arc_play.h"
#include "tui/decoder.h"
#include "tui/dialogs/state.h"
#include "tui/example.h"
#include "tui/history.h"
#include "tui/overlay.h"
#include "tui/panel.h"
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
} HitAreas;

struct App {
    Project *project;
    const char *save_path;  // from --save; may be NULL
    double now;             // seconds
    double next_file_check; // when to check the files for changes
    bool quit;

    // The jump.
    History history;
    Settings at_start;    // or as the files were last read
    bool has_read_again;  // after a write, or a change to a file
    double locked_height; // NAN unless locked
    Study study;          // of the current history entry
    Notes notes;
    Example example;

    // The game's other jumps. They are listed once no key is waiting, since that takes a while.
    JumpList jumps;
    OtherArcs other_arcs;
    bool has_current_jumps;
    bool leaves_others; // a write is not to keep their heights

    // Counters that invalidate what the views have cached.
    unsigned revision;       // goes up with any change to the jump
    unsigned files_revision; // goes up when the game's jumps have been listed again
    unsigned scale_revision; // goes up with a change so large that the axes should be rescaled

    // The sliders.
    int row;
    int dragged_row;
    bool drag_has_moved;
    Panel panel;
    double slider_top[ROW_COUNT]; // the value at each bar's right end; 0 to choose it again

    // The views.
    int view;
    void *view_state[VIEW_COUNT]; // each is private to its view
    Candidates candidates;
    Pin unpinned; // the tuning from before the first of a round of pins
    bool shows_textbook;
    int cursor; // a frame; -1 until it is first moved
    Play play;
    Overlay overlay;
    bool is_playing_room;
    bool has_key_releases; // once the terminal has said so

    Dialogs dialogs;
    Text message;
    bool message_is_error;
    Text clipboard; // text waiting to be sent to the terminal's clipboard
    HitAreas hit_areas;
};

// Starts again from the project's settings, with no history.
void app_restart(App *app);

// Recomputes the study and notes from the current history entry.
void app_refresh(App *app);

void app_refresh_other_arcs(App *app);

// The user's settings, even while the lesson's example is shown.
const Settings *app_own_settings(const App *app);

// A message stays until the next key or click.
void app_show_message(App *app, const char *format, ...) PRINTF_LIKE(2, 3);
void app_show_error(App *app, const Error *error);

#endif
