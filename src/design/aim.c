#include "design/aim.h"

#include "design/root.h"
#include "physics/engine.h"
#include "physics/plain.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/scale.h"
#include "settings/value_format.h"

#include <math.h>

// A sample costs about as much as this many frames, before any are flown.
enum { FRAMES_PER_SAMPLE = 20 };

typedef struct {
    Settings settings;
    const Aim *aim;
    Budget *budget;
    int depth; // how many aims this one is inside
} Attempt;

// About 3 ms and half a second. A live search may also fly a long jump a few dozen times.
Budget budget_for(Effort effort) {
    return effort == EFFORT_LIVE ? (Budget){120000, 50, FRAME_LIMIT, false}
                                 : (Budget){10000000, 0, FRAME_LIMIT, true};
}

static Root search(Settings *settings, const Aim *aim, Budget *budget, int depth);

// Whether the metric stays level as a setting changes, and then steps.
static bool is_staircase(const Settings *settings, Metric metric) {
    const Jump jump = settings_jump(settings);
    return metric == METRIC_DISTANCE || (jump_rounds(&jump) && !metric_counts_frames(metric));
}

// A staircase, and anything on a grid, has steps that a target may fall between.
static bool accepts_step(const Settings *settings, const Aim *aim) {
    return !metric_counts_frames(aim->metric) &&
           (scale_grid(settings, aim->setting) > 0 || is_staircase(settings, aim->metric));
}

static bool is_met(const Root *root, const Settings *settings, const Aim *aim) {
    return root->is_found || (accepts_step(settings, aim) && root->has_step &&
                              root->above.is_valid && isfinite(root->above.value));
}

// Returns whether the inner aims are met.
static bool set_value(Settings *settings, const Aim *aim, double at, Budget *budget, int depth) {
    settings->value[aim->setting].number = at;
    if (!aim->inner)
        return true;
    Root root = search(settings, aim->inner, budget, depth + 1);
    return is_met(&root, settings, aim->inner);
}

// A count of frames with a fraction, so that the search can aim at the middle of a frame. It is
// always nearer that frame than another.
static double measure(const Settings *settings, const Outcome *outcome, Metric metric) {
    if (outcome->ends && metric == METRIC_APEX)
        return outcome->apex_frame + 0.999 * (outcome->apex_time - outcome->apex_frame - 0.5);
    if (outcome->ends && metric == METRIC_AIRTIME && outcome->air_frames > 0)
        return outcome->air_frames + 0.999 * (outcome->air_time - outcome->air_frames + 0.5);
    return metric_of_flight(settings, outcome, metric);
}

static Sample evaluate(void *context, double at) {
    const Attempt *attempt = context;
    const Metric metric = attempt->aim->metric;
    Settings settings = attempt->settings;
    Budget *budget = attempt->budget;
    bool is_valid =
        budget->frames >= 0 && set_value(&settings, attempt->aim, at, budget, attempt->depth);
    if (budget->frames < 0)
        return (Sample){at, NAN, false};
    Outcome outcome = metric_flight(&settings, metric, budget->longest_flight);
    // Finding where to press at an apex takes a flight of its own.
    double work = outcome.last_frame * settings.value[SET_SUBSTEPS].number *
                  (settings.value[SET_AIR_AT].form == FORM_APEX ? 2 : 1);
    budget->frames += (budget->free_flights - 1.0) * work - FRAMES_PER_SAMPLE;
    budget->free_flights = 0;
    return (Sample){at, measure(&settings, &outcome, metric), is_valid};
}

// Exact for the plain jump, where the search then only has to confirm it; NAN if there is none.
static double closed_form(const Settings *settings, const Aim *aim) {
    Jump jump = settings_jump(settings);
    Plain plain = plain_of(&jump);
    double per_frame = scale_of_per_frame(settings, aim->setting);
    bool is_plain = !outcome_rise_complication(&jump);
    if (aim->setting == SET_RUN && aim->metric == METRIC_DISTANCE)
        return aim->target / metric_of(settings, METRIC_AIRTIME) * per_frame;
    if (aim->setting == SET_GRAVITY && aim->metric == METRIC_APEX && aim->inner &&
        aim->inner->metric == METRIC_HEIGHT) {
        double gravity = plain_gravity_for_apex(aim->inner->target, aim->target);
        if (is_plain)
            return gravity * per_frame;
        Outcome now = outcome_of_rise(&jump);
        return jump.gravity * gravity / plain_gravity_for_apex(now.height, now.apex_time - 0.5);
    }
    if (aim->setting == SET_GRAVITY && aim->metric == METRIC_AIRTIME && aim->inner) {
        Outcome now = outcome_of(&jump);
        return jump.gravity * aim->inner->target / now.height * pow(now.air_time / aim->target, 2);
    }
    if (aim->metric != METRIC_HEIGHT || !is_plain || metric_hits(plain_height(plain), aim->target))
        return NAN;
    if (aim->setting == SET_FORCE)
        return plain_force_for_height(plain, aim->target) * per_frame * jump.mass;
    return aim->setting == SET_GRAVITY ? plain_gravity_for_height(plain, aim->target) * per_frame
                                       : NAN;
}

