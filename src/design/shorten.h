// Rounds a jump's numbers to few digits without changing the jump noticeably.
#ifndef JUMPTUNE_DESIGN_SHORTEN_H
#define JUMPTUNE_DESIGN_SHORTEN_H

#include "settings/settings.h"

// Numbers from which settings follow, such as the constants in a game's source.
typedef struct {
    double *values;
    const bool *may_change;
    int count;
    Settings (*settings_of)(const void *context, const double *values);
    const void *context;
} Numbers;

// Rounds each number to the fewest digits at which the heights stay within 0.01 %, the jump is no
// lower, the apex stays on its frame, a ledge is still cleared, and, if possible, the jump has no
// tie (see tie.h).
void shorten(Numbers numbers);

// The same for those of the settings in `which` that are numbers on no grid.
void shorten_settings(Settings *settings, SettingSet which);

// Whether it has no more digits than are shown.
bool is_short_number(double value);

// Rounds one number to the digits of the game's type, on the side where the jump is no lower than
// it was. The game would store the number as `stored`, and its type is off by up to
// `storage_error`.
void round_for_storage(Numbers numbers, int index, double stored, double storage_error);

// The fewest significant digits, from DIGITS_SHOWN up, at which the values that differ from
// `before` can be typed back in and still give the same jump.
int digits_to_retype(const Settings *before, const Settings *after);

#endif
