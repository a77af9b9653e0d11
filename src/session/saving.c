#include "session/saving.h"

#include "design/aim.h"
#include "io/path.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <stdlib.h>
#include <unistd.h>

Saved project_as_saved(const Project *project, const Settings *settings) {
    Saved saved = {.settings = settings,
                   .links = &project->links,
                   .pins =
                       project->has_unsaved_pins || project->pins.count > 0 ? &project->pins : NULL,
                   .game = project->game_path,
                   .expected = &project->expected,
                   .assumptions = &project->assumptions,
                   .subject = project->subject};
    for (SettingId id = 0; id < SETTING_COUNT && project->game_path; id++) {
        bool is_read = (project->has_jump && (setting_is_in_code(id) || id == SET_RUN)) ||
                       (project->reading.read & setting_bit(id));
        // An assumed value is not saved, or it would come back as one that the user had stated.
        bool is_assumed = (project->assumed & setting_bit(id)) &&
                          values_equal(settings->value[id], project->settings.value[id]);
        bool is_same =
            is_read && values_equal(settings->value[id], project->reading.settings.value[id]);
        if (is_assumed && !project->has_jump && id == SET_UNITS)
            continue;
        if (is_same && !values_equal(project->unwritten.value[id], project->settings.value[id]))
            saved.pending |= setting_bit(id);
        if (is_assumed || project_has_measured(project, settings, id) ||
            (is_same && !(project->stated & setting_bit(id))) ||
            (is_read && id == SET_TIMER && !(settings->given & setting_bit(id))))
            saved.from_game |= setting_bit(id);
        else if (is_read && !project->links.link[id].path)
            saved.overriding |= setting_bit(id);
    }
    return saved;
}

static bool has_unread_edits(const Project *project, const char *path) {
    if (!stamps_find_change(&project->settings_stamp) || access(path, F_OK) != 0)
        return false;
    char *target = path_resolve(path), *opened = path_resolve(project->settings_path);
    bool is_same = strcmp(target, opened) == 0;
    free(target);
    free(opened);
    return is_same;
}

// Makes `path` the project's settings file. Options for the settings that it now holds are dropped,
// so that they do not override later edits of it.
static void adopt_file(Project *project, const char *path, const struct stat *written,
                       const Settings *settings) {
    char *copy = memory_copy_string(path);
    stamps_set(&project->files, copy, written);
    stamps_free(&project->settings_stamp);
    stamps_set(&project->settings_stamp, copy, written);
    free(project->settings_path);
    project->settings_path = copy;
    NamedJumps named = subject_named_jumps(project, settings);
    named_jumps_free(&project->named);
    project->named = named;
    project->has_unsaved_links = project->has_unsaved_pins = false;
    project->last_saved = *settings;
    project->request.preset = NULL;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (project->settings.source[id].unit > 0)
            continue;
        project->request.options.text[id] = NULL;
        *project->chosen[id].text = '\0';
    }
}

// The file's own values stay the ground jump's, and a named subject has its line among the others.
static bool save_file(const Project *project, const char *path, const Settings *tuned,
                      struct stat *written, Error *error) {
    static const SettingId GROUND_JUMPS_OWN[] = {SET_FORCE, SET_MODEL, SET_AIR_JUMPS};
    NamedJumps named = subject_named_jumps(project, tuned), further = {0};
    Project as_ground = *project;
    Settings own = *tuned;
    const Settings *settings = &own;
    if (project->is_subject_named) {
        const NamedJump *ground = named_jumps_find(&named, JUMP_GROUND_NAME);
        for (int i = 0; i < COUNT_OF(GROUND_JUMPS_OWN); i++)
            own.value[GROUND_JUMPS_OWN[i]] = project->ground_settings.value[GROUND_JUMPS_OWN[i]];
        as_ground.links.link[SET_FORCE] = ground ? ground->links.link[SET_FORCE] : (Link){0};
        as_ground.stated &= ~setting_bit(SET_FORCE);
        as_ground.expected = (ExpectedList){0};
        as_ground.subject = NULL;
    }
    for (int i = 0; i < named.count; i++)
        if (as_ground.subject || !symbol_is(named.items[i].name, JUMP_GROUND_NAME))
            LIST_ADD(further, named.items[i]);
    Saved saved = project_as_saved(&as_ground, settings);
    saved.jumps = &further;
    Phrase summary =
        phrase("Read from the game. When saved: force %s, gravity %s, height %s.",
               format_value(SET_FORCE, settings->value[SET_FORCE]).text,
               format_value(SET_GRAVITY, settings->value[SET_GRAVITY]).text,
               format_number(reading_figure(&project->reading, settings, METRIC_HEIGHT)).text);
    saved.summary = project->has_jump ? summary.text : NULL;
    const bool ok = settings_file_save(path, &saved, written, error);
    free(further.items);
    named_jumps_free(&named);
    return ok;
}

bool project_save(Project *project, const char *path, const Settings *settings, Error *error) {
    const struct stat before = status_of(path);
    if (has_unread_edits(project, path))
        return FAIL(error, STATUS_NO_ANSWER,
                    "not saving over %s, which has edits that were not read", path);
    struct stat written;
    if (!save_file(project, path, settings, &written, error))
        return false;
    stamps_follow_write(&project->files, &before, &written);
    adopt_file(project, path, &written, settings);
    return true;
}
