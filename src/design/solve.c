#include "design/solve.h"

#include "design/solve_plan.h"
#include "design/study.h"
#include "settings/format.h"
#include "settings/scale.h"

#include <math.h>
#include <stdlib.h>

// Fractions of the remaining budget that one attempt may use when there is a min-height target, so
// that some is left for the fallbacks. Picking a window takes many more attempts, and one that will
// succeed does so quickly.
#define ATTEMPT_FRACTION (1.0 / 3)
#define WINDOW_ATTEMPT_FRACTION 0.2

// A trial flight may last FLIGHT_MARGIN frames plus a multiple of the expected frames. Without a
// timing target, those are the present apex plus APEX_MARGIN. Larger limits find more distant
// answers, and use up the budget sooner.
enum { FLIGHT_MARGIN = 40, APEX_MARGIN = 100, LAUNCH_FLIGHT_RATIO = 8, THRUST_FLIGHT_RATIO = 4 };

// An order in which to nest the searches, outermost first. Level i aims at `metric[i]`, by changing
// the setting that the plan gives `setting_of[i]`. METRIC_COUNT fills unused levels, and
// METRIC_APEX stands for the plan's `timing`.
enum { MAX_NESTED = 3 };
typedef struct {
    Metric metric[MAX_NESTED], setting_of[MAX_NESTED];
} Nesting;

static const Nesting FULL_JUMP = {{METRIC_APEX, METRIC_HEIGHT, METRIC_COUNT},
                                  {METRIC_APEX, METRIC_HEIGHT}};
static const Nesting TAP = {{METRIC_MIN_HEIGHT, METRIC_COUNT, METRIC_COUNT}, {METRIC_MIN_HEIGHT}};
static const Nesting FALL = {{METRIC_AIRTIME, METRIC_COUNT, METRIC_COUNT}, {METRIC_AIRTIME}};
static const Nesting DISTANCE = {{METRIC_DISTANCE, METRIC_COUNT, METRIC_COUNT}, {METRIC_DISTANCE}};

// With the button let go early, the setting for the tap changes the full jump too.
static const Nesting COUPLED[] = {
    {{METRIC_APEX, METRIC_HEIGHT, METRIC_MIN_HEIGHT},
     {METRIC_APEX, METRIC_HEIGHT, METRIC_MIN_HEIGHT}},
    // Where release alone decides the apex, gravity is free to set the tap.
    {{METRIC_APEX, METRIC_MIN_HEIGHT, METRIC_HEIGHT},
     {METRIC_MIN_HEIGHT, METRIC_APEX, METRIC_HEIGHT}},
    {{METRIC_MIN_HEIGHT, METRIC_APEX, METRIC_HEIGHT},
     {METRIC_MIN_HEIGHT, METRIC_APEX, METRIC_HEIGHT}},
    // Where the tap is too slow to be cut, only force and gravity can set it.
    {{METRIC_MIN_HEIGHT, METRIC_HEIGHT, METRIC_APEX},
     {METRIC_APEX, METRIC_HEIGHT, METRIC_MIN_HEIGHT}},
};

// Links the aims that the goal asks for, and returns the outermost; NULL if it asks for none.
static const Aim *nest(const Plan *plan, const Nesting *nesting, Aim aims[MAX_NESTED]) {
    const Aim *inner = NULL;
    for (int i = MAX_NESTED - 1; i >= 0; i--) {
        Metric metric = nesting->metric[i] == METRIC_APEX ? plan->timing : nesting->metric[i];
        Metric setting_of =
            nesting->setting_of[i] == METRIC_APEX ? plan->timing : nesting->setting_of[i];
        if (metric == METRIC_COUNT || !goal_asks(&plan->goal, metric))
            continue;
        Metric moved = goal_asks(&plan->goal, setting_of) ? setting_of : metric;
        aims[i] = (Aim){plan->setting[moved], metric, plan->goal.target[metric], inner};
        inner = &aims[i];
    }
    return inner;
}

