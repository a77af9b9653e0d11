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
