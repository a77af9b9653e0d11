// The greatest height that a player can be at on each frame after running off an edge at height 0.
//
// A launch sets the speed, so what follows it does not depend on what came before. The best height
// on frame n is then the best, over every earlier frame, of the height there plus a fresh jump.
#ifndef JUMPTUNE_PHYSICS_ENVELOPE_H
#define JUMPTUNE_PHYSICS_ENVELOPE_H

#include "physics/jump.h"

typedef struct {
    double *height; // from frame 0
    int frames;     // the last frame; after it the height is below the query's `lowest`
    double top;
    double size; // magnitude for exact_zero_if_tie
} Envelope;

typedef struct {
    double lowest; // 0 or less
    int coyote, air_jumps;
    double max_steps; // limits the work: one step for each pair of frames combined
} EnvelopeQuery;

// False, with nothing to free, if it would exceed `max_steps` or the frame limit.
bool envelope_make(const Jump *jump, EnvelopeQuery query, Envelope *envelope);
void envelope_free(Envelope *envelope);

// The last frame that can be at or above the height; -1 if none can.
int envelope_last_frame(const Envelope *envelope, double height);

#endif
