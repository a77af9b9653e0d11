// Copying a fit's results into a Reading, which stays valid after the trees and terms are freed.
#ifndef JUMPTUNE_GAME_FIT_ORIGINS_H
#define JUMPTUNE_GAME_FIT_ORIGINS_H

#include "game/fit/fit.h"
#include "game/fit/reading.h"
#include "game/probe/jump_code.h"
#include "game/probe/trial.h"

void origins_record(Reading *reading, const Fit *fit, const JumpCode *code);

// Compares the settings with each track. The reading must have its figures.
void origins_record_departure(Reading *reading, const Fit *fit, const Probes *probes);

// For a launch whose gravity was not found.
void origins_record_launch(Reading *reading, Walker *walker, const Motion *motion);

// Lists the statements in the launch's file that change the speed, but that the jump never ran.
void origins_record_skipped(Reading *reading, const Trial *trial);

#endif
