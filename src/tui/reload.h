// Reading the project again: when one of its files changes, and after a write or a correction.
#ifndef JUMPTUNE_TUI_RELOAD_H
#define JUMPTUNE_TUI_RELOAD_H

#include "tui/app.h"

// When to check the files next; INFINITY if there are none.
double reload_deadline(const App *app);
void reload_if_changed(App *app);

// Checks the files at once, even if a dialog is open. True if a file had changed and was read.
bool reload_now(App *app);

// The baseline for finding the user's changes. Saved values are part of it; resumed, unsaved tuning
// is not.
Settings settings_in_files(const Project *project);

// Switches to the project's new settings. The user's changes from `old` are kept, except for the
// settings in `replaced`.
void reload_merge_settings(App *app, const Settings *old, SettingSet replaced);

#endif
