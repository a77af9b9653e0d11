// Solving for the numbers in a game's files that give new settings, without changing its formulas.
#ifndef JUMPTUNE_GAME_WRITE_RETUNE_H
#define JUMPTUNE_GAME_WRITE_RETUNE_H

#include "game/fit/reading.h"

// The numbers as the files have them; newly allocated.
double *retune_start(const Reading *reading);

// Whether a write could change the setting. Project-wide numbers, such as the world's gravity and
// tick rate, are changed only if the user set this setting (`is_asked`).
bool retune_can_change(const Reading *reading, SettingId id, bool is_asked);

// The unit, in the setting, of the number that a write would change, and whether it must stay
// whole.
SourceScale retune_scale(const Reading *reading, SettingId id);

// Changes as few of `values` as possible so that the settings in `changed` match `wanted`, keeping
// the other settings where it can. Fails if no values give them.
bool retune(const Reading *reading, const Settings *wanted, SettingSet changed, SettingSet asked,
            double *values, Error *error);

// Recomputes from `values` each setting in `which` that has a formula.
void retune_apply(const Reading *reading, const double *values, SettingSet which,
                  Settings *settings);

#endif
