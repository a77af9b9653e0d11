// Which setting is solved for which target.
#ifndef JUMPTUNE_DESIGN_SOLVE_PLAN_H
#define JUMPTUNE_DESIGN_SOLVE_PLAN_H

#include "design/aim.h"
#include "design/goal.h"

typedef struct {
    Goal goal; // with the present height, where that is to be kept
    SettingId setting[METRIC_COUNT];
    Metric timing;     // gravity's target: the apex, or the airtime if only that is asked for
    bool picks_window; // hold-time is chosen too, for the smallest jump
    Budget budget;
} Plan;

Plan plan_make(const Settings *settings, const Goal *goal, Effort effort);

// Refuses targets that no search could meet.
bool plan_check(const Plan *plan, const Settings *settings, Error *error);

#endif
