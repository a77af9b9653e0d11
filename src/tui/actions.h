// The keys that work in every view. The help is made from the same table.
#ifndef JUMPTUNE_TUI_ACTIONS_H
#define JUMPTUNE_TUI_ACTIONS_H

#include "tui/app.h"

const Action *actions_table(void);

// The view's own keys come first.
void actions_press(App *app, int key);

void actions_toggle_panel(App *app, int amount);

#endif
