// The measures of a jump that can be asked for.
#ifndef JUMPTUNE_DESIGN_METRIC_H
#define JUMPTUNE_DESIGN_METRIC_H

#include "physics/outcome.h"
#include "settings/settings.h"

typedef enum {
    METRIC_HEIGHT,
    METRIC_APEX,       // frames
    METRIC_MIN_HEIGHT, // at a tap
    METRIC_DISTANCE,
    METRIC_AIRTIME, // frames
    METRIC_COUNT
} Metric;

// A share of the target. Printing an answer to 15 digits can move a height by about this much.
#define METRIC_TOLERANCE 2e-10

const char *metric_name(Metric metric);
bool metric_counts_frames(Metric metric);

// INFINITY past the frame limit.
double metric_of(const Settings *settings, Metric metric);

// The same in two parts: as much of the flight as the metric needs, and the metric from that.
Outcome metric_flight(const Settings *settings, Metric metric, int frame_limit);
double metric_of_flight(const Settings *settings, const Outcome *outcome, Metric metric);

// Whether `reached` counts as the target itself.
bool metric_hits(double reached, double target);

#endif
