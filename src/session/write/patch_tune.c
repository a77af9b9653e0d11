#include "session/write/patch_tune.h"

#include "design/root.h"
#include "design/study.h"
#include "game/write/patch/lines.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/scale.h"

#include <math.h>

// Relative to a target: how far under and over it a figure of the patched game may be.
static const double UNDER_TOLERANCE = 1e-6, OVER_TOLERANCE = 1e-4;

// Where the game moves in steps, the one above a target may be this share of the height over it.
static const double MAX_STEP = 0.1;

// The share of the height that letting go may gain over holding on.
static const double MAX_GAIN_BY_RELEASE = 0.01;

// The share of the height by which the lines may add to its change at a low frame rate.
static const double MAX_ADDED_RATE_EFFECT = 0.05;

enum { MAX_READINGS = 40 }; // in one search

typedef struct {
    const PatchPlan *plan;
    PointKind kind;
    Settings settings; // that the lines are written from
    Patch *patch;      // as last tried

    // The search under way.
    SettingId setting;
    Metric metric;
    int readings_left;
} Tuner;

static bool copy_drafts(const Drafts *from, Drafts *to, Error *error) {
    for (int i = 0; i < from->count; i++) {
        const Draft *draft = &from->items[i];
        int index;
        if (!drafts_open(to, draft->path, SCENES_LIMIT_MEBIBYTES, &index, error))
            return false;
        for (int k = 0; k < draft->replacements.count; k++)
            draft_replace(&to->items[index], draft->replacements.items[k].span,
                          draft->replacements.items[k].text);
    }
    return true;
}

static double rate_effect(const Reading *reading) {
    return fabs(reading->slow_height / reading->figures.of[METRIC_HEIGHT] - 1);
}

// NULL for none.
static Symbol doubt_of(const Reading *patched, const Reading *before) {
    const Doubt *doubt = doubts_find(&patched->doubts, PATCHED_FIGURES);
    if (doubt)
        return symbol_from(doubt->text);
    if (!(patched->slow_height > 0) ||
        rate_effect(patched) <= rate_effect(before) + MAX_ADDED_RATE_EFFECT)
        return NULL;
    return symbol_printf("with the patch the height depends on the frame rate, and is %s at 30 "
                         "Hz; the cut model is steadier",
                         format_digits(patched->slow_height, 4).text);
}

// False if the patched game has no jump that its button starts.
static bool try_lines(const Tuner *tuner) {
    const PatchPlan *plan = tuner->plan;
    const ModelLines lines =
        model_lines_of(&plan->sites, &tuner->settings, &plan->numbers.result.judged);
    Patch *patch = tuner->patch;
    ReadingOptions options = project_reading_options(plan->project);
    Reading reading = {0};
    Error unused;
    drafts_free(&patch->drafts);
    options.drafts = &patch->drafts;
    const bool is_read = copy_drafts(&plan->numbers.edits.drafts, &patch->drafts, &unused) &&
                         model_lines_insert(&lines, tuner->kind, &patch->drafts, &unused) &&
                         reading_make(plan->project->game_path, options, &reading, &unused);
    Outcome outcome;
    const bool has_jump =
        is_read && reading.is_by_button && study_outcome(&reading.settings, &outcome, &unused);
    patch->doubt = doubt_of(&reading, &plan->project->reading);
    patch->figures = has_jump ? reading.figures : figures_unknown();
    reading_free(&reading);
    return has_jump;
}

static Sample sample_game(void *context, double at) {
    Tuner *tuner = context;
    tuner->settings.value[tuner->setting].number = at;
    if (tuner->readings_left-- <= 0 || !try_lines(tuner))
        return (Sample){at, NAN, false};
    return (Sample){at, tuner->patch->figures.of[tuner->metric], true};
}

// `allowance` is how much further over the target it may be.
static bool reaches(const Tuner *tuner, Metric metric, double allowance) {
    const double target = tuner->plan->targets.of[metric];
    const double figure = tuner->patch->figures.of[metric];
    return figure >= target * (1 - UNDER_TOLERANCE) &&
           figure <= target * (1 + OVER_TOLERANCE) + allowance;
}

// Corrects the setting, if the patch as last tried misses the metric's target.
static bool correct(Tuner *tuner, SettingId setting, Metric metric) {
    const Figures *targets = &tuner->plan->targets;
    const double typical = scale_typical(&tuner->settings, setting);
    const double start = tuner->settings.value[setting].number;
    const RootProblem problem = {
        .evaluate = sample_game,
        .context = tuner,
        .target = targets->of[metric] * (1 + OVER_TOLERANCE / 2),
        .tolerance = targets->of[metric] * OVER_TOLERANCE / 2,
        .start = start,
        .typical = typical,
        .high = settings_is_fraction(&tuner->settings, setting) ? 1 : LARGEST_MAGNITUDE,
        .grid = pow(10, floor(log10(start > 0 ? start : typical)) + 1 - MODEL_LINES_DIGITS),
        .accepts_step = true};
    if (reaches(tuner, metric, 0))
        return true;
    tuner->setting = setting;
    tuner->metric = metric;
    tuner->readings_left = MAX_READINGS;
    const Root root = root_find(&problem);
    if (!root.is_found && !root.has_step)
        return false;
    tuner->readings_left = MAX_READINGS;
    tuner->settings.value[setting].number =
        root.is_found ? root.best.at : root_middle_of_step(&problem, root.above);
    return try_lines(tuner) && reaches(tuner, metric, MAX_STEP * targets->of[METRIC_HEIGHT]);
}

static SettingId setting_for_tap(const Settings *settings) {
    if (!settings_model(settings)->cuts)
        return SET_RELEASE_GRAVITY;
    return settings_amount(settings, SET_CUT_SCALE) > 0 ? SET_CUT_SCALE : SET_CUT_SPEED;
}

// The height comes first, since the setting for the tap does not change it.
static bool try_point(const PatchPlan *plan, PointKind kind, Patch *patch) {
    Tuner tuner = {plan, kind, plan->wanted, .patch = patch};
    if (!try_lines(&tuner))
        return false;
    // Without a window the lines must leave a held jump as it is.
    const bool has_height = model_has_window(settings_model(&plan->wanted))
                                ? correct(&tuner, SET_FORCE, METRIC_HEIGHT)
                                : reaches(&tuner, METRIC_HEIGHT, 0);
    const double height = patch->figures.of[METRIC_HEIGHT];
    if (!has_height || !correct(&tuner, setting_for_tap(&plan->wanted), METRIC_MIN_HEIGHT))
        return false;
    return metric_hits(patch->figures.of[METRIC_HEIGHT], height) &&
           metric_gain_by_release(&tuner.settings) <= MAX_GAIN_BY_RELEASE;
}

void patch_tune(const PatchPlan *plan, Patch *patch) {
    const Jump jump = settings_jump(&plan->wanted);
    const PointKind best = model_lines_best_point(&jump);
    const char *obstacle =
        "they count time, and no code was found that runs once in each physics step";
    for (int i = 0; i < POINT_COUNT; i++) {
        const PointKind kind = (PointKind)(((int)best + i) % POINT_COUNT);
        const PatchPoint *point = &plan->sites.steps[kind];
        if (!point->path || (!point->is_per_step && model_lines_count_time(&jump)))
            continue;
        if (try_point(plan, kind, patch))
            return;
        obstacle = "wherever they were tried, the game was not read to give this jump";
    }
    patch->obstacle = symbol_from(obstacle);
    patch->doubt = NULL;
}
