// From new settings back to the numbers in a game's files, leaving its formulas as they are.
#ifndef JUMPTUNE_GAME_RETUNE_H
#define JUMPTUNE_GAME_RETUNE_H

#include "game/reading.h"

// The numbers as the files have them; newly allocated.
double *retune_start(const Reading *reading);

// Whether a write could change the setting. The project's own settings, such as its gravity and
// tick rate, are changed only when that very setting is `asked` for.
bool retune_can_change(const Reading *reading, SettingId id, bool is_asked);

// What the number that a write would change comes to in the setting.
SourceScale retune_scale(const Reading *reading, SettingId id);

// Changes as few of `values` as it takes for the settings in `changed` to be as in `wanted`, while
// the others stay where they can. Fails if the game's numbers cannot give them.
bool retune(const Reading *reading, const Settings *wanted, SettingSet changed, SettingSet asked,
            double *values, Error *error);

// Sets those of `which` that depend on a changed number to what `values` give.
void retune_apply(const Reading *reading, const double *values, SettingSet which,
                  Settings *settings);

#endif
