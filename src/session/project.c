#include "session/project.h"

#include "game/write/retune.h"
#include "io/path.h"
#include "session/game_layer.h"
#include "session/recovery.h"
#include "session/settings_file.h"

#include "settings/format.h"
#include "settings/parse.h"
#include "settings/preset.h"
#include "settings/value_format.h"

#include <stdlib.h>
#include <string.h>

static void note_overridden_values(Project *project, const JumpFile *file,
                                   const Settings *from_file) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Link *link = &project->links.link[id];
        if (!jumpfile_find(file, (int)id) ||
            (link->path ? !link_differs(link, from_file)
                        : values_equal(from_file->value[id], project->settings.value[id])))
            continue;
        if (!project->request.is_for_screen)
            notes_add(&project->notes, "%s has %s = %s, but the %s has %s, and wins", file->path,
                      setting_at(id)->name, format_value(id, from_file->value[id]).text,
                      link->path ? "linked source" : "game",
                      format_value(id, project->settings.value[id]).text);
        project->unwritten.value[id] = from_file->value[id];
        project->overridden |= setting_bit(id);
    }
}

// Applies the game's reading. It overrides the settings file for each setting that has a writable
// number in the game and is not in doubt.
static bool apply_game(const JumpFile *file, Project *project, Error *error) {
    const Reading *reading = &project->reading;
    if (!game_layer_read(project, error))
        return false;
    SettingSet doubted = 0;
    for (int i = 0; i < reading->doubts.count; i++)
        doubted |= reading->doubts.items[i].settled_by;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (jumpfile_find(file, (int)id) &&
            (!retune_can_change(reading, id, true) || (doubted & setting_bit(id))))
            project->stated |= setting_bit(id);
    if (project->has_jump && project->settings.preset && !jumpfile_find(file, KEY_PRESET) &&
        project->request.link_count == 0) {
        notes_add(&project->notes, "the game's own jump replaces the preset %s",
                  project->settings.preset->name);
        project->settings = settings_defaults();
        jumpfile_apply_values(file, &project->settings, error);
    }
    game_layer_apply(project);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        project->stated |= project->request.options.text[id] ? setting_bit(id) : 0;
    return true;
}

static void list_expected(Project *project, const JumpFile *file) {
    for (int i = 0; i < file->count; i++)
        if (file->entries[i].key == KEY_EXPECT)
            LIST_ADD(project->expected,
                     (Expected){memory_copy_string(file->entries[i].text),
                                project->resumed_path ? 0 : file->entries[i].line});
    for (int i = 0; i < project->request.expected_count; i++)
        LIST_ADD(project->expected,
                 (Expected){memory_copy_string(project->request.expected[i]), 0});
}

static bool apply_links(const Request *request, JumpFile *file, Project *project, Error *error) {
    SettingId id;
    if (!settings_file_links(file, &project->links, error))
        return false;
    for (int i = 0; i < request->link_count; i++)
        if (!links_add(&project->links, request->links[i], NULL, &id, error))
            return false;
    if (!subject_choose(project, file, error))
        return false;
    list_expected(project, file);
    const Settings from_file = project->settings;
    if (project->game_path && !apply_game(file, project, error))
        return false;

    // Applies only the options that decide what a linked number means. The rest may refer to links,
    // so they come later.
    Layer unit_options = {0};
    unit_options.text[SET_UNITS] = request->options.text[SET_UNITS];
    unit_options.text[SET_ENGINE] = request->options.text[SET_ENGINE];
    unit_options.text[SET_SUBPIXELS] = request->options.text[SET_SUBPIXELS];
    unit_options.text[SET_SPEED_TYPE] = request->options.text[SET_SPEED_TYPE];
    Settings final = project->settings;
    if (!layer_apply(&unit_options, &final, error))
        return false;
    settings_fill_from_engine(&final);
    if (!links_read(&project->links, NULL, &final, &project->settings, &project->notes, error))
        return false;
    for (id = 0; id < SETTING_COUNT; id++)
        if (project->links.link[id].path)
            stamps_add(&project->files, project->links.link[id].path);
    for (int i = 0; i < project->named.count; i++)
        if (!project->named.items[i].force)
            stamps_add(&project->files, project->named.items[i].links.link[SET_FORCE].path);
    if (!project->resumed_path)
        note_overridden_values(project, file, &from_file);
    return subject_apply(project, error);
}

static bool apply_layers(const Request *request, JumpFile *file, Project *project, Error *error) {
    Settings *settings = &project->settings;
    const Preset *preset;
    if (request->preset) {
        if (!preset_find(request->preset, &preset, error))
            return false;
        preset_apply(preset, settings);
    }
    // This option decides the sign of the file's hex too.
    const char *speed_type = request->options.text[SET_SPEED_TYPE];
    if (speed_type && !parse_into(settings, SET_SPEED_TYPE, speed_type, error))
        return false;
    // Resumed tuning is newer than the source, so its values are applied again after the links.
    if (!jumpfile_apply(file, settings, error) || !apply_links(request, file, project, error) ||
        (project->resumed_path && !jumpfile_apply_values(file, settings, error)))
        return false;
    project->without_options = *settings;
    settings_fill_from_engine(&project->without_options);
    if (!layer_apply(&request->options, settings, error))
        return false;
    settings_fill_from_engine(settings);
    if (project->game_path)
        game_layer_finish(project);
    const bool is_force_read = project->has_jump && !project->links.link[SET_FORCE].path;
    const Model *model = settings_model(is_force_read ? &project->reading.settings : settings);
    settings->source[SET_FORCE].window = (uint8_t)model->window;
    project->last_saved = *settings;
    const Settings file_values = project->unwritten;
    project->unwritten = *settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (project->overridden & setting_bit(id))
            project->unwritten.value[id] = file_values.value[id];
    return settings_check(settings, error);
}

