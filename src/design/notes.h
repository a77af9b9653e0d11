// Warnings that a game developer would want about a jump.
#ifndef JUMPTUNE_DESIGN_NOTES_H
#define JUMPTUNE_DESIGN_NOTES_H

#include "design/study.h"

void notes_on_jump(const Study *study, Notes *notes);

// Whether the result hangs on an exact tie that a game's floats could break either way.
bool notes_sits_on_tie(const Study *study);

#endif
