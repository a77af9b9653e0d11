#include "design/solve_plan.h"

#include "settings/format.h"

#include <math.h>

// Relative. A min-height this little above the full height differs only by rounding noise.
#define NOISE_TOLERANCE 1e-12

static bool affects_tap(SettingId id) {
    return id == SET_CUT_SPEED || id == SET_CUT_SCALE || id == SET_CUT_ABOVE ||
           id == SET_RELEASE_GRAVITY;
}

static bool affects_fall(SettingId id) {
    return id == SET_FALL_GRAVITY || id == SET_MAX_FALL;
}

// The metric that gravity is solved for. If the free setting affects the fall, that setting is
// solved for the airtime instead.
static Metric timing_metric(const Goal *goal) {
    return goal_asks(goal, METRIC_AIRTIME) && !goal_asks(goal, METRIC_APEX) &&
                   !affects_fall(goal->free)
               ? METRIC_AIRTIME
               : METRIC_APEX;
}

// The metric that the free setting is solved for.
static Metric metric_for_free(const Goal *goal) {
    if (goal_asks(goal, METRIC_MIN_HEIGHT) && affects_tap(goal->free))
        return METRIC_MIN_HEIGHT;
    if (goal_asks(goal, METRIC_AIRTIME) && affects_fall(goal->free))
        return METRIC_AIRTIME;
    if (goal_asks(goal, METRIC_DISTANCE) && (goal->free == SET_RUN || affects_fall(goal->free)))
        return METRIC_DISTANCE;
    if (goal_asks(goal, timing_metric(goal)) && goal_asks(goal, METRIC_HEIGHT) &&
        goal->free != SET_FORCE)
        return timing_metric(goal);
    Metric first = METRIC_HEIGHT;
    while (first + 1 < METRIC_COUNT && !goal_asks(goal, first))
        first++;
    return first;
}

// With a cut, prefers a setting that is linked to the game's source, so that it can be written
// back.
static SettingId setting_for_min_height(const Settings *settings) {
    static const SettingId OF_CUT[] = {SET_CUT_SPEED, SET_CUT_SCALE, SET_RELEASE_GRAVITY};
    if (!settings_model(settings)->cuts)
        return SET_RELEASE_GRAVITY;
    for (int i = 0; i < COUNT_OF(OF_CUT); i++)
        if (settings->source[OF_CUT[i]].unit > 0)
            return OF_CUT[i];
    return SET_CUT_SPEED;
}

Plan plan_make(const Settings *settings, const Goal *goal, Effort effort) {
    Plan plan = {
        *goal,
        {[METRIC_HEIGHT] = SET_FORCE,
         [METRIC_APEX] = SET_GRAVITY,
         [METRIC_MIN_HEIGHT] = setting_for_min_height(settings),
         [METRIC_DISTANCE] = SET_RUN,
         [METRIC_AIRTIME] = timing_metric(goal) == METRIC_AIRTIME ? SET_GRAVITY : SET_FALL_GRAVITY},
        timing_metric(goal),
        false,
        budget_for(effort)};
    Metric freed = goal->free == SETTING_COUNT ? METRIC_COUNT : metric_for_free(goal);
    if (freed != METRIC_COUNT)
        plan.setting[freed] = goal->free;
    // If release-gravity is linked and hold-time is not, hold-time stays as it is.
    bool has_fixed_window =
        settings->source[SET_HOLD_TIME].unit == 0 && settings->source[SET_RELEASE_GRAVITY].unit > 0;
    plan.picks_window = goal_asks(goal, METRIC_MIN_HEIGHT) &&
                        model_has_window(settings_model(settings)) && freed != METRIC_MIN_HEIGHT &&
                        goal->free != SET_HOLD_TIME && !has_fixed_window;
    bool keeps_height = plan.picks_window || (goal_asks(goal, plan.timing) && freed != plan.timing);
    if (!goal_asks(goal, METRIC_HEIGHT) && keeps_height)
        plan.goal.target[METRIC_HEIGHT] = metric_of(settings, METRIC_HEIGHT);
    return plan;
}

bool plan_check(const Plan *plan, const Settings *settings, Error *error) {
    const Goal *goal = &plan->goal;
    if (goal->target[METRIC_HEIGHT] == 0)
        return FAIL(error, STATUS_NO_ANSWER,
                    "the jump never leaves the ground, so there is no height to keep; ask for one");
    if (goal_asks(goal, METRIC_DISTANCE) && plan->setting[METRIC_DISTANCE] != SET_RUN &&
        settings_is_off(settings, SET_RUN))
        return FAIL(error, STATUS_BAD_INPUT,
                    "distance: set run, or leave out --for to solve for it");
    if (goal->target[METRIC_AIRTIME] <= goal->target[METRIC_APEX])
        return FAIL(error, STATUS_NO_ANSWER,
                    "airtime %s is out of reach: it must be after the apex, on frame %s",
                    format_number(goal->target[METRIC_AIRTIME]).text,
                    format_number(goal->target[METRIC_APEX]).text);
    double full = goal->target[METRIC_HEIGHT];
    if (!goal_asks(goal, METRIC_HEIGHT) && !goal_asks(goal, METRIC_APEX) &&
        affects_tap(plan->setting[METRIC_MIN_HEIGHT])) {
        Settings held = *settings;
        held.value[SET_HOLD].form = FORM_WORD;
        full = metric_of(&held, METRIC_HEIGHT);
    }
    if (goal->target[METRIC_MIN_HEIGHT] > full * (1 + NOISE_TOLERANCE))
        return FAIL(error, STATUS_NO_ANSWER,
                    "min-height %s is out of reach: the full jump limits it; the nearest is %s",
                    format_number(goal->target[METRIC_MIN_HEIGHT]).text, format_number(full).text);
    return true;
}
