// A fallback that builds a jump from the launch, gravity and move statements, each evaluated alone.
#ifndef JUMPTUNE_GAME_PROBE_OUTLINE_H
#define JUMPTUNE_GAME_PROBE_OUTLINE_H

#include "game/probe/track.h"

// The track has no rise if force or gravity is unknown. Call track_prepare first.
Track outline_follow(Walker *walker);

#endif
