#include "design/solve.h"

#include "design/study.h"
#include "physics/exact.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/scale.h"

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

// Relative. A min-height this little above the full height differs only by rounding noise.
#define NOISE_TOLERANCE 1e-12

// Relative. A metric that moves this little is the same to about six digits.
#define RETYPED_TOLERANCE 2e-6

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

// Which setting is solved for which target.
typedef struct {
    Goal goal; // with the present height, where that is to be kept
    SettingId setting[METRIC_COUNT];
    Metric timing;     // gravity's target: the apex, or the airtime if only that is asked for
    bool picks_window; // hold-time is chosen too, for the smallest jump
    Budget budget;
} Plan;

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

static Plan make_plan(const Settings *settings, const Goal *goal, Effort effort) {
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

// A longer window needs less force for the same height, and so makes a smaller tap. Windows of
// whole frames only get near, and release-gravity does the rest.
static bool solve_with_window(Plan *plan, Settings *settings, Error *error) {
    Aim aims[MAX_NESTED];
    Aim window = {SET_HOLD_TIME, METRIC_MIN_HEIGHT, plan->goal.target[METRIC_MIN_HEIGHT],
                  nest(plan, &FULL_JUMP, aims)};
    Settings trial = *settings;
    Error unused;
    aim_with_budget_fraction(plan, &window, WINDOW_ATTEMPT_FRACTION, &trial, &unused);
    bool ok = solve_sequentially(plan, &trial, error);
    Window windows[MAX_WINDOWS];
    int count = ok ? 0 : rank_windows(plan, settings, windows);
    for (int i = 0; !ok && i < count && plan->budget.frames > 0; i++) {
        trial = with_window(settings, windows[i].frames);
        ok = solve_with_fallbacks(plan, &trial, &unused);
    }
    if (ok)
        *settings = trial;
    return ok;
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

static bool check_goal(const Plan *plan, const Settings *settings, Error *error) {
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

bool solve(const Settings *settings, const Goal *goal, Effort effort, Solution *solution,
           Error *error) {
    Plan plan = make_plan(settings, goal, effort);
    Settings *solved = &solution->settings;
    *solved = *settings;
    if (!check_goal(&plan, settings, error) || !solve_heights(&plan, solved, error))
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

int solve_digits_needed(const Settings *before, const Settings *after) {
    for (int digits = DIGITS_SHOWN; digits < DIGITS_DATA; digits++) {
        Settings typed = *after;
        for (SettingId id = 0; id < SETTING_COUNT; id++)
            if (!values_equal(before->value[id], after->value[id]))
                typed.value[id].number = round_to_digits(after->value[id].number, digits);
        bool same = true;
        for (Metric metric = 0; metric < METRIC_COUNT && same; metric++) {
            double exact = metric_of(after, metric);
            same = !(fabs(metric_of(&typed, metric) - exact) > RETYPED_TOLERANCE * exact);
        }
        if (same)
            return digits;
    }
    return DIGITS_DATA;
}
