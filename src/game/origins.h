// Copying a fit's results into a Reading, which stays valid after the trees and terms are freed.
#ifndef JUMPTUNE_GAME_ORIGINS_H
#define JUMPTUNE_GAME_ORIGINS_H

#include "game/fit.h"
#include "game/jump_code.h"
#include "game/reading.h"
#include "game/trial.h"

void origins_record(Reading *reading, const Fit *fit, const JumpCode *code);

// For a launch whose gravity was not found.
void origins_record_launch(Reading *reading, Walker *walker, const Motion *motion);

// Lists the statements in the launch's file that change the speed, but that the jump never ran.
void origins_record_skipped(Reading *reading, const Trial *trial);

#endif
