#include "design/aim.h"

#include "design/search.h"
#include "design/study.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/scale.h"
#include "settings/spell.h"

#include <math.h>

#define HIT_TOLERANCE 2e-10

// Effort is counted in frames flown, so that an answer never depends on the machine's speed.
enum { FRAMES_PER_PROBE = 100, LIVE_FRAMES = 120000, LIVE_FLIGHTS = 50, FULL_FRAMES = 60000000 };

// One search inside another multiplies their costs, so each then looks less closely.
enum { COMB_TEETH = 96, OUTER_COMB_TEETH = 16, INNER_COMB_TEETH = 6 };

typedef struct {
    double frames;
    int first_flights; // added, as long as the first one flown
} Budget;

typedef struct {
    Settings settings;
    const Aim *aim;
    Budget *budget;
} Trial;

const char *metric_name(Metric metric) {
    static const char *const NAMES[METRIC_COUNT] = {"height", "apex", "min-height", "distance",
                                                    "airtime"};
    return NAMES[metric];
}

bool metric_hits(double reached, double target) {
    return fabs(reached - target) <= HIT_TOLERANCE * fabs(target);
}

static Outcome fly(const Settings *settings, Metric metric) {
    Jump jump = settings_jump(settings);
    if (metric == METRIC_MIN_HEIGHT)
        jump.hold = TAP_HOLD;
    return metric == METRIC_DISTANCE || metric == METRIC_AIRTIME ? outcome_of(&jump)
                                                                 : outcome_of_rise(&jump);
}

static double read_metric(const Settings *settings, const Outcome *outcome, Metric metric) {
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
    Outcome outcome = fly(settings, metric);
    return read_metric(settings, &outcome, metric);
}

static bool counts_frames(Metric metric) {
    return metric == METRIC_APEX || metric == METRIC_AIRTIME;
}

static Finding pursue(Settings *settings, const Aim *aim, Budget *budget, int comb_teeth);

static bool is_met(const Finding *finding, const Settings *settings, const Aim *aim) {
    bool on_grid = scale_grid(settings, aim->setting) > 0 || aim->metric == METRIC_DISTANCE;
    return finding->hit || (on_grid && !counts_frames(aim->metric) && finding->stepped &&
                            isfinite(finding->over.reached));
}

static bool try_value(Settings *settings, const Aim *aim, double at, Budget *budget) {
    settings->value[aim->setting].number = at;
    if (!aim->keeping)
        return true;
    Finding kept = pursue(settings, aim->keeping, budget, INNER_COMB_TEETH);
    return is_met(&kept, settings, aim->keeping);
}

static double measure(void *context, double at) {
    const Trial *trial = context;
    Settings settings = trial->settings;
    if (trial->budget->frames < 0 || !try_value(&settings, trial->aim, at, trial->budget))
        return NAN;
    Outcome outcome = fly(&settings, trial->aim->metric);
    Budget *budget = trial->budget;
    *budget = (Budget){
        budget->frames + (budget->first_flights - 1.0) * outcome.last_frame - FRAMES_PER_PROBE, 0};
    // Between frames, so that the search can aim at the middle of the frame it wants.
    if (trial->aim->metric == METRIC_APEX && outcome.ends)
        return outcome.apex_time - 0.5;
    return read_metric(&settings, &outcome, trial->aim->metric);
}

