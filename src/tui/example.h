// The lesson's small example jump, which temporarily replaces the user's jump on the sliders. Each
// of the two has its own undo history.
#ifndef JUMPTUNE_TUI_EXAMPLE_H
#define JUMPTUNE_TUI_EXAMPLE_H

#include "design/study.h"
#include "tui/history.h"

typedef struct App App;

typedef struct {
    bool is_shown;
    bool is_automatic; // shown from within the lesson, and hidden on leaving it
    History hidden;    // the history of the jump that is not shown

    // The user's jump and height lock, saved while the example is shown.
    Study own;
    double own_locked_height;
} Example;

// The example's initial settings, with the user's value of the order setting.
Settings example_settings(const App *app);

void example_show(App *app, bool is_shown);

// Shows or hides the example to suit the view. Call it after changing the view.
void example_update_for_view(App *app);

// An action.
void example_toggle(App *app, int amount);

#endif
