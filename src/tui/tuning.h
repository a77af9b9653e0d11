// Every way the screen changes the jump. Each either makes a history entry, or says why not and
// changes nothing.
#ifndef JUMPTUNE_TUI_TUNING_H
#define JUMPTUNE_TUI_TUNING_H

#include "design/aim.h"
#include "tui/app.h"

bool tuning_set(App *app, int row, Value value, Move move, Effort effort, Error *error);
bool tuning_set_from_text(App *app, int row, const char *text, Error *error);
bool tuning_replace(App *app, const Settings *settings, Error *error);
bool tuning_preset(App *app, const Preset *preset, Error *error);
bool tuning_like_preset(App *app, const Preset *preset, Error *error);

// Whether the jump's height is visibly not this one. False for NAN.
bool tuning_misses_height(const App *app, double height);

// These are actions; `amount` is a step size or a direction where there is one.
void tuning_step(App *app, int amount);
void tuning_undo_or_redo(App *app, int amount);
void tuning_next_pin(App *app, int amount);
void tuning_reset(App *app, int amount);
void tuning_toggle_lock(App *app, int amount);
void tuning_toggle_even(App *app, int amount);

#endif
