// Finds the jumps in a column of positions. An air jump counts as a separate jump.
#ifndef JUMPTUNE_LOG_JUMPS_H
#define JUMPTUNE_LOG_JUMPS_H

#include "base/list.h"

#include <stdbool.h>

typedef struct {
    int start;  // the row that it takes off from
    int frames; // in free flight, without a last move that the floor cut short
    double height;
    int air_number;   // 0 from the ground, 1 for the first air jump
    bool is_complete; // the log goes on past its end
} LoggedJump;

typedef LIST_OF(LoggedJump) LoggedJumps;

typedef struct {
    const double *values;
    int count;
    double up;    // 1 or -1
    double noise; // the maximum error of a value
} Positions;

// The maximum error of a move (a difference of two positions), and of a difference of two moves,
// in multiples of the noise. Each has 1% added, so that an error right on the limit is within it.
#define MOVE_ERROR 2.02
#define MOVE_DIFFERENCE_ERROR 4.04

LoggedJumps jumps_find(Positions positions);

// How much the jumps show of gravity, to tell which sign is up. Their length cannot tell: upside
// down, a fall, a pause on the ground and the next launch are found as one long jump.
int jumps_evidence(Positions positions, const LoggedJumps *jumps);

// Moves the boundary between a jump and the air jump after it by the nth most likely offset,
// counting from 0. Returns false if there is no such offset. A thrust starts slowly, so the
// boundary that jumps_find gives may be a few rows off.
bool jumps_move_boundary(LoggedJump *before, LoggedJump *after, int nth);

#endif
