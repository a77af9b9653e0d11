// Steering a game to a trigger's statement, and seeing it launch the player.
#ifndef JUMPTUNE_GAME_GUESS_TRIGGER_H
#define JUMPTUNE_GAME_GUESS_TRIGGER_H

#include "game/engines/game.h"

// Marks the way to it in the trees, or clears those marks.
void trigger_mark(const Trigger *trigger, bool is_marked);

// The scenario's trigger is due from this frame on.
void trigger_make_due(Walker *walker, int frame);

#endif
