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
_Static_assert(METRIC_HEIGHT < METRIC_APEX && METRIC_APEX < METRIC_MIN_HEIGHT &&
                   METRIC_MIN_HEIGHT < METRIC_DISTANCE && METRIC_DISTANCE < METRIC_AIRTIME,
               "the solver prefers an earlier target");

// Relative to the target. Printing an answer to 15 digits can move a height by about this much.
#define METRIC_TOLERANCE 2e-10

typedef unsigned MetricSet;
enum { ALL_METRICS = (1 << METRIC_COUNT) - 1 };

static inline MetricSet metric_bit(Metric metric) {
    return 1U << metric;
}

// Every measure of one jump. Each is NAN where the jump has none, or where it is not known.
typedef struct {
    double of[METRIC_COUNT];
} Figures;

Figures figures_unknown(void);
Figures figures_of(const Settings *settings);

// The figures that are known in both, and too far apart to be those of one jump.
MetricSet figures_differing(const Figures *a, const Figures *b);

// The name is as in options, and the label as in reports.
const char *metric_name(Metric metric);
const char *metric_label(Metric metric);
bool metric_counts_frames(Metric metric);

// INFINITY past the frame limit.
double metric_of(const Settings *settings, Metric metric);

// metric_of in two steps: simulate as much of the jump as the metric needs, and then read the
// metric from the outcome.
Outcome metric_simulate(const Settings *settings, Metric metric, int frame_limit);
double metric_of_outcome(const Settings *settings, const Outcome *outcome, Metric metric);

// The share of the height that is gained by letting go at the end of the window, where gravity is
// lighter after release. 0 if holding on is highest.
double metric_gain_by_release(const Settings *settings);

// Whether `reached` counts as the target itself.
bool metric_hits(double reached, double target);

#endif
