// Comparing the jump that is shown with the player's jump in the other scenes.
#ifndef JUMPTUNE_GAME_SCENES_H
#define JUMPTUNE_GAME_SCENES_H

#include "game/fit/reading.h"
#include "game/probe/trial.h"

// Each of these runs the trial again, in other scenes.

// Adds a doubt for each scene in which the player reaches another height, with a result as sure
// as `result`.
void scenes_doubt_others(Reading *reading, Trial *trial, TrialResult result);

// Adds the copies of the reading's numbers that other scenes have, and the scenes in which
// something other than the player has those numbers. Sets `is_players` for each file that the
// player loads.
void scenes_find_copies(Reading *reading, Codebase *codebase, Trial *trial, bool *is_players);

#endif
