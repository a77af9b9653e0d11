// What a whole jump comes to: its height, apex and airtime.
#ifndef JUMPTUNE_PHYSICS_OUTCOME_H
#define JUMPTUNE_PHYSICS_OUTCOME_H

#include "physics/jump.h"

typedef struct {
    bool ends; // false past FRAME_LIMIT, and then nothing below can be trusted
    double height;
    int apex_frame;
    int air_frames;
    int last_frame;   // where a trace stops: air_frames, but 1 for a jump that never rises
    double apex_time; // apex_frame, plus how far into the next frame the climb turns: for searching
    double air_time;  // where in its last frame it reaches the floor, likewise
    double top_speed;
    bool capped;
    int ledge_first, ledge_last; // the frames at or above the ledge; -1 for none
} Outcome;

// In closed form where that holds, and frame by frame otherwise.
Outcome outcome_of(const Jump *jump);

// Always frame by frame.
Outcome outcome_by_loop(const Jump *jump);

// Stops when it can rise no more, so only height, apex_frame, apex_time and top_speed are whole.
Outcome outcome_of_rise(const Jump *jump);
Outcome outcome_of_rise_by_loop(const Jump *jump);

// What, in a few words, may bend the rise away from the plain jump; NULL if nothing can.
const char *outcome_rise_complication(const Jump *jump);

#endif