static void set_opened(Project *project, const char *path) {
    if (path)
        *(language_of(path) || path_is_folder(path) ||
                  path_has_extension(path, "html htm vue svelte")
              ? &project->game_path
              : &project->settings_path) = memory_copy_string(path);
}

static void find_game(Project *project, const JumpFile *file) {
    const Entry *game = jumpfile_find(file, KEY_GAME);
    if (!project->game_path && (project->request.game || game))
        project->game_path = project->request.game ? memory_copy_string(project->request.game)
                                                   : path_sibling(file->path, game->text);
}

static bool list_assumptions(Project *project, const JumpFile *file, Error *error) {
    for (int i = 0; i < file->count; i++) {
        const Entry *entry = &file->entries[i];
        if (entry->key == KEY_ASSUME && !assumptions_add(&project->assumptions, entry->text, error))
            return jumpfile_fail_at(file, entry, error);
    }
    for (int i = 0; i < project->request.assumed_count; i++)
        if (!assumptions_add(&project->assumptions, project->request.assumed[i], error))
            return false;
    if (project->assumptions.count > 0 && !project->game_path)
        return FAIL(error, STATUS_BAD_INPUT, "assume needs a game's folder or source file");
    return true;
}

static bool list_pins(Project *project, const JumpFile *file, Error *error) {
    for (int i = 0; i < file->count; i++) {
        const Entry *entry = &file->entries[i];
        const int count = project->pins.count;
        if (entry->key != KEY_PIN)
            continue;
        if (!pins_parse(&project->pins, entry->text, error))
            return jumpfile_fail_at(file, entry, error);
        if (project->pins.count == count) {
            error_set(error, STATUS_BAD_INPUT, "an earlier pin has this name; keep one");
            return jumpfile_fail_at(file, entry, error);
        }
    }
    project->has_unsaved_pins = project->resumed_path && project->pins.count > 0;
    return true;
}

// Sets `kept` to what the files hold, so that resumed tuning counts as changed.
static void load_kept_settings(Project *project) {
    JumpFile file = {0};
    Error unused;
    project->last_saved = settings_defaults();
    if (project->settings_path && jumpfile_read(project->settings_path, &file, &unused))
        jumpfile_apply(&file, &project->last_saved, &unused);
    jumpfile_free(&file);
    settings_fill_from_engine(&project->last_saved);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (project->links.link[id].path)
            project->last_saved.value[id] = project->links.link[id].value;
        else if (project->has_jump &&
                 (setting_is_in_code(id) || (project->reading.read & setting_bit(id))))
            project->last_saved.value[id] = project->reading.settings.value[id];
}

bool project_open(const Request *request, Project *project, Error *error) {
    JumpFile file = {0};
    bool ok = true;
    *project = (Project){.request = *request, .settings = settings_defaults()};
    if (request->resume) {
        project->resumed_path = recovery_find(request->file);
        ok = project->resumed_path
                 ? jumpfile_read(project->resumed_path, &file, error)
                 : FAIL(error, STATUS_NO_ANSWER, "--resume: there is no unsaved tuning%s%s",
                        request->file ? " for " : "", request->file ? request->file : "");
        const Entry *opened = jumpfile_find(&file, KEY_OPENED);
        const Entry *save = jumpfile_find(&file, KEY_SAVE);
        set_opened(project, opened ? opened->text : NULL);
        project->resumed_save = save ? memory_copy_string(save->text) : NULL;
    } else {
        set_opened(project, request->file);
    }
    // Stamped before it is read, so that an edit in between counts as a change.
    if (project->settings_path) {
        stamps_add(&project->files, project->settings_path);
        stamps_add(&project->settings_stamp, project->settings_path);
        if (!project->resumed_path)
            ok = jumpfile_read(project->settings_path, &file, error);
    }
    if (ok)
        find_game(project, &file);
    if (ok && file.path && file.count == 0)
        notes_add(&project->notes, "%s holds no settings", file.path);
    ok = ok && list_pins(project, &file, error) && list_assumptions(project, &file, error) &&
         apply_layers(request, &file, project, error);
    jumpfile_free(&file);
    if (!ok && project->resumed_path)
        error_prefix(error,
                     "the tuning is still in %s, which you can edit: ", project->resumed_path);
    if (ok && request->resume)
        load_kept_settings(project);
    return ok;
}

void project_free(Project *project) {
    links_free(&project->links);
    named_jumps_free(&project->named);
    jump_list_free(&project->listed);
    reading_free(&project->reading);
    measures_free(&project->measures);
    stamps_free(&project->files);
    stamps_free(&project->settings_stamp);
    doubts_free(&project->doubts);
    for (int i = 0; i < project->expected.count; i++)
        free(project->expected.items[i].text);
    free(project->expected.items);
    project->expected = (ExpectedList){0};
    free(project->assumptions.items);
    project->assumptions = (Assumptions){0};
    free(project->settings_path);
    free(project->game_path);
    free(project->resumed_path);
    free(project->resumed_save);
    project->settings_path = project->game_path = project->resumed_path = project->resumed_save =
        NULL;
}
