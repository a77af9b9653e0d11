#include "session/project.h"

#include "base/escape.h"
#include "base/memory.h"
#include "design/study.h"
#include "jumpfile/jumpfile.h"
#include "session/recovery.h"
#include "settings/format.h"
#include "settings/preset.h"
#include "settings/spell.h"

#include <stdlib.h>
#include <string.h>

static void note_overridden_values(Project *project, const JumpFile *file,
                                   const Settings *from_file) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Link *link = &project->links.link[id];
        if (!jumpfile_find(file, (int)id) || !link_differs(link, from_file))
            continue;
        notes_add(&project->notes, "%s has %s = %s, but the linked source has %s, and wins",
                  file->path, setting_at(id)->name, spell_short(id, from_file->value[id]).text,
                  spell_short(id, link->value).text);
        project->unwritten.value[id] = from_file->value[id];
        project->unwritten.given |= setting_bit(id);
    }
}

static bool apply_links(const Request *request, const JumpFile *file, Project *project,
                        Error *error) {
    SettingId id;
    if (!jumpfile_links(file, &project->links, error))
        return false;
    for (int i = 0; i < request->link_count; i++)
        if (!links_add(&project->links, request->links[i], NULL, &id, error))
            return false;

    // Only the options that say what a number means are needed early; the rest may refer to links.
    Layer meanings = {0};
    meanings.text[SET_UNITS] = request->options.text[SET_UNITS];
    meanings.text[SET_ENGINE] = request->options.text[SET_ENGINE];
    meanings.text[SET_SUBPIXELS] = request->options.text[SET_SUBPIXELS];
    const Settings from_file = project->settings;
    Settings final = from_file;
    if (!layer_apply(&meanings, &final, error))
        return false;
    settings_fill_from_engine(&final);
    if (!links_read(&project->links, &final, &project->settings, &project->notes, error))
        return false;
    if (!project->resumed_path)
        note_overridden_values(project, file, &from_file);
    return true;
}

static bool apply_layers(const Request *request, const JumpFile *file, Project *project,
                         Error *error) {
    Settings *settings = &project->settings;
    const Preset *preset;
    if (request->preset) {
        if (!preset_find(request->preset, &preset, error))
            return false;
        preset_apply(preset, settings);
    }
    // Unsaved tuning is newer than the source it was linked to, so it goes on again above that.
    if (!jumpfile_apply(file, settings, error) || !apply_links(request, file, project, error) ||
        (project->resumed_path && !jumpfile_apply_values(file, settings, error)) ||
        !layer_apply(&request->options, settings, error))
        return false;
    settings_fill_from_engine(settings);
    project->kept = *settings;
    const Settings waiting = project->unwritten;
    project->unwritten = *settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (waiting.given & setting_bit(id))
            project->unwritten.value[id] = waiting.value[id];
    return settings_check(settings, error);
}

static void set_opened(Project *project, const char *path) {
    if (path)
        *(language_of(path) ? &project->source_path : &project->settings_path) =
            memory_copy_string(path);
}

// Resumed tuning counts as changed from what its files hold.
static void find_what_is_kept(Project *project) {
    JumpFile file = {0};
    Error unused;
    project->kept = settings_defaults();
    if (project->settings_path && jumpfile_read(project->settings_path, &file, &unused))
        jumpfile_apply(&file, &project->kept, &unused);
    jumpfile_free(&file);
    settings_fill_from_engine(&project->kept);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (project->links.link[id].path)
            project->kept.value[id] = project->links.link[id].value;
}

bool project_open(const Request *request, Project *project, Error *error) {
    JumpFile file = {0};
    bool ok;
    *project = (Project){.settings = settings_defaults()};
    if (request->resume) {
        project->resumed_path = recovery_find(request->file);
        ok = project->resumed_path
                 ? jumpfile_read(project->resumed_path, &file, error)
                 : FAIL(error, STATUS_NO_ANSWER, "--resume: there is no unsaved tuning%s%s",
                        request->file ? " for " : "", request->file ? request->file : "");
        const Entry *opened = jumpfile_find(&file, KEY_OPENED);
        set_opened(project, opened ? opened->text : NULL);
    } else {
        set_opened(project, request->file);
        ok = !project->settings_path || jumpfile_read(project->settings_path, &file, error);
    }
    if (ok && file.path && file.count == 0)
        notes_add(&project->notes, "%s holds no settings", file.path);
    ok = ok && apply_layers(request, &file, project, error);
    jumpfile_free(&file);
    if (!ok && project->resumed_path)
        error_prefix(error,
                     "the tuning is still in %s, which you can edit: ", project->resumed_path);
    if (ok && request->resume)
        find_what_is_kept(project);
    return ok;
}

