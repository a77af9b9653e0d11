#include "design/solve.h"

#include "design/study.h"
#include "physics/exact.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/scale.h"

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
                                 metric == METRIC_APEX ? QUANTITY_DURATION : QUANTITY_LENGTH,
                             .above_zero = true};
    Value value;
    if (!parse_value(&setting, text, context, &value, error))
        return false;
    double target = value.number;
    if (value.form == FORM_SECONDS)
        target *= settings_amount(context, SET_RATE);
    if (metric == METRIC_APEX)
        target = exact_floor(target + 0.5, target);
    if (metric == METRIC_APEX && (target < 1 || target > FRAME_LIMIT))
        return FAIL(error, STATUS_NO_ANSWER,
                    "apex: \"%.40s\" is out of reach: it is frame %s, and the nearest is frame %d",
                    text, show(target).text, target < 1 ? 1 : FRAME_LIMIT);
    goal->target[metric] = target;
    return true;
}

typedef struct {
    Goal goal;
    Effort effort;
    Aim aim[METRIC_COUNT];
    const Aim *main; // the apex if it is asked, which keeps the height; else the height; or NULL
    bool picks_window;
} Plan;

static bool shapes_small_jumps(SettingId id) {
    return id == SET_CUT_SPEED || id == SET_CUT_SCALE || id == SET_CUT_ABOVE ||
           id == SET_RELEASE_GRAVITY;
}

// The target that the free setting is to serve.
static Metric metric_for_free(const Goal *goal) {
    if (goal_asks(goal, METRIC_MIN_HEIGHT) && shapes_small_jumps(goal->free))
        return METRIC_MIN_HEIGHT;
    if (goal_asks(goal, METRIC_DISTANCE) && goal->free == SET_RUN)
        return METRIC_DISTANCE;
    if (goal_asks(goal, METRIC_APEX) && goal_asks(goal, METRIC_HEIGHT) && goal->free != SET_FORCE)
        return METRIC_APEX;
    Metric first = METRIC_HEIGHT;
    while (first < METRIC_DISTANCE && !goal_asks(goal, first))
        first++;
    return first;
}

static void make_plan(Plan *plan, const Settings *settings, const Goal *goal, Effort effort) {
    Model model = settings_model(settings);
    SettingId by[METRIC_COUNT] = {SET_FORCE, SET_GRAVITY,
                                  model == MODEL_CUT ? SET_CUT_SPEED : SET_RELEASE_GRAVITY, SET_RUN,
                                  SET_GRAVITY};
    // The solver moves what the game has.
    if (model == MODEL_CUT && settings->source[SET_CUT_SPEED].unit == 0 &&
        settings->source[SET_CUT_SCALE].unit > 0)
        by[METRIC_MIN_HEIGHT] = SET_CUT_SCALE;
    Metric freed = goal->free == SETTING_COUNT ? METRIC_COUNT : metric_for_free(goal);
    if (freed != METRIC_COUNT)
        by[freed] = goal->free;
    *plan = (Plan){.goal = *goal, .effort = effort};
    plan->picks_window = goal_asks(goal, METRIC_MIN_HEIGHT) && model_has_window(model) &&
                         freed != METRIC_MIN_HEIGHT && goal->free != SET_HOLD_TIME;

    bool keeps_height =
        plan->picks_window || (goal_asks(goal, METRIC_APEX) && freed != METRIC_APEX);
    if (!goal_asks(goal, METRIC_HEIGHT) && keeps_height)
        plan->goal.target[METRIC_HEIGHT] = metric_of(settings, METRIC_HEIGHT);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        plan->aim[metric] = (Aim){by[metric], metric, plan->goal.target[metric], NULL};

    if (goal_asks(&plan->goal, METRIC_HEIGHT))
        plan->main = &plan->aim[METRIC_HEIGHT];
    if (goal_asks(goal, METRIC_APEX)) {
        plan->aim[METRIC_APEX].keeping = plan->main;
        plan->main = &plan->aim[METRIC_APEX];
    }
}

static bool meet_main(const Plan *plan, Settings *settings, Error *error) {
    return !plan->main || aim_setting(settings, plan->main, plan->effort, error);
}

static bool trim_min_height(const Plan *plan, Settings *settings, Error *error) {
    Aim trim = plan->aim[METRIC_MIN_HEIGHT];
    if (metric_hits(metric_of(settings, METRIC_MIN_HEIGHT), trim.target))
        return true;
    // With the button let go early the two targets pull on each other, so both are met at once.
    if (!settings_is_off(settings, SET_HOLD))
        trim.keeping = plan->main;
    return aim_setting(settings, &trim, plan->effort, error);
}

// With the apex fixed too, few windows work at all, and a search cannot feel its way to them.
static bool try_every_window(const Plan *plan, Settings *settings) {
    enum { WINDOWS_TRIED = 48 };
    const Settings start = *settings;
    int apex = (int)plan->goal.target[METRIC_APEX];
    double least_trim = INFINITY;
    for (int window = 1; window <= apex; window += 1 + apex / WINDOWS_TRIED) {
        Settings trial = start;
        Error unused;
        trial.value[SET_HOLD_TIME] = number_value(window);
        trial.value[SET_HOLD_TIME] =
            scale_in_form(&trial, SET_HOLD_TIME, start.value[SET_HOLD_TIME].form);
        scale_steady_duration(&trial, SET_HOLD_TIME);
        if (!aim_setting(&trial, plan->main, EFFORT_LIVE, &unused))
            continue;
        double trim =
            fabs(log(metric_of(&trial, METRIC_MIN_HEIGHT) / plan->goal.target[METRIC_MIN_HEIGHT]));
        if (trim < least_trim && trim_min_height(plan, &trial, &unused)) {
            least_trim = trim;
            *settings = trial;
        }
    }
    return isfinite(least_trim);
}

