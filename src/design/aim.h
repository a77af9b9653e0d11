// Changes one setting until one measure of the jump meets a target.
#ifndef JUMPTUNE_DESIGN_AIM_H
#define JUMPTUNE_DESIGN_AIM_H

#include "settings/settings.h"

typedef enum {
    METRIC_HEIGHT,
    METRIC_APEX,       // frames
    METRIC_MIN_HEIGHT, // at a tap
    METRIC_DISTANCE,
    METRIC_AIRTIME, // frames
    METRIC_COUNT
} Metric;

typedef struct Aim {
    SettingId setting;
    Metric metric;
    double target;
    const struct Aim *keeping; // met again at every value tried; may be NULL
} Aim;

// A slider must answer before the next key; a typed value or a command can take a moment.
typedef enum { EFFORT_LIVE, EFFORT_FULL } Effort;

// On a grid it takes the nearest value that reaches at least a height or distance.
// On failure `settings` holds the nearest miss, and the error says what stands in the way.
bool aim_setting(Settings *settings, const Aim *aim, Effort effort, Error *error);

// INFINITY past the frame limit.
double metric_of(const Settings *settings, Metric metric);
const char *metric_name(Metric metric);

// Whether `reached` counts as the target itself.
bool metric_hits(double reached, double target);

#endif
