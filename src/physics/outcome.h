// The results of a whole jump: its height, apex and airtime.
#ifndef JUMPTUNE_PHYSICS_OUTCOME_H
#define JUMPTUNE_PHYSICS_OUTCOME_H

#include "physics/jump.h"

typedef struct {
    bool ends; // false past FRAME_LIMIT, and then nothing below can be trusted
    double height;
    int apex_frame;
    int air_frames;
    int last_frame;   // where a trace stops: air_frames, but 1 for a jump that never rises
    double apex_time; // apex_frame plus a fraction, interpolated for root finding
    double air_time;  // the time at which it reaches the floor, interpolated likewise
    double top_speed;
    bool capped;
    int ledge_first, ledge_last; // the frames at or above the ledge; -1 for none
} Outcome;

// In closed form where that holds, and frame by frame otherwise.
Outcome outcome_of(const Jump *jump);

// Always frame by frame.
Outcome outcome_by_loop(const Jump *jump);

// These stop when the rise ends, so only height, apex_frame, apex_time and top_speed are valid.
Outcome outcome_of_rise(const Jump *jump);

// A short reason why the rise may differ from plain.h's closed form; NULL if it cannot.
const char *outcome_rise_complication(const Jump *jump);

// The shortest hold that is about as good as any longer one.
int outcome_useful_hold(const Jump *jump);

#endif
