// Changes one setting, and adjusts the others that depend on it.
#ifndef JUMPTUNE_DESIGN_CHANGE_H
#define JUMPTUNE_DESIGN_CHANGE_H

#include "design/aim.h"

// New units convert the values, a new engine brings its defaults, and a new model keeps the
// height. Unless `locked_height` is NAN, force (or gravity, when force is what changed) is then
// solved to keep that height. On failure nothing changes.
bool change_setting(Settings *settings, SettingId id, Value value, double locked_height,
                    Effort effort, Error *error);

// The same, and also gives the outcome of the changed jump.
bool change_with_outcome(Settings *settings, SettingId id, Value value, double locked_height,
                         Effort effort, Outcome *outcome, Error *error);

// The full jump in another model, tuned to the same height.
bool change_to_model(const Settings *settings, int model, Effort effort, Settings *tuned,
                     Error *error);

#endif