// A longer window needs less force for the same height, and so makes a smaller tap. Windows of
// whole frames only get near, and release-gravity, which the full jump never feels, does the rest.
static bool meet_with_window(const Plan *plan, Settings *settings, Error *error) {
    Settings windowed = *settings;
    Aim window = {SET_HOLD_TIME, METRIC_MIN_HEIGHT, plan->goal.target[METRIC_MIN_HEIGHT],
                  plan->main};
    aim_setting(&windowed, &window, plan->effort, error);
    if (meet_main(plan, &windowed, error) && trim_min_height(plan, &windowed, error)) {
        *settings = windowed;
        return true;
    }
    return goal_asks(&plan->goal, METRIC_APEX) && try_every_window(plan, settings);
}

static bool meet_heights(const Plan *plan, Settings *settings, Error *error) {
    if (plan->picks_window)
        return meet_with_window(plan, settings, error);
    return meet_main(plan, settings, error) &&
           (!goal_asks(&plan->goal, METRIC_MIN_HEIGHT) || trim_min_height(plan, settings, error));
}

static bool check_goal(const Plan *plan, const Settings *settings, Error *error) {
    const Goal *goal = &plan->goal;
    if (goal->target[METRIC_HEIGHT] == 0)
        return FAIL(error, STATUS_NO_ANSWER,
                    "the jump never leaves the ground, so there is no height to keep; ask for one");
    if (goal_asks(goal, METRIC_DISTANCE) && plan->aim[METRIC_DISTANCE].setting != SET_RUN &&
        settings_is_off(settings, SET_RUN))
        return FAIL(error, STATUS_BAD_INPUT,
                    "distance: set run, or leave out --for to solve for it");
    double full = goal->target[METRIC_HEIGHT];
    if (!goal_asks(goal, METRIC_HEIGHT) && !goal_asks(goal, METRIC_APEX) &&
        shapes_small_jumps(plan->aim[METRIC_MIN_HEIGHT].setting)) {
        Settings held = *settings;
        held.value[SET_HOLD].form = FORM_WORD;
        full = metric_of(&held, METRIC_HEIGHT);
    }
    if (goal->target[METRIC_MIN_HEIGHT] > full * (1 + 1e-12))
        return FAIL(error, STATUS_NO_ANSWER,
                    "min-height %s is out of reach: the full jump limits it; the nearest is %s",
                    show(goal->target[METRIC_MIN_HEIGHT]).text, show(full).text);
    return true;
}

bool solve(const Settings *settings, const Goal *goal, Effort effort, Solution *solution,
           Error *error) {
    Plan plan;
    make_plan(&plan, settings, goal, effort);
    Settings *solved = &solution->settings;
    *solved = *settings;
    if (!check_goal(&plan, settings, error) || !meet_heights(&plan, solved, error))
        return false;
    if (goal_asks(goal, METRIC_DISTANCE) &&
        !aim_setting(solved, &plan.aim[METRIC_DISTANCE], effort, error))
        return false;

    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        solution->served_by[metric] =
            goal_asks(&plan.goal, metric) ? plan.aim[metric].setting : SETTING_COUNT;
    Outcome outcome;
    return study_outcome(solved, &outcome, error);
}

bool solve_by_textbook(const Settings *settings, const Goal *goal, Settings *textbook) {
    Jump jump = settings_jump(settings);
    Plain plain = plain_of(&jump);
    double height = goal->target[METRIC_HEIGHT];
    bool usual =
        goal->free == SETTING_COUNT || goal->free == SET_FORCE || goal->free == SET_GRAVITY;
    if (!goal_asks(goal, METRIC_HEIGHT) || model_has_window(jump.model) || !usual)
        return false;
    bool keeps_force = goal->free == SET_GRAVITY && !goal_asks(goal, METRIC_APEX);
    if (goal_asks(goal, METRIC_APEX))
        plain.gravity = plain_gravity_for_apex(height, goal->target[METRIC_APEX]);
    if (keeps_force)
        plain.gravity *= textbook_height(plain) / height;

    *textbook = *settings;
    if (!keeps_force)
        textbook->value[SET_FORCE].number = textbook_force_for_height(plain, height) * jump.mass *
                                            scale_of_per_frame(settings, SET_FORCE);
    if (keeps_force || goal_asks(goal, METRIC_APEX))
        textbook->value[SET_GRAVITY].number =
            plain.gravity * scale_of_per_frame(settings, SET_GRAVITY);
    return plain.gravity > 0 && isfinite(metric_of(textbook, METRIC_HEIGHT));
}

int solve_digits_needed(const Settings *before, const Settings *after) {
    for (int digits = DIGITS_SHOWN; digits < DIGITS_DATA; digits++) {
        Settings typed = *after;
        for (SettingId id = 0; id < SETTING_COUNT; id++)
            if (!values_equal(before->value[id], after->value[id]))
                typed.value[id].number = round_to_digits(after->value[id].number, digits);
        bool same = true;
        for (Metric metric = 0; metric < METRIC_COUNT && same; metric++) {
            double exact = metric_of(after, metric);
            same = !(fabs(metric_of(&typed, metric) - exact) > 2e-6 * exact);
        }
        if (same)
            return digits;
    }
    return DIGITS_DATA;
}
