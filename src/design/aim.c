#include "design/aim.h"

#include "design/root.h"
#include "physics/engine.h"
#include "physics/plain.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/scale.h"
#include "settings/value_format.h"

#include <math.h>

// A sample costs about as much as this many frames, before any are simulated.
enum { FRAMES_PER_SAMPLE = 20 };

// Budgets in frames: about 3 ms and half a second. A live search may also simulate its first flight
// this many times, so that a long jump can still be solved.
enum { LIVE_FRAMES = 120000, FULL_FRAMES = 10000000, LIVE_BONUS_FLIGHTS = 50 };

// Just under 1, so that an interpolated frame count is never halfway between two frames.
#define FRAME_FRACTION_SCALE 0.999

// In frames. A search stops this near the middle of the frame, but accepts anywhere in it.
#define FRAME_TOLERANCE 0.2
#define FRAME_ACCEPTABLE 0.5

// For a height or distance, relative to the target: about what 15 digits of a setting can resolve.
#define LENGTH_TOLERANCE 2e-14

// With several targets, gravity stays above its start divided by this. A lower one may meet them,
// but makes nothing like a jump.
#define MAX_GRAVITY_DIVISOR 1000

// Relative. An answer this near a number of nine digits differs from it only by rounding noise.
#define NOISE_TOLERANCE 1e-12

typedef struct {
    Settings settings;
    const Aim *aim;
    Budget *budget;
    int depth; // nesting depth; 0 for the outermost aim
    // The latest sample whose inner aims were met. A search often ends on it.
    Settings latest;
    bool has_latest;
} AimContext;

Budget budget_for(Effort effort) {
    return effort == EFFORT_LIVE ? (Budget){LIVE_FRAMES, LIVE_BONUS_FLIGHTS, FRAME_LIMIT, false}
                                 : (Budget){FULL_FRAMES, 0, FRAME_LIMIT, true};
}

static Root search(Settings *settings, const Aim *aim, Budget *budget, int depth);

// Whether the metric is piecewise constant as a setting changes.
static bool is_step_function(const Settings *settings, Metric metric) {
    const Jump jump = settings_jump(settings);
    return metric == METRIC_DISTANCE || (jump_rounds(&jump) && !metric_counts_frames(metric));
}

