// The greatest height that a player can be at on each frame after running off an edge at height 0.
//
// A launch sets the speed, so what follows it does not depend on what came before. The best height
// on frame n is then the best, over every earlier frame, of the height there plus a fresh jump.
#ifndef JUMPTUNE_PHYSICS_ENVELOPE_H
#define JUMPTUNE_PHYSICS_ENVELOPE_H

#include "physics/jump.h"

typedef struct {
    double *height; // from frame 0
    int frames;     // after the last, it is below the lowest height that was asked for
    double top;
    double size; // for telling ties
} Envelope;

typedef struct {
    double lowest; // 0 or less
    int coyote, air_jumps;
    double max_steps; // of work
} EnvelopeQuery;

// False, with nothing to free, if that is past the work or the frame limit.
bool envelope_make(const Jump *jump, EnvelopeQuery query, Envelope *envelope);
void envelope_free(Envelope *envelope);

// The last frame that can be at or above the height; -1 if none can.
int envelope_last_frame(const Envelope *envelope, double height);

#endif