// "Off" has no number to start from, and a grid counts subpixels, not multiples.
static void make_searchable(Settings *settings, SettingId id) {
    if (value_is_word(settings->value[id]))
        settings->value[id] = number_value(id == SET_HOLD ? metric_of(settings, METRIC_APEX) + 1
                                                          : scale_typical(settings, id));
    if (settings->source[id].unit > 0)
        settings->value[id] = scale_in_form(settings, id, settings->source[id].form);
    else if (settings->value[id].form == FORM_MULTIPLE && !settings_is_off(settings, SET_SUBPIXELS))
        settings->value[id] = scale_in_form(settings, id, FORM_NUMBER);
}

// Nested searches multiply their costs, so the deeper ones scan less.
static ScanLevel scan_level(const Attempt *attempt) {
    bool is_thorough = attempt->budget->is_thorough;
    if (attempt->depth > 0)
        return is_thorough ? SCAN_NEAR : SCAN_NONE;
    if (attempt->aim->inner)
        return is_thorough ? SCAN_FINE : SCAN_NEAR;
    return is_thorough ? SCAN_WIDE : SCAN_FINE;
}

static RootProblem state_problem(Attempt *attempt) {
    const Settings *settings = &attempt->settings;
    const Aim *aim = attempt->aim;
    const Setting *setting = setting_at(aim->setting);
    double guess = closed_form(settings, aim);
    bool counts_frames = metric_counts_frames(aim->metric);
    RootProblem problem = {
        .evaluate = evaluate,
        .context = attempt,
        .target = aim->target,
        // The middle of a frame if possible, and else anywhere in it.
        .tolerance = counts_frames ? 0.2 : 2e-14 * aim->target,
        .acceptable = counts_frames ? 0.5 : METRIC_TOLERANCE * aim->target,
        .start = isfinite(guess) && guess > 0 ? guess : settings->value[aim->setting].number,
        .typical = scale_typical(settings, aim->setting),
        .low = setting->above_zero ? SMALLEST_MAGNITUDE : 0,
        .high = settings_is_share(settings, aim->setting) ? 1
                : setting->largest > 0                    ? setting->largest
                : setting->quantity == QUANTITY_DURATION  ? FRAME_LIMIT
                                                          : LARGEST_MAGNITUDE,
        .grid = scale_grid(settings, aim->setting),
        .accepts_step = accepts_step(settings, aim),
        .scan = scan_level(attempt)};
    // Beyond this, a gravity that meets several targets no longer makes anything like a jump.
    if (aim->inner && aim->setting == SET_GRAVITY)
        problem.low = fmax(problem.low, problem.start / 1000);
    return problem;
}

// A distance grows by whole frames, and the search ends on the very edge of one. A float would
// tip that back, so this moves on to a short number that gives the same.
static bool is_on_step(Attempt *attempt, Sample step, double at) {
    Sample sample = evaluate(attempt, at);
    return sample.is_valid && metric_hits(sample.value, step.value);
}

// A step narrower than this share of the setting is within a float's error of its neighbours.
#define NARROWEST_STEP 1e-7

// The last value that is found to be on the step, going that way by at most a fifth.
static double edge_of_step(Attempt *attempt, Sample step, double direction) {
    enum { BISECTIONS = 3 };
    double inside = 0, outside = NARROWEST_STEP;
    while (outside < 0.2 && is_on_step(attempt, step, step.at * (1 + direction * outside))) {
        inside = outside;
        outside *= 8;
    }
    for (int i = 0; i < BISECTIONS && inside > 0; i++) {
        double middle = (inside + outside) / 2;
        *(is_on_step(attempt, step, step.at * (1 + direction * middle)) ? &inside : &outside) =
            middle;
    }
    return step.at * (1 + direction * inside);
}

// The search may end on the very edge of a step, which a game's floats would tip back. This moves
// to the shortest number in the middle half of the step.
static double middle_of_step(Attempt *attempt, const RootProblem *problem, Sample step) {
    double low = edge_of_step(attempt, step, -1), high = edge_of_step(attempt, step, 1);
    for (int direction = 1; direction >= -1 && low == high; direction -= 2) {
        Sample next = evaluate(attempt, step.at * (1 + direction * NARROWEST_STEP));
        if (next.is_valid && next.value > step.value && isfinite(next.value) &&
            is_on_step(attempt, next, next.at * (1 + direction * NARROWEST_STEP))) {
            step = next;
            low = edge_of_step(attempt, step, -1);
            high = edge_of_step(attempt, step, 1);
        }
    }
    for (int digits = 1; digits < DIGITS_DATA; digits++) {
        double at = round_to_digits((low + high) / 2, digits);
        if (fabs(at - (low + high) / 2) <= (high - low) / 4)
            return at >= problem->low && at <= problem->high && is_on_step(attempt, step, at)
                       ? at
                       : step.at;
    }
    return step.at;
}