// Whether to accept the next value above the target. With a step function or a grid, the target may
// fall between two steps.
static bool accepts_step(const Settings *settings, const Aim *aim) {
    return !metric_counts_frames(aim->metric) &&
           (scale_grid(settings, aim->setting) > 0 || is_step_function(settings, aim->metric));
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

// The metric as the search sees it. A frame count gets a fraction, so that the search can aim at
// the middle of a frame; it still rounds to the true count.
static double measure(const Settings *settings, const Outcome *outcome, Metric metric) {
    if (outcome->ends && metric == METRIC_APEX)
        return outcome->apex_frame +
               FRAME_FRACTION_SCALE * (outcome->apex_time - outcome->apex_frame - 0.5);
    if (outcome->ends && metric == METRIC_AIRTIME && outcome->air_frames > 0)
        return outcome->air_frames +
               FRAME_FRACTION_SCALE * (outcome->air_time - outcome->air_frames + 0.5);
    return metric_of_outcome(settings, outcome, metric);
}

static Sample evaluate(void *context, double at) {
    AimContext *attempt = context;
    const Metric metric = attempt->aim->metric;
    Settings settings = attempt->settings;
    Budget *budget = attempt->budget;
    bool is_valid =
        budget->frames >= 0 && set_value(&settings, attempt->aim, at, budget, attempt->depth);
    if (budget->frames < 0)
        return (Sample){at, NAN, false};
    if (is_valid && attempt->aim->inner) {
        attempt->latest = settings;
        attempt->has_latest = true;
    }
    Outcome outcome = metric_simulate(&settings, metric, budget->max_flight_frames);
    // With air-at apex, finding the apex costs a second flight.
    double work = outcome.last_frame * settings.value[SET_SUBSTEPS].number *
                  (settings.value[SET_AIR_AT].form == FORM_APEX ? 2 : 1);
    budget->frames += (budget->bonus_flights - 1.0) * work - FRAMES_PER_SAMPLE;
    budget->bonus_flights = 0;
    return (Sample){at, measure(&settings, &outcome, metric), is_valid};
}

// A starting guess, or NAN for none. It is exact for the plain jump, so the search only confirms
// it.
static double initial_guess(const Settings *settings, const Aim *aim) {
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

// Converts the value to a form that can be searched: a word becomes a number, a linked setting
// takes the form of its constant, and a multiple becomes a plain number if there are subpixels.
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
static ScanLevel scan_level(const AimContext *attempt) {
    bool is_thorough = attempt->budget->is_thorough;
    if (attempt->depth > 0)
        return is_thorough ? SCAN_NEAR : SCAN_NONE;
    if (attempt->aim->inner)
        return is_thorough ? SCAN_FINE : SCAN_NEAR;
    return is_thorough ? SCAN_WIDE : SCAN_FINE;
}

static RootProblem make_root_problem(AimContext *attempt) {
    const Settings *settings = &attempt->settings;
    const Aim *aim = attempt->aim;
    const Setting *setting = setting_at(aim->setting);
    double guess = initial_guess(settings, aim);
    bool counts_frames = metric_counts_frames(aim->metric);
    RootProblem problem = {
        .evaluate = evaluate,
        .context = attempt,
        .target = aim->target,
        .tolerance = counts_frames ? FRAME_TOLERANCE : LENGTH_TOLERANCE * aim->target,
        .acceptable = counts_frames ? FRAME_ACCEPTABLE : METRIC_TOLERANCE * aim->target,
        .start = isfinite(guess) && guess > 0 ? guess : settings->value[aim->setting].number,
        .typical = scale_typical(settings, aim->setting),
        .low = setting->above_zero ? SMALLEST_MAGNITUDE : 0,
        .high = settings_is_fraction(settings, aim->setting) ? 1
                : setting->largest > 0                       ? setting->largest
                : setting->quantity == QUANTITY_DURATION     ? FRAME_LIMIT
                                                             : LARGEST_MAGNITUDE,
        .grid = scale_grid(settings, aim->setting),
        .accepts_step = accepts_step(settings, aim),
        .scan = scan_level(attempt)};
    if (aim->inner && aim->setting == SET_GRAVITY)
        problem.low = fmax(problem.low, problem.start / MAX_GRAVITY_DIVISOR);
    return problem;
}

// Prefers 6.5 to the 6.50000000000001 that the search may have stopped at.
static double without_noise(AimContext *attempt, const RootProblem *problem, double at) {
    double rounded = round_to_digits(at, 9);
    if (rounded == at || fabs(rounded - at) >= NOISE_TOLERANCE * at)
        return at;
    Sample sample = evaluate(attempt, rounded);
    return sample.is_valid && fabs(sample.value - problem->target) <= problem->tolerance ? rounded
                                                                                         : at;
}

// Leaves `settings` at the answer, or at the nearest miss.
static Root search(Settings *settings, const Aim *aim, Budget *budget, int depth) {
    make_searchable(settings, aim->setting);
    AimContext attempt = {.settings = *settings, .aim = aim, .budget = budget, .depth = depth};
    RootProblem problem = make_root_problem(&attempt);
    Root root = root_find(&problem);
    double at = root.best.at;
    if (is_met(&root, settings, aim)) {
        Sample answer = root.is_found ? root.best : root.above;
        bool may_centre = is_step_function(settings, aim->metric) && aim->setting != SET_RUN &&
                          answer.at != settings->value[aim->setting].number;
        at = problem.grid > 0 ? answer.at
             : may_centre     ? root_middle_of_step(&problem, answer)
                              : without_noise(&attempt, &problem, answer.at);
    }
    if (attempt.has_latest && attempt.latest.value[aim->setting].number == at) {
        *settings = attempt.latest;
        return root;
    }
    // This repeats an earlier sample, so the outermost search gives it a fresh budget.
    Budget repeat = {budget_for(EFFORT_FULL).frames, 0, budget->max_flight_frames,
                     budget->is_thorough};
    set_value(settings, aim, at, depth > 0 || isnan(root.best.value) ? budget : &repeat, depth);
    return root;
}

static Phrase failure_reason(const Settings *nearest, const Aim *aim, const Root *root) {
    const Setting *setting = setting_at(aim->setting);
    Jump jump = settings_jump(nearest);
    double at = nearest->value[aim->setting].number;
    double grid = scale_grid(nearest, aim->setting);
    if (isinf(root->best.value) || (root->has_step && isinf(root->above.value)))
        return phrase("the flight would be past the limit of 1,000,000 frames");
    if (aim->metric == METRIC_APEX && model_has_window(jump.model) && aim->target <= jump.window)
        return phrase("the jump rises for all of hold-time");
    if (metric_simulate(nearest, aim->metric, FRAME_LIMIT).capped &&
        aim->metric != METRIC_MIN_HEIGHT)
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
        return FAIL(error, STATUS_NO_ANSWER, "%s %s was not found within the search limit",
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
    // The value is shown only when a single setting was changed.
    Phrase with = phrase(", with %s %s", setting_at(aim->setting)->name,
                         format_value(aim->setting, settings->value[aim->setting]).text);
    return FAIL(error, STATUS_NO_ANSWER, "%s %s is out of reach: %s; the nearest is %s%s",
                metric_name(aim->metric), format_number(aim->target).text,
                failure_reason(settings, aim, root).text, reached.text,
                aim->inner ? "" : with.text);
}

bool aim_within_budget(Settings *settings, const Aim *aim, Budget *budget, Error *error) {
    Root root = search(settings, aim, budget, 0);
    scale_shorten_duration(settings, aim->setting);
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
