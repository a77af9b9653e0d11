// The jumps in a column of positions. Each launch is a jump of its own, in the air too.
#ifndef JUMPTUNE_LOG_JUMPS_H
#define JUMPTUNE_LOG_JUMPS_H

#include "base/list.h"

#include <stdbool.h>

typedef struct {
    int start;  // the row that it takes off from
    int frames; // that are in free flight; a landing that the floor has clipped is left out
    double height;
    int air_number;   // 0 from the ground, 1 for the first air jump
    bool is_complete; // the log goes on past its end
} LoggedJump;

typedef LIST_OF(LoggedJump) LoggedJumps;

typedef struct {
    const double *values;
    int count;
    double up;    // 1 or -1
    double noise; // the most that a value can be off by
} Positions;

LoggedJumps jumps_find(Positions positions);

// A thrust starts slowly, so the row at which an air jump takes over from the jump before is only
// known to within a few. This moves it by the nth likeliest amount, from 0; false if there is none.
bool jumps_move_takeover(LoggedJump *before, LoggedJump *after, int nth);

#endif
