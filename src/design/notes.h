// Warnings that a game developer would want about a jump.
#ifndef JUMPTUNE_DESIGN_NOTES_H
#define JUMPTUNE_DESIGN_NOTES_H

#include "design/tie.h"

// A tie is noted if its kind is `least_tie` or a later one.
void notes_on_jump(const Study *study, Tie least_tie, Notes *notes);

#endif
