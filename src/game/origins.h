// Copying what a fit has found into a reading, which outlives the trees and terms behind it.
#ifndef JUMPTUNE_GAME_ORIGINS_H
#define JUMPTUNE_GAME_ORIGINS_H

#include "game/fit.h"
#include "game/reading.h"
#include "game/trial.h"

void origins_record(Reading *reading, const Fit *fit);

// For a launch whose gravity was not found.
void origins_record_launch(Reading *reading, Walker *walker, const Motion *motion);
void origins_record_passed_over(Reading *reading, const Trial *trial);

#endif
