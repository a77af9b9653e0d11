#include "session/write/patch.h"

#include "base/escape.h"
#include "game/write/patch/lines.h"
#include "session/write/patch_tune.h"
#include "session/write/preview.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

// Relative. A tap that is no further under the height is the full jump.
static const double TAP_TOLERANCE = 1e-3;

static const SettingId OF_BUTTON[] = {SET_MODEL,           SET_HOLD,      SET_HOLD_TIME,
                                      SET_CUT_SPEED,       SET_CUT_SCALE, SET_CUT_ABOVE,
                                      SET_RELEASE_GRAVITY, SET_AIR_FORCE};

static bool is_fixed(const Settings *settings) {
    return settings_model(settings) == model_at(MODEL_IMPULSE) &&
           settings_amount(settings, SET_RELEASE_GRAVITY) == settings_amount(settings, SET_GRAVITY);
}

bool patch_is_needed(const Project *project, const Settings *settings) {
    const Reading *reading = &project->reading;
    const double *own = reading->figures.of;
    if (!project->has_jump || project->subject || links_any(&project->links))
        return false;
    if (is_fixed(settings) || own[METRIC_MIN_HEIGHT] < own[METRIC_HEIGHT] * (1 - TAP_TOLERANCE))
        return false;
    if (is_fixed(&reading->settings))
        return true;
    // A rise at a steady speed is read as sustain, even if the button has no part in it.
    const bool is_model_chosen = (settings->given & setting_bit(SET_MODEL)) ||
                                 settings_model(settings) != settings_model(&reading->settings);
    return is_model_chosen && !isnan(own[METRIC_MIN_HEIGHT]);
}

// The figure that was asked for, or else the one that the settings keep or give.
static double target_of(const Project *project, const WriteRequest *request, const Settings *wanted,
                        Metric metric) {
    for (int i = 0; i < request->aim_count; i++)
        if (request->aims[i].metric == metric)
            return request->aims[i].target;
    return reading_figure(&project->reading, wanted, metric);
}

static bool prepare_numbers(PatchPlan *plan, const WriteRequest *asked, Error *error) {
    const Reading *reading = &plan->project->reading;
    const bool has_window = model_has_window(settings_model(&asked->settings));
    const Aim height = {SET_FORCE, METRIC_HEIGHT, plan->targets.of[METRIC_HEIGHT], NULL};
    WriteRequest request = *asked;
    request.aim_count = 0;
    request.is_short = true;
    for (int i = 0; i < COUNT_OF(OF_BUTTON); i++)
        request.settings.value[OF_BUTTON[i]] = reading->settings.value[OF_BUTTON[i]];
    request.settings.value[SET_FORCE] = reading->settings.value[SET_FORCE];
    if (!metric_hits(reading_figure(reading, &request.settings, METRIC_HEIGHT), height.target)) {
        request.aims[request.aim_count++] = height;
        if (!has_window)
            request.settings.value[SET_FORCE] = asked->settings.value[SET_FORCE];
        else if (!aim_setting(&request.settings, &height, EFFORT_FULL, error))
            return false;
    }
    if (!write_prepare(plan->project, &request, &plan->numbers, error))
        return false;
    // The game's own numbers may move in steps.
    if (!has_window)
        plan->targets.of[METRIC_HEIGHT] = attempt_figure(&plan->numbers.result, METRIC_HEIGHT);
    return true;
}

static void describe_by_hand(const PatchPlan *plan, Text *out) {
    const ModelLines lines =
        model_lines_of(&plan->sites, &plan->wanted, &plan->numbers.result.judged);
    if (edits_count(&plan->numbers.edits) > 0) {
        text_add(out, "Change these numbers:\n");
        preview_edits(&plan->numbers, out);
        text_add_char(out, '\n');
    }
    model_lines_describe(&lines, out);
    const Settings *wanted = &plan->wanted;
    const double height = model_has_window(lines.jump.model) ? metric_of(wanted, METRIC_HEIGHT)
                                                             : plan->targets.of[METRIC_HEIGHT];
    const Jump fixed = settings_jump(&plan->numbers.result.judged);
    text_printf(
        out,
        "They aim at a height of %s and a tap of %s.\nEither may be off by a frame's climb, about "
        "%s, so measure them in the game.\n",
        format_length(wanted, round_to_digits(height, 4)).text,
        format_length(wanted, round_to_digits(metric_of(wanted, METRIC_MIN_HEIGHT), 4)).text,
        format_length(wanted, round_to_digits(lines.launch_speed * jump_move_dt(&fixed), 2)).text);
}

