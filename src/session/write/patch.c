#include "session/write/patch.h"

#include "design/change.h"
#include "game/write/patch/lines.h"
#include "session/write/preview.h"

#include <math.h>

// Relative: how far a figure of the patched game may be from the one that was asked.
static const double HEIGHT_TOLERANCE = 2e-4, TAP_TOLERANCE = 1e-3;

// Relative. The lines have six digits, so the height is aimed this far over.
static const double HEIGHT_MARGIN = 2e-5;

static const MetricSet PATCHED_FIGURES = 1U << METRIC_HEIGHT | 1U << METRIC_MIN_HEIGHT;

static const SettingId OF_BUTTON[] = {SET_MODEL,     SET_HOLD_TIME, SET_CUT_SPEED,
                                      SET_CUT_SCALE, SET_CUT_ABOVE, SET_RELEASE_GRAVITY,
                                      SET_AIR_FORCE};

typedef struct {
    const Project *project;
    Settings wanted;
    Figures targets;
    Write numbers; // the changes to the game's own numbers, for the jump while it is still fixed
    PatchSites sites;
} Patcher;

static bool is_fixed(const Settings *settings) {
    return settings_model(settings) == model_at(MODEL_IMPULSE) &&
           settings_amount(settings, SET_RELEASE_GRAVITY) == settings_amount(settings, SET_GRAVITY);
}

bool patch_is_needed(const Project *project, const Settings *settings) {
    const Reading *reading = &project->reading;
    if (!project->has_jump || project->subject || links_any(&project->links))
        return false;
    const bool has_tap = reading->figures.of[METRIC_MIN_HEIGHT] <
                         reading->figures.of[METRIC_HEIGHT] * (1 - TAP_TOLERANCE);
    return !has_tap && is_fixed(&reading->settings) && !is_fixed(settings);
}

static bool prepare_numbers(Patcher *patcher, const WriteRequest *asked, Error *error) {
    const Project *project = patcher->project;
    const Settings *own = &project->reading.settings;
    WriteRequest request = *asked;
    request.aim_count = 0;
    request.is_short = true;
    for (int i = 0; i < COUNT_OF(OF_BUTTON); i++)
        request.settings.value[OF_BUTTON[i]] = own->value[OF_BUTTON[i]];
    request.settings.value[SET_HOLD] = own->value[SET_HOLD];
    request.settings.value[SET_FORCE] = own->value[SET_FORCE];
    const Aim height = {SET_FORCE, METRIC_HEIGHT, patcher->targets.of[METRIC_HEIGHT], NULL};
    if (!model_has_window(settings_model(&asked->settings)))
        request.settings.value[SET_FORCE] = asked->settings.value[SET_FORCE];
    else if (!metric_hits(metric_of(&request.settings, METRIC_HEIGHT), height.target) &&
             !aim_setting(&request.settings, &height, EFFORT_FULL, error))
        return false;
    write_request_keep_height(&request, &project->reading, own);
    return write_prepare(project, &request, &patcher->numbers, error);
}

static ModelLines lines_of(const Patcher *patcher, const Settings *settings) {
    const Jump fixed = settings_jump(&patcher->numbers.result.judged);
    ModelLines lines = {&patcher->sites, settings_jump(settings), jump_launch_speed(&fixed)};
    return lines;
}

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

// False if the patched game has no jump, or a doubt that it did not have.
static bool try_lines(const Patcher *patcher, const Settings *settings, PointKind kind,
                      Patch *patch) {
    const Project *project = patcher->project;
    const ModelLines lines = lines_of(patcher, settings);
    ReadingOptions options = project_reading_options(project);
    Reading reading = {0};
    Error unused;
    drafts_free(&patch->drafts);
    options.drafts = &patch->drafts;
    bool ok = copy_drafts(&patcher->numbers.edits.drafts, &patch->drafts, &unused) &&
              model_lines_insert(&lines, kind, &patch->drafts, &unused) &&
              reading_make(project->game_path, options, &reading, &unused);
    patch->figures = reading.figures;
    ok = ok && reading.is_by_button &&
         (patch->doubt || !doubts_find(&reading.doubts, PATCHED_FIGURES));
    reading_free(&reading);
    return ok;
}

