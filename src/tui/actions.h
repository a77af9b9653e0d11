// The key bindings that work in every view, as a table that also gives the help.
#ifndef JUMPTUNE_TUI_ACTIONS_H
#define JUMPTUNE_TUI_ACTIONS_H

#include "tui/app.h"

const Action *actions_table(void);

// Runs the key's action. The view's own bindings take priority.
void actions_press(App *app, int key);

#endif