// Solves the aim, if there is one, with at most this fraction of the remaining budget.
static bool aim_with_budget_fraction(Plan *plan, const Aim *aim, double fraction,
                                     Settings *settings, Error *error) {
    double reserve = fmax(0, plan->budget.frames * (1 - fraction));
    plan->budget.frames -= reserve;
    bool ok = !aim || aim_within_budget(settings, aim, &plan->budget, error);
    plan->budget.frames += reserve;
    return ok;
}

// Makes one attempt. Without a min-height target, it may use all the remaining budget.
static bool solve_nested(Plan *plan, const Nesting *nesting, Settings *settings, Error *error) {
    Aim aims[MAX_NESTED];
    double fraction = !goal_asks(&plan->goal, METRIC_MIN_HEIGHT) ? 1
                      : plan->picks_window                       ? WINDOW_ATTEMPT_FRACTION
                                                                 : ATTEMPT_FRACTION;
    return aim_with_budget_fraction(plan, nest(plan, nesting, aims), fraction, settings, error);
}

// Solves the full jump and then the tap. Fails if solving the tap changes the full jump.
static bool solve_sequentially(Plan *plan, Settings *settings, Error *error) {
    if (!solve_nested(plan, &FULL_JUMP, settings, error))
        return false;
    const double height = metric_of(settings, METRIC_HEIGHT),
                 timing = metric_of(settings, plan->timing);
    if (metric_hits(metric_of(settings, METRIC_MIN_HEIGHT), plan->goal.target[METRIC_MIN_HEIGHT]))
        return true;
    if (!solve_nested(plan, &TAP, settings, error))
        return false;
    bool is_disturbed =
        (goal_asks(&plan->goal, METRIC_HEIGHT) &&
         !metric_hits(metric_of(settings, METRIC_HEIGHT), height)) ||
        (goal_asks(&plan->goal, plan->timing) && metric_of(settings, plan->timing) != timing);
    return !is_disturbed ||
           FAIL(error, STATUS_NO_ANSWER,
                "min-height %s is out of reach: with this hold, %s changes the full jump too",
                format_number(plan->goal.target[METRIC_MIN_HEIGHT]).text,
                setting_at(plan->setting[METRIC_MIN_HEIGHT])->name);
}

// A release that acts only above some speed splits the answers into two branches, and a search
// stays on the one that it starts on. This starts from the answer for a jump that is never cut.
static bool solve_from_uncut(Plan *plan, Settings *settings, Error *error) {
    const Value hold = settings->value[SET_HOLD];
    settings->value[SET_HOLD].form = FORM_WORD;
    bool ok = solve_nested(plan, &FULL_JUMP, settings, error);
    settings->value[SET_HOLD] = hold;
    return ok && solve_sequentially(plan, settings, error);
}

// Changes `settings` only on success. The error is that of the simplest attempt.
static bool solve_with_fallbacks(Plan *plan, Settings *settings, Error *error) {
    Settings trial = *settings;
    Error unused;
    bool ok = solve_sequentially(plan, &trial, error);
    if (!ok && settings_model(settings)->cuts && !settings_is_off(settings, SET_HOLD)) {
        trial = *settings;
        ok = solve_from_uncut(plan, &trial, &unused);
    }
    bool has_several =
        goal_asks(&plan->goal, METRIC_MIN_HEIGHT) &&
        (goal_asks(&plan->goal, METRIC_HEIGHT) || goal_asks(&plan->goal, plan->timing));
    // A nested search converges far more often if it starts with the right height and apex.
    Settings near = *settings;
    if (!ok && has_several && !solve_nested(plan, &FULL_JUMP, &near, &unused))
        near = *settings;
    for (int i = 0; !ok && has_several && i < COUNT_OF(COUPLED); i++) {
        trial = near;
        ok = solve_nested(plan, &COUPLED[i], &trial, &unused);
    }
    if (ok)
        *settings = trial;
    return ok;
}

