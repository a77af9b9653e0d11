// Whether a jump hangs on a tie, such as a speed of exactly 0, that a game's floats could break
// either way.
#ifndef JUMPTUNE_DESIGN_TIE_H
#define JUMPTUNE_DESIGN_TIE_H

#include "design/study.h"

// In its height, apex or airtime.
bool tie_changes_outcome(const Study *study);

// On any frame. This also finds a near tie that 32-bit floats cannot tell from an exact one.
bool tie_changes_trace(const Study *study);

#endif
