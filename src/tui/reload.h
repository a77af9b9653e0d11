// Reading the project again: when one of its files changes, and after a write or a correction.
#ifndef JUMPTUNE_TUI_RELOAD_H
#define JUMPTUNE_TUI_RELOAD_H

#include "tui/app.h"

// When to look at the files next; INFINITY if there are none.
double reload_deadline(const App *app);
void reload_if_changed(App *app);

// Whatever the time, and whichever dialog is open. True if a file had changed and was read.
bool reload_now(App *app);

// Moves to the project's settings as they now are. What the user had changed from `before` stays,
// except for the settings in `replaced`.
void reload_follow(App *app, const Settings *before, SettingSet replaced);

#endif
