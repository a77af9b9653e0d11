// Changes one setting until one measure of the jump meets a target.
//
// Several targets are nested searches: at each value that an aim tries, its inner aim is met first.
// Where that cannot be, the inner aim comes as near as it can. The outer search then still sees
// which way to go, though it never stops on such a value.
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

// The work that searches may still do. It is counted in frames flown, so that an answer never
// depends on the machine's speed.
typedef struct {
    double frames;
    int free_flights;   // this many times the first flight's frames are added
    int longest_flight; // one that is longer counts as too large to measure
    bool is_thorough;   // look further for an answer that the first bracket does not hold
} Budget;

Budget budget_for(Effort effort);

// On a grid it takes the nearest value that reaches at least a height or distance.
// On failure `settings` holds the nearest miss, and the error says what stands in the way.
bool aim_setting(Settings *settings, const Aim *aim, Effort effort, Error *error);
bool aim_within_budget(Settings *settings, const Aim *aim, Budget *budget, Error *error);

#endif
