// The lesson's small example, which takes the place of the user's jump on the sliders for a while.
// Each of the two has its own undo.
#ifndef JUMPTUNE_TUI_EXAMPLE_H
#define JUMPTUNE_TUI_EXAMPLE_H

#include "design/study.h"
#include "tui/history.h"

typedef struct App App;

typedef struct {
    bool is_shown;
    bool is_automatic; // it came with the lesson, and goes when the lesson is left
    History hidden;    // of whichever is not shown

    // The user's, while the example is shown.
    Study own;
    double own_locked_height;
} Example;

// The usual example, in the user's order.
Settings example_settings(const App *app);

void example_show(App *app, bool is_shown);

// After a change of view.
void example_follow_view(App *app);

// An action.
void example_toggle(App *app, int amount);

#endif
