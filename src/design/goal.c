#include "design/goal.h"

#include "physics/exact.h"
#include "settings/format.h"
#include "settings/parse.h"

Goal goal_none(void) {
    Goal goal = {.free = SETTING_COUNT};
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        goal.target[metric] = NAN;
    return goal;
}

bool goal_asks(const Goal *goal, Metric metric) {
    return !isnan(goal->target[metric]);
}

bool goal_parse(Goal *goal, Metric metric, const char *text, const Settings *context,
                Error *error) {
    const Setting setting = {.name = metric_name(metric),
                             .quantity =
                                 metric_counts_frames(metric) ? QUANTITY_DURATION : QUANTITY_LENGTH,
                             .above_zero = true};
    Value value;
    if (!parse_value(&setting, text, context, &value, error))
        return false;
    double target = value.number;
    if (value.form == FORM_SECONDS)
        target *= settings_amount(context, SET_RATE);
    if (metric_counts_frames(metric))
        target = exact_floor(target + 0.5, target);
    if (metric_counts_frames(metric) && (target < 1 || target > FRAME_LIMIT))
        return FAIL(error, STATUS_NO_ANSWER,
                    "%s: \"%.40s\" is out of reach: it is frame %s, and the nearest is frame %d",
                    setting.name, text, format_number(target).text, target < 1 ? 1 : FRAME_LIMIT);
    goal->target[metric] = target;
    return true;
}