// Exact for the plain jump, where the search then only has to confirm it; NAN if there is none.
static double closed_form(const Settings *settings, const Aim *aim) {
    Jump jump = settings_jump(settings);
    Plain plain = plain_of(&jump);
    double per_frame = scale_of_per_frame(settings, aim->setting);
    bool is_plain = !outcome_rise_complication(&jump);
    if (aim->setting == SET_RUN && aim->metric == METRIC_DISTANCE)
        return aim->target / metric_of(settings, METRIC_AIRTIME) * per_frame;
    if (aim->setting == SET_GRAVITY && aim->metric == METRIC_APEX && aim->keeping) {
        double gravity = plain_gravity_for_apex(aim->keeping->target, aim->target);
        if (is_plain)
            return gravity * per_frame;
        Outcome now = outcome_of_rise(&jump);
        return jump.gravity * gravity / plain_gravity_for_apex(now.height, now.apex_time - 0.5);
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
    if (settings_is_off(settings, id))
        settings->value[id] = number_value(id == SET_HOLD ? metric_of(settings, METRIC_APEX) + 1
                                                          : scale_typical(settings, id));
    if (settings->source[id].unit > 0)
        settings->value[id] = scale_in_form(settings, id, settings->source[id].form);
    else if (settings->value[id].form == FORM_MULTIPLE && !settings_is_off(settings, SET_SUBPIXELS))
        settings->value[id] = scale_in_form(settings, id, FORM_NUMBER);
}

static Search plan_search(Trial *trial, int comb_teeth) {
    const Settings *settings = &trial->settings;
    const Aim *aim = trial->aim;
    const Setting *setting = setting_at(aim->setting);
    double guess = closed_form(settings, aim);
    bool is_share = settings_is_share(settings, aim->setting);
    return (Search){.measure = measure,
                    .context = trial,
                    .target = aim->target,
                    .tolerance = counts_frames(aim->metric) ? 0.2 : 2e-14 * aim->target,
                    .enough = counts_frames(aim->metric) ? 0.5 : HIT_TOLERANCE * aim->target,
                    .start =
                        isfinite(guess) && guess > 0 ? guess : settings->value[aim->setting].number,
                    .typical = scale_typical(settings, aim->setting),
                    .low = setting->above_zero ? SMALLEST_MAGNITUDE : 0,
                    .high = is_share                                 ? 1
                            : setting->quantity == QUANTITY_DURATION ? FRAME_LIMIT
                                                                     : LARGEST_MAGNITUDE,
                    .grid = scale_grid(settings, aim->setting),
                    .comb_teeth = comb_teeth};
}

// A distance grows by whole frames, and the search ends on the very edge of one. A float would
// tip that back, so this moves on to a short number that gives the same.
static double off_the_edge(Trial *trial, const Finding *finding) {
    double direction = finding->over.at > finding->under.at ? 1 : -1;
    for (int digits = 2; digits <= DIGITS_SHOWN; digits++) {
        double at =
            round_to_digits(finding->over.at * (1 + direction * pow(10, 1 - digits)), digits + 1);
        if (measure(trial, at) == finding->over.reached)
            return at;
    }
    return finding->over.at;
}

static Finding pursue(Settings *settings, const Aim *aim, Budget *budget, int comb_teeth) {
    make_searchable(settings, aim->setting);
    Trial trial = {*settings, aim, budget};
    Search search = plan_search(&trial, comb_teeth);
    search.rakes = comb_teeth == COMB_TEETH && budget->first_flights == 0;
    Finding finding = search_run(&search);
    double at = finding.best.at;
    if (!finding.hit && is_met(&finding, settings, aim))
        at = search.grid == 0 ? off_the_edge(&trial, &finding) : finding.over.at;

    // Prefer 6.5 to the 6.50000000000001 that the search may have stopped at.
    double tidy = round_to_digits(at, 9);
    if (finding.hit && search.grid == 0 && tidy != at && fabs(tidy - at) < 1e-12 * at &&
        fabs(measure(&trial, tidy) - aim->target) <= search.tolerance)
        at = tidy;

    // This repeats a probe that was paid for, so it must not run short.
    Budget allowance = {FULL_FRAMES, 0};
    try_value(settings, aim, at, isnan(finding.best.reached) ? budget : &allowance);
    return finding;
}

static Phrase obstacle(const Settings *nearest, const Aim *aim, const Finding *finding) {
    const Setting *setting = setting_at(aim->setting);
    Jump jump = settings_jump(nearest);
    double at = nearest->value[aim->setting].number;
    double grid = scale_grid(nearest, aim->setting);
    if (isinf(finding->best.reached) || (finding->stepped && isinf(finding->over.reached)))
        return phrase("the flight would be past the limit of 1,000,000 frames");
    if (aim->metric == METRIC_APEX && model_has_window(jump.model) && aim->target <= jump.window)
        return phrase("the jump rises for all of hold-time");
    if (fly(nearest, aim->metric).capped && aim->metric != METRIC_MIN_HEIGHT)
        return phrase("the speed cap of %s limits it", jump.engine->name);
    if (finding->flat)
        return phrase("%s does not change it in this jump", setting->name);
    if (finding->stepped && grid > 0)
        return phrase("no %s on the grid gives it", setting->name);
    if (finding->stepped && !counts_frames(aim->metric))
        return phrase("it jumps from %s to %s as %s changes", show(finding->under.reached).text,
                      show(finding->over.reached).text, setting->name);
    if (at <= fmax(SMALLEST_MAGNITUDE, grid))
        return phrase("%s can go no lower", setting->name);
    if (at >= LARGEST_MAGNITUDE || (setting->at_most_one && at == 1))
        return phrase("%s can go no higher", setting->name);

    return phrase("%s takes it no further", setting->name);
}

bool aim_setting(Settings *settings, const Aim *aim, Effort effort, Error *error) {
    Budget budget =
        effort == EFFORT_LIVE ? (Budget){LIVE_FRAMES, LIVE_FLIGHTS} : (Budget){FULL_FRAMES, 0};
    Finding finding = pursue(settings, aim, &budget, aim->keeping ? OUTER_COMB_TEETH : COMB_TEETH);
    scale_steady_duration(settings, aim->setting);
    settings->chosen |= setting_bit(aim->setting);
    settings->given &= ~setting_bit(aim->setting);
    if (aim->keeping)
        settings->given &= ~setting_bit(aim->keeping->setting);

    if (is_met(&finding, settings, aim) &&
        (!counts_frames(aim->metric) || metric_of(settings, aim->metric) == aim->target))
        return true;
    double reached = metric_of(settings, aim->metric);
    if (isnan(finding.best.reached) && aim->keeping)
        return aim_setting(settings, aim->keeping, effort, error) &&
               FAIL(error, STATUS_NO_ANSWER, "%s %s is out of reach at this %s; the nearest is %s",
                    metric_name(aim->metric), show(aim->target).text,
                    metric_name(aim->keeping->metric), show(metric_of(settings, aim->metric)).text);
    // One value says little where two settings moved.
    Phrase with = phrase(", with %s %s", setting_at(aim->setting)->name,
                         spell_short(aim->setting, settings->value[aim->setting]).text);
    return FAIL(error, STATUS_NO_ANSWER, "%s %s is out of reach: %s; the nearest is %s%s",
                metric_name(aim->metric), show(aim->target).text,
                obstacle(settings, aim, &finding).text, show(reached).text,
                aim->keeping ? "" : with.text);
}
