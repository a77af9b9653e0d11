// Detects ties: exact equalities, such as a speed of exactly 0, that a game's floats could round
// either way.
#ifndef JUMPTUNE_DESIGN_TIE_H
#define JUMPTUNE_DESIGN_TIE_H

#include "design/study.h"

// In order of importance; code compares them.
typedef enum {
    TIE_NONE,
    TIE_IN_TIMING, // it would move the apex or the landing by a frame
    TIE_IN_HEIGHT  // it would change the height, or whether the ledge is cleared
} Tie;
_Static_assert(TIE_NONE < TIE_IN_TIMING && TIE_IN_TIMING < TIE_IN_HEIGHT,
               "a greater tie matters more");

Tie tie_in_outcome(const Study *study);

// Whether tie_in_outcome gives TIE_IN_HEIGHT. It is quicker, since it need not simulate the fall.
bool tie_changes_height(const Study *study);

// Whether a tie changes the height on any frame, or the landing. This also finds a near tie that
// 32-bit floats cannot tell from an exact one.
bool tie_changes_trace(const Study *study);

#endif
