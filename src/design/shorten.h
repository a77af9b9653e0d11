// Rounding the numbers of a jump so that they still give it.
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

// Each ends with the fewest digits at which the heights stay within 0.01 %, the apex stays on its
// frame, a ledge is still cleared, and the jump sits on no tie.
void shorten(Numbers numbers);

// For a number that the game would hold as `stored`, in a type that is off by up to
// `storage_error`. Rounds it to that type's digits, on the side where the jump is no lower than it
// was.
void round_for_storage(Numbers numbers, int index, double stored, double storage_error);

#endif
