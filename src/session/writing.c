#include "session/writing.h"

#include "design/shorten.h"
#include "game/retune.h"
#include "jumpfile/jumpfile.h"
#include "session/unlinked.h"
#include "settings/format.h"
#include "settings/scale.h"
#include "settings/value_format.h"

#include <math.h>
#include <stdlib.h>

// A value this close, relatively, to its rounding to DIGITS_SHOWN digits is already short.
static const double SHORT_TOLERANCE = 1e-11;

static bool fail_without_number(const Project *project, const Settings *settings, SettingId id,
                                Error *error) {
    const Quote *quote = &project->reading.origin[id].quote;
    Phrase value = format_value(id, settings->value[id]);
    if (retune_can_change(&project->reading, id, true))
        return FAIL(error, STATUS_NO_ANSWER,
                    "this needs %s %s, which is a project-wide setting (%s:%d); set --%s or solve "
                    "--for %s to change it",
                    setting_at(id)->name, value.text,
                    quote->path ? quote->path : project->game_path, quote->line,
                    setting_at(id)->name, setting_at(id)->name);
    return FAIL(error, STATUS_NO_ANSWER, "this needs %s %s, and the game has no number for that",
                setting_at(id)->name, value.text);
}

// Finds the settings to change through the reading's numbers. A setting that an option only
// corrects is skipped if the game has no number for it.
static bool find_changes(const Project *project, const Settings *settings, SettingSet asked,
                         SettingSet *changed, Error *error) {
    const Reading *reading = &project->reading;
    *changed = 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (project->links.link[id].path || setting_is_about_play(id) ||
            settings_inactive_reason(settings, id))
            continue;
        bool is_new = !values_equal(settings->value[id], project->settings.value[id]);
        bool differs = !values_equal(scale_in_form(settings, id, reading->settings.value[id].form),
                                     reading->settings.value[id]);
        if (differs && (reading->read & setting_bit(id)) &&
            retune_can_change(reading, id, asked & setting_bit(id)))
            *changed |= setting_bit(id);
        else if (is_new && differs && project->has_jump && !links_any(&project->links))
            return fail_without_number(project, settings, id, error);
    }
    return true;
}

// The context of settings_of. Its values are the reading's numbers, then one for each setting in
// its link's units.
typedef struct {
    const Project *project;
    const Settings *settings;
    SettingSet computed; // the settings that are recomputed from the reading's numbers
} Sources;

static double unit_of(const Sources *sources, SettingId id) {
    const SourceScale *source = &sources->settings->source[id];
    return sources->project->links.link[id].path &&
                   source->form == sources->settings->value[id].form
               ? source->unit
               : 1;
}

static Settings settings_of(const void *context, const double *values) {
    const Sources *sources = context;
    const Reading *reading = &sources->project->reading;
    Settings settings = *sources->settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (values[reading->numbers.count + (int)id] !=
            settings.value[id].number / unit_of(sources, id))
            settings.value[id].number = round_to_digits(
                values[reading->numbers.count + (int)id] * unit_of(sources, id), DIGITS_DATA);
    retune_apply(reading, values, sources->computed, &settings);
    return settings;
}

// A short number that the user typed is written as it was typed.
static bool is_worth_shortening(double value, bool is_asked) {
    return !is_asked ||
           fabs(round_to_digits(value, DIGITS_SHOWN) - value) > SHORT_TOLERANCE * fabs(value);
}

static void shorten_plan(const Sources *sources, SettingSet changed, SettingSet asked,
                         double *values) {
    const Project *project = sources->project;
    int count = project->reading.numbers.count;
    bool *may_change = memory_resize(NULL, (size_t)count + SETTING_COUNT, sizeof *may_change);
    for (int i = 0; i < count; i++) {
        const Site *site = &project->reading.numbers.items[i].site;
        may_change[i] = values[i] != site->value && !site->is_whole &&
                        is_worth_shortening(values[i], (changed & ~asked) == 0);
    }
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Link *link = &project->links.link[id];
        bool is_new =
            link->path ? link_differs(link, sources->settings)
                       : !values_equal(sources->settings->value[id], project->settings.value[id]);
        may_change[count + (int)id] =
            is_new && !(sources->computed & setting_bit(id)) && !setting_at(id)->choices &&
            !setting_is_about_play(id) && scale_grid(sources->settings, id) == 0 &&
            is_worth_shortening(values[count + (int)id], asked & setting_bit(id));
    }
    shorten((Numbers){values, may_change, count + SETTING_COUNT, settings_of, sources});
    free(may_change);
}