static bool make_plan(PatchPlan *plan, const WriteRequest *request, Error *error) {
    const Project *project = plan->project;
    ReadingOptions options = project_reading_options(project);
    Reading reading;
    plan->wanted = request->settings;
    plan->wanted.value[SET_HOLD] = setting_at(SET_HOLD)->initial;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        plan->targets.of[metric] = target_of(project, request, &plan->wanted, metric);
    options.visit = patch_sites_find;
    options.context = &plan->sites;
    const bool is_read = reading_make(project->game_path, options, &reading, error);
    reading_free(&reading);
    if (is_read && plan->sites.is_charged)
        return FAIL(
            error, STATUS_NO_ANSWER,
            "%s:%d launches when the button is let go, and every model needs a launch at the press",
            plan->sites.launch.path, plan->sites.launch.line);
    return is_read && prepare_numbers(plan, request, error);
}

bool patch_replaces_jump(const Reading *reading) {
    return !is_fixed(&reading->settings) || reading->is_rise_unslowed;
}

static bool describe_whole_jump(const Project *project, const Settings *settings, Patch *patch,
                                Error *error) {
    const Quote *launch = &project->reading.origin[SET_FORCE].quote;
    Study study;
    patch->obstacle = symbol_from("the game's rise is not a launch that gravity slows");
    text_add(&patch->lines, "Put this whole jump in place of the rise at ");
    escape_for_terminal(&patch->lines, launch->path);
    text_printf(&patch->lines, ":%d.\n", launch->line);
    text_add(&patch->lines,
             "Start it at the press, and step it on each frame until the player lands.\n"
             "Add its y to the y of take-off, and leave out the game's own fall meanwhile.\n\n");
    return study_make(settings, &study, error) &&
           export_code(&study, project_export_options(project), &patch->lines, error);
}

// The lines tell another launch by a gain of speed, which a slower one early in the rise lacks.
static Symbol caution_of(const PatchPlan *plan) {
    const JumpList *list = &plan->numbers.jumps;
    const Jump own = settings_jump(&plan->project->reading.settings);
    Symbol names = NULL;
    for (int i = 0; i < list->jumps.count; i++) {
        const ListedJump *other = &list->jumps.items[i];
        const Jump jump = settings_jump(&other->reading.settings);
        if (other->kind == JUMP_GROUND || !jump_has_height(other))
            continue;
        if (jump_launch_speed(&jump) < jump_launch_speed(&own))
            names = names ? symbol_printf("%s, %s", names, other->name) : other->name;
    }
    if (!names)
        return NULL;
    return symbol_printf("a slower launch that comes early in the rise is taken for the jump, and "
                         "depends on the button too: %s",
                         names);
}

static bool add_lines(const Project *project, const WriteRequest *request, Patch *patch,
                      Error *error) {
    PatchPlan plan = {.project = project};
    const bool ok = make_plan(&plan, request, error);
    if (ok) {
        describe_by_hand(&plan, &patch->lines);
        patch->caution = caution_of(&plan);
    }
    if (ok && plan.sites.obstacle)
        patch->obstacle = symbol_from(plan.sites.obstacle);
    else if (ok)
        patch_tune(&plan, patch);
    write_free(&plan.numbers);
    return ok;
}

bool patch_make(const Project *project, const WriteRequest *request, Patch *patch, Error *error) {
    const Doubt *doubt = doubts_find(&project->doubts, PATCHED_FIGURES);
    *patch = (Patch){0};
    const bool ok = patch_replaces_jump(&project->reading)
                        ? describe_whole_jump(project, &request->settings, patch, error)
                        : add_lines(project, request, patch, error);
    if (doubt)
        patch->doubt = symbol_from(doubt->text);
    return ok;
}

void patch_free(Patch *patch) {
    drafts_free(&patch->drafts);
    text_free(&patch->lines);
}