static Settings with_window(const Settings *settings, int frames) {
    Settings changed = *settings;
    changed.value[SET_HOLD_TIME] = number_value(frames);
    changed.value[SET_HOLD_TIME] =
        scale_in_form(&changed, SET_HOLD_TIME, settings->value[SET_HOLD_TIME].form);
    scale_shorten_duration(&changed, SET_HOLD_TIME);
    return changed;
}

typedef struct {
    int frames;
    double miss; // the sum of |log(reached / target)| for the tap and the timing
} Window;

static int compare_misses(const void *a, const void *b) {
    const Window *first = a, *second = b;
    return first->miss != second->miss ? (first->miss > second->miss ? 1 : -1)
                                       : first->frames - second->frames;
}

// Each window costs a search, so a longer range is sampled at intervals.
enum { MAX_WINDOWS = 48 };

// Lists candidate values of hold-time, the smallest miss first, and returns their count.
static int rank_windows(Plan *plan, const Settings *settings, Window windows[MAX_WINDOWS]) {
    // Except in fade, the jump rises for all of its window, and none acts past the hold.
    const Jump jump = settings_jump(settings);
    const double *target = plan->goal.target;
    double longest = jump.model->window == WINDOW_FADES || !goal_asks(&plan->goal, METRIC_APEX)
                         ? fmax(MAX_WINDOWS, target[METRIC_APEX])
                         : target[METRIC_APEX];
    longest = jump.model->window == WINDOW_FADES ? longest : fmin(longest, max_int(1, jump.hold));
    int count = 0;
    for (int frames = 1; frames <= longest; frames += (int)ceil(longest / MAX_WINDOWS)) {
        Settings trial = with_window(settings, frames);
        Error unused;
        solve_nested(plan, &FULL_JUMP, &trial, &unused);
        double miss = fabs(log(metric_of(&trial, METRIC_MIN_HEIGHT) / target[METRIC_MIN_HEIGHT]));
        if (goal_asks(&plan->goal, plan->timing))
            miss += fabs(log(metric_of(&trial, plan->timing) / target[plan->timing]));
        windows[count++] = (Window){frames, isnan(miss) ? INFINITY : miss};
    }
    qsort(windows, (size_t)count, sizeof *windows, compare_misses);
    return count;
}

// An answer with a larger flaw gives way to that of a better window.
#define MAX_FLAW 0.01

// How far a window's answer is from a good one, as a share of the height. Letting go may jump
// higher than holding on. And where the game moves by whole pixels, its step may be far over the
// target.
static double flaw_of(const Plan *plan, const Settings *settings) {
    const double weight = 5; // the first flaw is the worse
    const Jump jump = settings_jump(settings);
    double flaw = weight * metric_gain_by_release(settings);
    if (jump_rounds(&jump))
        flaw += metric_of(settings, METRIC_HEIGHT) / plan->goal.target[METRIC_HEIGHT] - 1;
    return flaw;
}

// A longer window needs less force for the same height, and so makes a smaller tap. Windows of
// whole frames only get near, and release-gravity does the rest.
static bool solve_with_window(Plan *plan, Settings *settings, Error *error) {
    Aim aims[MAX_NESTED];
    Aim window = {SET_HOLD_TIME, METRIC_MIN_HEIGHT, plan->goal.target[METRIC_MIN_HEIGHT],
                  nest(plan, &FULL_JUMP, aims)};
    Settings trial = *settings;
    Error unused;
    aim_with_budget_fraction(plan, &window, WINDOW_ATTEMPT_FRACTION, &trial, &unused);
    double flaw = solve_sequentially(plan, &trial, error) ? flaw_of(plan, &trial) : INFINITY;
    Settings best = trial;
    Window windows[MAX_WINDOWS];
    const int count = flaw <= MAX_FLAW ? 0 : rank_windows(plan, settings, windows);
    for (int i = 0; flaw > MAX_FLAW && i < count && plan->budget.frames > 0; i++) {
        trial = with_window(settings, windows[i].frames);
        if (!solve_with_fallbacks(plan, &trial, &unused))
            continue;
        const double own_flaw = flaw_of(plan, &trial);
        if (own_flaw < flaw) {
            flaw = own_flaw;
            best = trial;
        }
    }
    if (isinf(flaw))
        return false;
    *settings = best;
    return true;
}