static bool reaches_targets(const Patcher *patcher, const Figures *figures) {
    const double *wanted = patcher->targets.of;
    const double over = figures->of[METRIC_HEIGHT] / wanted[METRIC_HEIGHT] - 1;
    return over > -1e-6 && over <= HEIGHT_TOLERANCE &&
           fabs(figures->of[METRIC_MIN_HEIGHT] / wanted[METRIC_MIN_HEIGHT] - 1) <= TAP_TOLERANCE;
}

static SettingId setting_for_tap(const Settings *settings) {
    if (!settings_model(settings)->cuts)
        return SET_RELEASE_GRAVITY;
    return settings_amount(settings, SET_CUT_SCALE) > 0 ? SET_CUT_SCALE : SET_CUT_SPEED;
}

// Aims the settings further by as much as the patched game fell short.
static bool correct_settings(const Patcher *patcher, const Figures *reached, Settings *settings) {
    const double *wanted = patcher->targets.of;
    const double tap = metric_of(settings, METRIC_MIN_HEIGHT) + wanted[METRIC_MIN_HEIGHT] -
                       reached->of[METRIC_MIN_HEIGHT];
    const double height = metric_of(settings, METRIC_HEIGHT) * wanted[METRIC_HEIGHT] *
                          (1 + HEIGHT_MARGIN) / reached->of[METRIC_HEIGHT];
    Error unused;
    if (!(tap > 0))
        return false;
    if (model_has_window(settings_model(settings)) &&
        !aim_setting(settings, &(Aim){SET_FORCE, METRIC_HEIGHT, height, NULL}, EFFORT_FULL,
                     &unused))
        return false;
    if (fabs(metric_of(settings, METRIC_MIN_HEIGHT) / tap - 1) < TAP_TOLERANCE / 2)
        return true;
    return aim_setting(settings, &(Aim){setting_for_tap(settings), METRIC_MIN_HEIGHT, tap, NULL},
                       EFFORT_FULL, &unused);
}

static bool try_point(const Patcher *patcher, PointKind kind, Patch *patch) {
    enum { MAX_READINGS = 8 };
    const PatchPoint *point = &patcher->sites.steps[kind];
    Settings settings = patcher->wanted;
    const Jump jump = settings_jump(&settings);
    if (!point->path || (!point->is_per_step && model_lines_count_time(&jump)))
        return false;
    for (int i = 0; i < MAX_READINGS && try_lines(patcher, &settings, kind, patch); i++) {
        if (reaches_targets(patcher, &patch->figures))
            return true;
        if (!correct_settings(patcher, &patch->figures, &settings))
            break;
    }
    return false;
}

static bool try_points(const Patcher *patcher, Patch *patch) {
    const Jump jump = settings_jump(&patcher->wanted);
    const PointKind best = model_lines_best_point(&jump);
    if (try_point(patcher, best, patch))
        return true;
    for (PointKind kind = 0; kind < POINT_COUNT; kind++)
        if (kind != best && try_point(patcher, kind, patch))
            return true;
    return false;
}

static void describe_by_hand(const Patcher *patcher, Patch *patch) {
    const ModelLines lines = lines_of(patcher, &patcher->wanted);
    drafts_free(&patch->drafts);
    if (edits_count(&patcher->numbers.edits) > 0) {
        text_add(&patch->lines, "Change these numbers:\n");
        preview_edits(&patcher->numbers, &patch->lines);
        text_add_char(&patch->lines, '\n');
    }
    model_lines_describe(&lines, &patch->lines);
}

bool patch_make(const Project *project, const WriteRequest *request, Patch *patch, Error *error) {
    Patcher patcher = {project, .wanted = request->settings};
    ReadingOptions options = project_reading_options(project);
    Reading reading;
    *patch = (Patch){.doubt = doubts_find(&project->doubts, PATCHED_FIGURES)};
    patcher.wanted.value[SET_HOLD] = setting_at(SET_HOLD)->initial;
    patcher.targets = figures_of(&patcher.wanted);
    options.visit = patch_sites_find;
    options.context = &patcher.sites;
    const bool ok = reading_make(project->game_path, options, &reading, error) &&
                    prepare_numbers(&patcher, request, error);
    reading_free(&reading);
    patch->obstacle = patcher.sites.obstacle;
    if (ok && !patch->obstacle && !try_points(&patcher, patch))
        patch->obstacle = "with the lines in place, the game was not read to give this jump";
    if (ok && patch->obstacle)
        describe_by_hand(&patcher, patch);
    write_free(&patcher.numbers);
    return ok;
}

void patch_free(Patch *patch) {
    drafts_free(&patch->drafts);
    text_free(&patch->lines);
}
