// The last resort: a jump from the launch, gravity and the move alone, each worked out by itself.
#ifndef JUMPTUNE_GAME_OUTLINE_H
#define JUMPTUNE_GAME_OUTLINE_H

#include "game/track.h"

// It has no rise if the force or gravity is unknown. The walker must have been prepared.
Track outline_follow(Walker *walker);

#endif
