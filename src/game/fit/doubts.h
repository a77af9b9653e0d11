// Listing the reasons why the figures that were read could differ from the game's.
#ifndef JUMPTUNE_GAME_FIT_DOUBTS_H
#define JUMPTUNE_GAME_FIT_DOUBTS_H

#include "game/fit/fit.h"
#include "game/fit/reading.h"
#include "game/probe/figures.h"
#include "game/probe/jump_code.h"

void doubts_record(Reading *reading, const Fit *fit, const Trial *trial, const Probes *probes);

// The same for a jump that a trigger launches.
void doubts_record_triggered(Reading *reading, const Fit *fit, const Probes *probes);

// Tries each of the trial's guesses the other way, and adds a doubt for each that changes a figure.
// The trial has to be run again afterwards.
void doubts_record_choices(Reading *reading, Trial *trial, const JumpCode *code);

// Whether the code, or a function of the player's that it calls, could change the jump.
bool code_may_change_jump(const JumpCode *code, const Node *node);

// Has each statement that was skipped as idle followed from now on, if it could change the jump.
// False if there is none.
bool limits_restore_needed(const JumpCode *code);

// Adds a doubt if a limit on the walk kept it from code that could change the jump.
void doubts_record_limits(Reading *reading, const JumpCode *code);

// Adds a doubt if the file that was named holds a jump's numbers, but not this player's.
void doubts_record_unused_entry(Reading *reading, const Walker *walker);

#endif