// A short number that the user typed, or that was made short on purpose, stays as it is.
static void round_plan_for_storage(const Sources *sources, SettingSet changed, WriteOptions options,
                                   double *values) {
    const Project *project = sources->project;
    const int count = project->reading.numbers.count;
    const Numbers numbers = {values, NULL, count + SETTING_COUNT, settings_of, sources};
    for (int i = 0; i < numbers.count; i++) {
        const Site *site = i < count ? &project->reading.numbers.items[i].site : NULL;
        const Link *link = site ? NULL : &project->links.link[i - count];
        bool is_new = site ? values[i] != site->value : link_differs(link, sources->settings);
        bool is_asked = ((site ? changed : setting_bit(link->setting)) & ~options.asked) == 0;
        Storage storage = site ? site->type.storage : link->storage;
        if (is_new && storage_error(storage, values[i]) > 0 &&
            is_worth_shortening(values[i], is_asked || options.is_short))
            round_for_storage(numbers, i, storage_round(storage, values[i]),
                              storage_error(storage, values[i]));
    }
}

bool write_plan(const Project *project, const Settings *settings, WriteOptions options,
                WritePlan *plan, Error *error) {
    const SettingSet asked = options.asked;
    const Reading *reading = &project->reading;
    Sources sources = {project, settings, 0};
    SettingSet changed;
    *plan = (WritePlan){*settings, memory_resize(retune_start(reading),
                                                 (size_t)reading->numbers.count + SETTING_COUNT,
                                                 sizeof(double))};
    if (!find_changes(project, settings, asked, &changed, error) ||
        (changed && !retune(reading, settings, changed, asked, plan->values, error)))
        return false;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        plan->values[reading->numbers.count + (int)id] =
            settings->value[id].number / unit_of(&sources, id);
        bool is_corrected = !(changed & setting_bit(id)) &&
                            !values_equal(settings->value[id], reading->settings.value[id]);
        if (changed && (project_read_settings(project) & setting_bit(id)) &&
            reading->formula[id].count > 0 && !is_corrected)
            sources.computed |= setting_bit(id);
    }
    if (options.is_short)
        shorten_plan(&sources, changed, asked, plan->values);
    if (options.is_stored)
        round_plan_for_storage(&sources, changed, options, plan->values);
    plan->settings = settings_of(&sources, plan->values);
    return true;
}

void write_plan_free(WritePlan *plan) {
    free(plan->values);
    plan->values = NULL;
}

// The first setting that depends on the number.
static SettingId setting_of_number(const Reading *reading, int number) {
    SettingId id = 0;
    while (id + 1 < SETTING_COUNT && reading_sensitivity(reading, id, number) == 0)
        id++;
    return id;
}

bool write_edits(const Project *project, const WritePlan *plan, Rewrite *rewrite, Error *error) {
    const Reading *reading = &project->reading;
    if (!rewrite_plan(&project->links, &plan->settings, rewrite, error))
        return false;
    for (int i = 0; i < reading->numbers.count; i++) {
        if (plan->values[i] == reading->numbers.items[i].site.value)
            continue;
        const char *changed = stamps_find_change(&project->files);
        if (changed)
            return FAIL(error, STATUS_NO_ANSWER,
                        "%s has changed since it was read; nothing was written", changed);
        if (!rewrite_add_number(rewrite, &reading->numbers.items[i], plan->values[i],
                                setting_of_number(reading, i), error))
            return false;
    }
    return true;
}

static bool apply_with_settings_file(Project *project, const Settings *settings, Rewrite *rewrite,
                                     SettingSet saved, Error *error) {
    JumpFile file = {0};
    bool ok = !saved || jumpfile_read(project->settings_path, &file, error);
    for (SettingId id = 0; id < SETTING_COUNT && ok; id++)
        if (saved & setting_bit(id))
            ok = jumpfile_set(&file, (int)id, setting_at(id)->name,
                              format_value_exact(id, settings->value[id]).text, error);
    FileWrite write = {
        .path = project->settings_path, .original = &file.file, .text = &file.file.text};
    ok = ok && rewrite_apply(rewrite, &project->links, settings, saved ? &write : NULL,
                             &project->files, error);
    if (ok && saved)
        stamps_follow_write(&project->settings_stamp, &file.file.status, &write.status);
    jumpfile_free(&file);
    return ok;
}

bool write_apply(Project *project, const WritePlan *plan, Rewrite *rewrite, SettingSet saved,
                 Error *error) {
    if (!apply_with_settings_file(project, &plan->settings, rewrite, saved, error))
        return false;
    // Drops the options for written settings, since they would override what the files now give.
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        bool is_written = project->links.link[id].path || (saved & setting_bit(id));
        for (int i = 0; i < project->reading.numbers.count; i++)
            is_written |= plan->values[i] != project->reading.numbers.items[i].site.value &&
                          reading_sensitivity(&project->reading, id, i) != 0;
        if (is_written) {
            project->last_saved.value[id] = plan->settings.value[id];
            project->request.options.text[id] = NULL;
            *project->chosen[id].text = '\0';
        }
    }
    if (!project->reading.read || rewrite->edit_count == 0 ||
        project_reopen(project, SETTING_COUNT, NULL, NULL, error))
        return true;
    error_prefix(error, "the change was written, but the game could not be read again: ");
    return false;
}
