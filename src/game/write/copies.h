// The other numbers that play the same part as one of the jump's, and so must change with it.
#ifndef JUMPTUNE_GAME_WRITE_COPIES_H
#define JUMPTUNE_GAME_WRITE_COPIES_H

#include "game/fit/fit.h"
#include "game/fit/reading.h"
#include "game/probe/jump_code.h"

// Adds the copies that a jump runs through: the same value under the same name, in this scene or in
// another.
void copies_find_in_jump(Reading *reading, const Fit *fit);

// The same for one term.
void copies_find_in_term(Reading *reading, const Walker *walker, int term);

// Adds those in code that a plain jump does not run: a line that restores the variable, the same
// statement again, and the limit in a statement's own condition.
void copies_find_in_code(Reading *reading, const JumpCode *code);

#endif