void project_free(Project *project) {
    links_free(&project->links);
    free(project->settings_path);
    free(project->source_path);
    free(project->resumed_path);
    project->settings_path = project->source_path = project->resumed_path = NULL;
}

bool project_needs_links(const Project *project) {
    return project->source_path && !links_any(&project->links) && !project->resumed_path;
}

bool project_link(Project *project, const Request *request, const Survey *survey, Error *error) {
    Request linked = *request;
    Text spelt[SETTING_COUNT] = {{0}};
    Phrase subpixels = survey->subpixels > 0 ? phrase("%d", survey->subpixels) : phrase("off");
    Phrase gravity = format_data(survey_stand_in_gravity(survey));
    bool stands_in =
        survey->chosen[SET_GRAVITY] < 0 && !(project->settings.chosen & setting_bit(SET_GRAVITY));
    linked.options.text[SET_UNITS] = setting_at(SET_UNITS)->choices((int)survey->units);
    linked.options.text[SET_ENGINE] = engine_name_at(survey->engine);
    linked.options.text[SET_SUBPIXELS] = subpixels.text;
    if (stands_in)
        linked.options.text[SET_GRAVITY] = gravity.text;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (survey->chosen[id] >= 0) {
            survey_spell_link(survey, id, &spelt[id]);
            linked.links[linked.link_count++] = spelt[id].bytes;
        }
    }

    Project opened;
    Outcome outcome;
    bool ok =
        project_open(&linked, &opened, error) && study_outcome(&opened.settings, &outcome, error);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        text_free(&spelt[id]);
    if (ok && stands_in)
        notes_add(&opened.notes, "%s", survey_describe_stand_in(survey).text);
    project_free(ok ? project : &opened);
    if (ok)
        *project = opened;
    return ok;
}

bool project_has_unsaved(const Project *project, const Settings *settings) {
    for (SettingId id = 0; id < SETTING_COUNT && project->settings_path; id++)
        if (!project->links.link[id].path &&
            !values_equal(settings->value[id], project->kept.value[id]))
            return true;
    return false;
}

bool project_has_unwritten(const Project *project, const Settings *settings) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (link_differs(&project->links.link[id], settings))
            return true;
    return false;
}

bool project_save(Project *project, const char *path, const Settings *settings, Error *error) {
    if (!jumpfile_save(path, settings, &project->links, error))
        return false;
    char *copy = memory_copy_string(path);
    free(project->settings_path);
    project->settings_path = copy;
    project->kept = *settings;
    return true;
}

void project_name_unlinked_changes(const Project *project, const Settings *before,
                                   const Settings *after, Text *out) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!project->links.link[id].path && !settings_idle_reason(after, id) &&
            !values_equal(before->value[id], after->value[id]))
            text_printf(out, "%s%s %s",
                        out->length > 0 ? ", " : "Changed but not linked, so not written: ",
                        setting_at(id)->name, spell_short(id, after->value[id]).text);
}

void project_note_written(Project *project, const Settings *settings) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (project->links.link[id].path)
            project->kept.value[id] = settings->value[id];
}

static void add_option(Text *out, const char *name, const char *value) {
    text_printf(out, " --%s ", name);
    escape_for_shell(out, value);
}

void project_command_line(const Project *project, const Settings *settings, Text *out) {
    Settings base = settings->preset ? preset_settings(settings->preset) : settings_defaults();
    base.value[SET_ENGINE] = settings->value[SET_ENGINE];
    settings_fill_from_engine(&base);
    base.value[SET_ENGINE] = setting_at(SET_ENGINE)->initial;
    text_add(out, "jumptune");
    if (settings->preset)
        add_option(out, "preset", settings->preset->name);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Link *link = &project->links.link[id];
        if (link->path) {
            Text spelt = {0};
            link_spell(link, link->path, &spelt);
            add_option(out, "link", spelt.bytes);
            text_free(&spelt);
        }
        bool needed = link->path
                          ? link_differs(link, settings)
                          : id <= SET_ORDER || !values_equal(settings->value[id], base.value[id]);
        if (needed)
            add_option(out, setting_at(id)->name, spell_exact(id, settings->value[id]).text);
    }
}
