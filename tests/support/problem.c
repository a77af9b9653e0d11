#include "support/problem.h"

#include "design/study.h"

#include <math.h>

static void scale(Random *random, Settings *settings, SettingId id, double spread) {
    settings->value[id].number *= exp(random_between(random, -spread, spread));
}

static Goal random_goal(Random *random, const Settings *answer) {
    Goal goal = goal_none();
    for (int wanted = random_int(random, 1, 3); wanted > 0;) {
        Metric metric = (Metric)random_int(random, METRIC_HEIGHT, METRIC_DISTANCE);
        wanted -= !goal_asks(&goal, metric);
        goal.target[metric] = metric_of(answer, metric);
    }
    return goal;
}

static void perturb_start(Random *random, Problem *problem) {
    Settings *start = &problem->start;
    const Goal *goal = &problem->goal;
    if (goal_asks(goal, METRIC_HEIGHT))
        scale(random, start, SET_FORCE, 1);
    if (goal_asks(goal, METRIC_APEX))
        scale(random, start, SET_GRAVITY, 1);
    if (goal_asks(goal, METRIC_DISTANCE))
        start->value[SET_RUN].form = FORM_WORD;
    if (!goal_asks(goal, METRIC_MIN_HEIGHT))
        return;
    SettingId id = settings_model(start)->cuts ? SET_CUT_SPEED : SET_RELEASE_GRAVITY;
    start->value[id] = setting_at(id)->initial;
    if (model_has_window(settings_model(start)))
        start->value[SET_HOLD_TIME].number = random_int(random, 1, 20);
}

Problem random_problem(Random *random) {
    for (;;) {
        // Force and gravity are scaled away from short decimals, whose exact ties give answers that
        // no search could find.
        Settings answer = random_unrounded_jump(random);
        answer.value[SET_AIR_AT].form = FORM_WORD;
        answer.value[SET_RUN] = number_value(3);
        scale(random, &answer, SET_FORCE, 0.1);
        scale(random, &answer, SET_GRAVITY, 0.1);
        Problem problem = {answer, random_goal(random, &answer)};
        const double height = metric_of(&answer, METRIC_HEIGHT),
                     tap = metric_of(&answer, METRIC_MIN_HEIGHT);
        Settings held = answer;
        held.value[SET_HOLD].form = FORM_WORD;
        perturb_start(random, &problem);
        // If the solver will keep the starting height, that height must equal the answer's.
        bool keeps_height = !goal_asks(&problem.goal, METRIC_HEIGHT) &&
                            (goal_asks(&problem.goal, METRIC_APEX) ||
                             (goal_asks(&problem.goal, METRIC_MIN_HEIGHT) &&
                              model_has_window(settings_model(&answer))));
        Aim same_height = {SET_FORCE, METRIC_HEIGHT, height, NULL};
        Error unused;
        if (height > 0 && isfinite(metric_of(&answer, METRIC_AIRTIME)) &&
            (!goal_asks(&problem.goal, METRIC_MIN_HEIGHT) ||
             (tap > 0 && tap <= height && tap <= metric_of(&held, METRIC_HEIGHT))) &&
            (!keeps_height || aim_setting(&problem.start, &same_height, EFFORT_LIVE, &unused)))
            return problem;
    }
}
