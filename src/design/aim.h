// Solves for the value of one setting at which one metric of the jump meets a target.
//
// An Aim is one such problem. Several targets are nested searches: at each value that the outer
// search tries, the inner aim is solved first. If the inner aim fails, its nearest miss is used.
// That still shows the outer search which way to go, but is never accepted as its answer.
#ifndef JUMPTUNE_DESIGN_AIM_H
#define JUMPTUNE_DESIGN_AIM_H

#include "base/error.h"
#include "design/metric.h"

typedef struct Aim {
    SettingId setting;
    Metric metric;
    double target;
    const struct Aim *inner; // may be NULL
} Aim;

// A slider must answer before the next key; a typed value or a command can take a moment.
typedef enum { EFFORT_LIVE, EFFORT_FULL } Effort;

// The work that searches may still do. It is counted in simulated frames, so that an answer never
// depends on the machine's speed.
typedef struct {
    double frames;
    int bonus_flights;     // `frames` grows once, by this many times the first flight's cost
    int max_flight_frames; // in frames; a longer flight's metric is INFINITY
    bool is_thorough;      // scan more widely if the first bracket has no answer
} Budget;

Budget budget_for(Effort effort);

// On a grid, a height or distance is met by the nearest value that reaches at least the target. On
// failure `settings` holds the nearest miss, and the error says why.
bool aim_setting(Settings *settings, const Aim *aim, Effort effort, Error *error);
bool aim_within_budget(Settings *settings, const Aim *aim, Budget *budget, Error *error);

#endif
