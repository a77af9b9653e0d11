// The key map. Keys become named actions, and the help is drawn from the same table.
#ifndef JUMPTUNE_TUI_ACTIONS_H
#define JUMPTUNE_TUI_ACTIONS_H

#include "tui/app.h"

// The keys of every view; NULL past the last.
const Action *action_at(int index);

// NULL for a key that does nothing.
const Action *action_of_key(int key);
void actions_press(App *app, int key);

// "Shift-Left", "q".
Phrase key_name(int key);

void actions_select(App *app, int amount);
void actions_toggle_panel(App *app, int amount);

#endif
