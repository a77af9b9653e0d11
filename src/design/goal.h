// The results that a designer asks for.
#ifndef JUMPTUNE_DESIGN_GOAL_H
#define JUMPTUNE_DESIGN_GOAL_H

#include "base/error.h"
#include "design/metric.h"

typedef struct {
    double target[METRIC_COUNT]; // NAN where nothing is asked
    SettingId free;              // the setting to change; SETTING_COUNT for the usual ones
} Goal;

Goal goal_none(void);
bool goal_asks(const Goal *goal, Metric metric);

// Reads a target as typed. An apex rounds to the nearest frame.
bool goal_parse(Goal *goal, Metric metric, const char *text, const Settings *context, Error *error);

#endif
