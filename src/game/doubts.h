// Listing the reasons why the height that was read could differ from the game's.
#ifndef JUMPTUNE_GAME_DOUBTS_H
#define JUMPTUNE_GAME_DOUBTS_H

#include "game/fit.h"
#include "game/jump_code.h"
#include "game/reading.h"
#include "game/trial.h"

void doubts_record(Reading *reading, const Fit *fit, const Trial *trial);

// Adds a doubt if a limit on the walk kept it from code that could change the jump.
void doubts_record_limits(Reading *reading, const JumpCode *code);

// Adds a doubt if the file that was named holds a jump's numbers, but not this player's.
void doubts_record_unused_entry(Reading *reading, const Walker *walker);

#endif
