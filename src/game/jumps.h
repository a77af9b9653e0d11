// Listing every launch of the player.
#ifndef JUMPTUNE_GAME_JUMPS_H
#define JUMPTUNE_GAME_JUMPS_H

#include "game/fit/jump_list.h"
#include "game/probe/trial.h"

// Fills options.list. The ground jump's reading moves into it. The trial is run again.
void jump_list_fill(Trial *trial, const Reading *ground, ReadingOptions options);

#endif
