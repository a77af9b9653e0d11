// Listing the reasons why the height that was read could differ from the game's.
#ifndef JUMPTUNE_GAME_DOUBTS_H
#define JUMPTUNE_GAME_DOUBTS_H

#include "game/fit.h"
#include "game/reading.h"
#include "game/trial.h"

void doubts_record(Reading *reading, const Fit *fit, const Trial *trial);

#endif