// Tries every strategy with narrow scans first, and only then with wide ones.
static bool solve_heights(Plan *plan, Settings *settings, Error *error) {
    const bool may_be_thorough = plan->budget.is_thorough;
    Error unused;
    plan->budget.is_thorough = false;
    // Limit the flights: a nested search can try ones so long that a few would use up its budget.
    if (goal_asks(&plan->goal, plan->timing) || plan->picks_window) {
        double frames = goal_asks(&plan->goal, plan->timing)
                            ? plan->goal.target[plan->timing]
                            : APEX_MARGIN + metric_of(settings, METRIC_APEX);
        plan->budget.max_flight_frames =
            (int)fmin(FRAME_LIMIT,
                      FLIGHT_MARGIN + (settings_model(settings)->launches ? LAUNCH_FLIGHT_RATIO
                                                                          : THRUST_FLIGHT_RATIO) *
                                          frames);
    }
    if ((plan->picks_window ? solve_with_window : solve_with_fallbacks)(plan, settings, error))
        return true;
    plan->budget.is_thorough = may_be_thorough;
    return may_be_thorough && (solve_with_fallbacks(plan, settings, &unused) ||
                               (plan->picks_window && solve_with_window(plan, settings, &unused)));
}

// Solves the airtime by changing the fall. This comes after the heights, and changes them only if
// an air jump is pressed during the fall.
static bool solve_fall(Plan *plan, Settings *settings, Error *error) {
    const Settings before = *settings;
    if (plan->timing == METRIC_AIRTIME || !goal_asks(&plan->goal, METRIC_AIRTIME))
        return true;
    if (!solve_nested(plan, &FALL, settings, error))
        return false;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (metric != METRIC_AIRTIME && metric != METRIC_DISTANCE &&
            goal_asks(&plan->goal, metric) &&
            !metric_hits(metric_of(settings, metric), metric_of(&before, metric)))
            return FAIL(error, STATUS_NO_ANSWER,
                        "airtime %s is out of reach: with this air-at, %s changes the %s too",
                        format_number(plan->goal.target[METRIC_AIRTIME]).text,
                        setting_at(plan->setting[METRIC_AIRTIME])->name, metric_name(metric));
    return true;
}

bool solve(const Settings *settings, const Goal *goal, Effort effort, Solution *solution,
           Error *error) {
    Plan plan = plan_make(settings, goal, effort);
    Settings *solved = &solution->settings;
    *solved = *settings;
    if (!plan_check(&plan, settings, error) || !solve_heights(&plan, solved, error))
        return false;
    plan.budget = budget_for(effort);
    if (!solve_fall(&plan, solved, error) || !solve_nested(&plan, &DISTANCE, solved, error))
        return false;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        solution->solved_setting[metric] =
            goal_asks(&plan.goal, metric) ? plan.setting[metric] : SETTING_COUNT;
    Outcome outcome;
    return study_outcome(solved, &outcome, error);
}

bool solve_by_textbook(const Settings *settings, const Goal *goal, Settings *textbook) {
    Jump jump = settings_jump(settings);
    Plain plain = plain_of(&jump);
    double height = goal->target[METRIC_HEIGHT];
    bool usual =
        goal->free == SETTING_COUNT || goal->free == SET_FORCE || goal->free == SET_GRAVITY;
    if (!goal_asks(goal, METRIC_HEIGHT) || model_has_window(jump.model) || !usual ||
        goal_asks(goal, METRIC_AIRTIME) || jump_presses_in_air(&jump))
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
