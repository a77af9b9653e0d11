#include "design/metric.h"

#include "design/study.h"

#include <math.h>

const char *metric_name(Metric metric) {
    static const char *const NAMES[METRIC_COUNT] = {[METRIC_HEIGHT] = "height",
                                                    [METRIC_APEX] = "apex",
                                                    [METRIC_MIN_HEIGHT] = "min-height",
                                                    [METRIC_DISTANCE] = "distance",
                                                    [METRIC_AIRTIME] = "airtime"};
    return NAMES[metric];
}

const char *metric_label(Metric metric) {
    return metric == METRIC_MIN_HEIGHT ? "smallest jump" : metric_name(metric);
}

bool metric_counts_frames(Metric metric) {
    return metric == METRIC_APEX || metric == METRIC_AIRTIME;
}

Outcome metric_simulate(const Settings *settings, Metric metric, int frame_limit) {
    Jump jump = settings_jump(settings);
    jump.frame_limit = frame_limit;
    if (metric == METRIC_MIN_HEIGHT)
        jump.hold = TAP_HOLD;
    return metric == METRIC_DISTANCE || metric == METRIC_AIRTIME ? outcome_of(&jump)
                                                                 : outcome_of_rise(&jump);
}

double metric_of_outcome(const Settings *settings, const Outcome *outcome, Metric metric) {
    if (!outcome->ends)
        return INFINITY;
    if (metric == METRIC_DISTANCE) {
        Jump jump = settings_jump(settings);
        return jump_distance(&jump, outcome->air_frames);
    }
    return metric == METRIC_APEX      ? outcome->apex_frame
           : metric == METRIC_AIRTIME ? outcome->air_frames
                                      : outcome->height;
}

double metric_of(const Settings *settings, Metric metric) {
    Outcome outcome = metric_simulate(settings, metric, FRAME_LIMIT);
    return metric_of_outcome(settings, &outcome, metric);
}

bool metric_hits(double reached, double target) {
    return fabs(reached - target) <= METRIC_TOLERANCE * fabs(target);
}

Figures figures_unknown(void) {
    Figures figures;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        figures.of[metric] = NAN;
    return figures;
}

Figures figures_of(const Settings *settings) {
    const Outcome held = metric_simulate(settings, METRIC_AIRTIME, FRAME_LIMIT);
    Figures figures;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        figures.of[metric] = metric_of_outcome(settings, &held, metric);
    figures.of[METRIC_MIN_HEIGHT] = metric_of(settings, METRIC_MIN_HEIGHT);
    return figures;
}

// Figures within this relative difference are those of the same jump.
static const double FIGURE_TOLERANCE = 1e-3;

// A run nears its top speed by ever smaller steps, so a distance is less exact.
static const double DISTANCE_TOLERANCE = 5e-3;

MetricSet figures_differing(const Figures *a, const Figures *b) {
    MetricSet differing = 0;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        const double tolerance = metric == METRIC_DISTANCE ? DISTANCE_TOLERANCE : FIGURE_TOLERANCE;
        const double first = a->of[metric], second = b->of[metric];
        if (fabs(first - second) > tolerance * fmax(first, second))
            differing |= metric_bit(metric);
    }
    return differing;
}

double metric_gain_by_release(const Settings *settings) {
    Jump jump = settings_jump(settings);
    if (jump.release_gravity >= jump.gravity)
        return 0;
    jump.hold = FRAME_LIMIT;
    const double held = outcome_of_rise(&jump).height;
    double highest = held;
    // A push that fades does little on its last frame.
    for (jump.hold = max_int(1, jump.window - 1); jump.hold <= jump.window; jump.hold++)
        highest = fmax(highest, outcome_of_rise(&jump).height);
    return highest / held - 1;
}