// Prefers 6.5 to the 6.50000000000001 that the search may have stopped at.
static double without_noise(Attempt *attempt, const RootProblem *problem, double at) {
    double tidy = round_to_digits(at, 9);
    if (tidy == at || fabs(tidy - at) >= 1e-12 * at)
        return at;
    Sample sample = evaluate(attempt, tidy);
    return sample.is_valid && fabs(sample.value - problem->target) <= problem->tolerance ? tidy
                                                                                         : at;
}

// Leaves `settings` at the answer, or at the nearest miss.
static Root search(Settings *settings, const Aim *aim, Budget *budget, int depth) {
    make_searchable(settings, aim->setting);
    Attempt attempt = {*settings, aim, budget, depth};
    RootProblem problem = state_problem(&attempt);
    Root root = root_find(&problem);
    double at = root.best.at;
    if (is_met(&root, settings, aim)) {
        Sample answer = root.is_found ? root.best : root.above;
        bool has_room = is_staircase(settings, aim->metric) && aim->setting != SET_RUN &&
                        answer.at != settings->value[aim->setting].number;
        at = problem.grid > 0 ? answer.at
             : has_room       ? middle_of_step(&attempt, &problem, answer)
                              : without_noise(&attempt, &problem, answer.at);
    }
    // This repeats a sample that was paid for, so the outermost search does not let it run short.
    Budget repeat = {budget_for(EFFORT_FULL).frames, 0, budget->longest_flight,
                     budget->is_thorough};
    set_value(settings, aim, at, depth > 0 || isnan(root.best.value) ? budget : &repeat, depth);
    return root;
}

static Phrase obstacle(const Settings *nearest, const Aim *aim, const Root *root) {
    const Setting *setting = setting_at(aim->setting);
    Jump jump = settings_jump(nearest);
    double at = nearest->value[aim->setting].number;
    double grid = scale_grid(nearest, aim->setting);
    if (isinf(root->best.value) || (root->has_step && isinf(root->above.value)))
        return phrase("the flight would be past the limit of 1,000,000 frames");
    if (aim->metric == METRIC_APEX && model_has_window(jump.model) && aim->target <= jump.window)
        return phrase("the jump rises for all of hold-time");
    if (metric_flight(nearest, aim->metric, FRAME_LIMIT).capped && aim->metric != METRIC_MIN_HEIGHT)
        return phrase("the speed cap of %s limits it", jump.engine->name);
    if (root->is_flat)
        return phrase("%s does not change it in this jump", setting->name);
    if (root->has_step && grid > 0)
        return phrase("no %s on the grid gives it", setting->name);
    if (root->has_step && !metric_counts_frames(aim->metric))
        return phrase("it jumps from %s to %s as %s changes", format_number(root->below.value).text,
                      format_number(root->above.value).text, setting->name);
    if (at <= fmax(SMALLEST_MAGNITUDE, grid))
        return phrase("%s can go no lower", setting->name);
    if (at >= LARGEST_MAGNITUDE || (setting->at_most_one && at == 1))
        return phrase("%s can go no higher", setting->name);
    return phrase("%s takes it no further", setting->name);
}

static bool fail_out_of_reach(Settings *settings, const Aim *aim, const Root *root, Error *error) {
    Phrase reached = format_number(metric_of(settings, aim->metric));
    if (isnan(root->best.value))
        return FAIL(error, STATUS_NO_ANSWER,
                    "%s %s was not found in the time that a search is given",
                    metric_name(aim->metric), format_number(aim->target).text);
    if (aim->inner && !root->best.is_valid) {
        // The inner aim's own failure says more, if it fails by itself too.
        Budget brief = budget_for(EFFORT_LIVE);
        return aim_within_budget(settings, aim->inner, &brief, error) &&
               FAIL(error, STATUS_NO_ANSWER, "%s %s is out of reach at this %s; the nearest is %s",
                    metric_name(aim->metric), format_number(aim->target).text,
                    metric_name(aim->inner->metric),
                    format_number(metric_of(settings, aim->metric)).text);
    }
    // One value says little where two settings moved.
    Phrase with = phrase(", with %s %s", setting_at(aim->setting)->name,
                         format_value(aim->setting, settings->value[aim->setting]).text);
    return FAIL(error, STATUS_NO_ANSWER, "%s %s is out of reach: %s; the nearest is %s%s",
                metric_name(aim->metric), format_number(aim->target).text,
                obstacle(settings, aim, root).text, reached.text, aim->inner ? "" : with.text);
}

bool aim_within_budget(Settings *settings, const Aim *aim, Budget *budget, Error *error) {
    Root root = search(settings, aim, budget, 0);
    scale_steady_duration(settings, aim->setting);
    for (const Aim *each = aim; each; each = each->inner) {
        settings->chosen |= setting_bit(each->setting);
        settings->given &= ~setting_bit(each->setting);
    }
    bool is_hit = is_met(&root, settings, aim) && (!metric_counts_frames(aim->metric) ||
                                                   metric_of(settings, aim->metric) == aim->target);
    return is_hit || fail_out_of_reach(settings, aim, &root, error);
}

bool aim_setting(Settings *settings, const Aim *aim, Effort effort, Error *error) {
    Budget budget = budget_for(effort);
    return aim_within_budget(settings, aim, &budget, error);
}
