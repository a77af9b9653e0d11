#include "session/project.h"

#include "design/study.h"
#include "game/write/retune.h"
#include "io/path.h"
#include "session/game_layer.h"
#include "session/recovery.h"
#include "session/settings_file.h"
#include "session/unlinked.h"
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

static bool apply_links(const Request *request, const JumpFile *file, Project *project,
                        Error *error) {
    SettingId id;
    if (!settings_file_links(file, &project->links, error))
        return false;
    for (int i = 0; i < request->link_count; i++)
        if (!links_add(&project->links, request->links[i], NULL, &id, error))
            return false;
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
    // This option decides the sign of the file's hex too.
    const char *speed_type = request->options.text[SET_SPEED_TYPE];
    if (speed_type && !parse_into(settings, SET_SPEED_TYPE, speed_type, error))
        return false;
    // Resumed tuning is newer than the source, so its values are applied again after the links.
    if (!jumpfile_apply(file, settings, error) || !apply_links(request, file, project, error) ||
        (project->resumed_path && !jumpfile_apply_values(file, settings, error)) ||
        !layer_apply(&request->options, settings, error))
        return false;
    settings_fill_from_engine(settings);
    if (project->game_path)
        game_layer_finish(project);
    settings->source[SET_FORCE].quantity = (uint8_t)settings_quantity(settings, SET_FORCE);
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
    if (ok) {
        find_game(project, &file);
        list_expected(project, &file);
    }
    if (ok && file.path && file.count == 0)
        notes_add(&project->notes, "%s holds no settings", file.path);
    ok = ok && list_assumptions(project, &file, error) &&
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
    reading_free(&project->reading);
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

// Puts the project's current links into the request, since their lines may have moved since it was
// opened.
static bool request_links(const Project *project, SettingId replaced, Text formatted[SETTING_COUNT],
                          Request *request, Error *error) {
    request->link_count = 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!project->links.link[id].path || id == replaced)
            continue;
        if (!link_format_current(&project->links.link[id], &project->settings, &formatted[id],
                                 error))
            return false;
        request->links[request->link_count++] = formatted[id].bytes;
    }
    return true;
}

// While the launch is missing, some other statement may pass for one, though only with a doubt.
static bool check_jump_is_kept(const Project *project, const Project *opened, Error *error) {
    const Reading *before = &project->reading, *now = &opened->reading;
    if (!project->has_jump)
        return true;
    if (!opened->has_jump) {
        *error = opened->no_jump;
        return false;
    }
    const bool was_sure = before->is_by_button && before->doubts.count == 0;
    if (was_sure && !now->is_by_button && now->doubts.count > 0)
        return FAIL(error, STATUS_NO_ANSWER, "%s", now->doubts.items[0].text);
    return true;
}

bool project_reopen(Project *project, SettingId id, const char *value, const char *link,
                    Error *error) {
    Request request = project->request;
    Text formatted[SETTING_COUNT] = {{0}};
    Phrase chosen[SETTING_COUNT];
    memcpy(chosen, project->chosen, sizeof chosen);
    request.resume = false;
    request.file = project->settings_path ? project->settings_path : project->game_path;
    request.game = project->game_path;
    if (id < SETTING_COUNT) {
        chosen[id] = phrase("%s", value ? value : "");
        request.options.text[id] = NULL;
    }
    const Layer options = request.options;
    for (SettingId other = 0; other < SETTING_COUNT; other++)
        request.options.text[other] =
            *chosen[other].text ? chosen[other].text : options.text[other];
    Project opened = {.settings_path = NULL};
    Outcome outcome;
    bool ok = request_links(project, id, formatted, &request, error);
    if (link)
        request.links[request.link_count++] = link;
    ok = ok && project_open(&request, &opened, error) &&
         check_jump_is_kept(project, &opened, error) &&
         study_outcome(&opened.settings, &outcome, error);
    for (SettingId other = 0; other < SETTING_COUNT; other++)
        text_free(&formatted[other]);
    if (ok) {
        // Drops the request's file names and links, whose strings are freed here.
        opened.request = (Request){
            .preset = request.preset, .options = options, .assumed_count = request.assumed_count};
        memcpy(opened.request.assumed, request.assumed, sizeof request.assumed);
        memcpy(opened.chosen, chosen, sizeof chosen);
        opened.resumed_path = project->resumed_path;
        project->resumed_path = NULL;
    }
    project_free(ok ? project : &opened);
    if (ok)
        *project = opened;
    return ok;
}

bool request_assume(Request *request, const char *text, Error *error) {
    if (request->assumed_count == MAX_ASSUME_OPTIONS)
        return FAIL(error, STATUS_BAD_INPUT,
                    "assume can be given %d times; put more in a settings file",
                    MAX_ASSUME_OPTIONS);
    request->assumed[request->assumed_count++] = symbol_from(text);
    return true;
}

bool project_assume(Project *project, Assumption assumption, Error *error) {
    if (!request_assume(&project->request,
                        symbol_printf("%s=%s", assumption.name, assumption.value), error))
        return false;
    if (project_reopen(project, SETTING_COUNT, NULL, NULL, error))
        return true;
    project->request.assumed_count--;
    return false;
}

const char *project_find_change(Project *project) {
    const char *changed = stamps_find_change(&project->files);
    return changed ? changed : watch_find_change(&project->reading.watch);
}

bool project_has_files(const Project *project) {
    return project->files.count > 0 || project->game_path;
}

// The files are stamped before they are read, so that an edit in between counts as a change.
bool project_reload(Project *project) {
    Error error;
    stamps_renew(&project->files);
    watch_renew(&project->reading.watch);
    if (project_reopen(project, SETTING_COUNT, NULL, NULL, &error))
        return true;
    error_prefix(&error,
                 "%s cannot be read just now, so the tuning and the last reading are kept: ",
                 project->game_path ? "the game" : "a file");
    project->unreadable = error;
    return false;
}

bool project_assumes_force_or_gravity(const Project *project) {
    SettingSet needed = setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY);
    return project->game_path && !project->has_jump && (project->assumed & needed);
}

bool project_lacks_jump(const Project *project) {
    return project_assumes_force_or_gravity(project) && !links_any(&project->links) &&
           !project->resumed_path;
}

SettingSet project_options_given(const Project *project) {
    SettingSet given = 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        given |= project->request.options.text[id] ? setting_bit(id) : 0;
    return given;
}

SettingSet project_read_settings(const Project *project) {
    SettingSet read = project->reading.read;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        read &= project->links.link[id].path ? ~setting_bit(id) : ~(SettingSet)0;
    return read;
}

bool project_has_origin(const Project *project, SettingId id) {
    SettingSet known = project->reading.read | project->stated | project->assumed;
    return ((known & setting_bit(id)) || project->links.link[id].path || setting_is_main(id) ||
            id == SET_UNITS) &&
           !settings_inactive_reason(&project->settings, id);
}

Origin project_origin(const Project *project, SettingId id) {
    const Link *link = &project->links.link[id];
    if (project->request.options.text[id] || *project->chosen[id].text ||
        (project->stated & setting_bit(id) && !link->path))
        return (Origin){.from = FROM_OPTION};
    if (link->path)
        return (Origin){FROM_SOURCE, link->quote, link->scale != 0};
    if (project->reading.read & setting_bit(id))
        return project->reading.origin[id];
    if (!project->game_path && (project->settings.given & setting_bit(id)))
        return (Origin){.from = FROM_OPTION};
    bool is_from_engine = !setting_is_force_or_gravity(id) &&
                          settings_engine(&project->settings) != engine_at(ENGINE_PLAIN);
    return (Origin){.from = is_from_engine && !(project->assumed & setting_bit(id)) ? FROM_ENGINE
                                                                                    : FROM_ASSUMED};
}

static bool is_writable(const Project *project, SettingId id) {
    return project->settings.source[id].unit > 0;
}

bool project_can_write(const Project *project) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (is_writable(project, id))
            return true;
    return false;
}

// With a game and no settings file, such a change as another model has nowhere to stay.
SettingSet project_find_unsaved(const Project *project, const Settings *settings) {
    SettingSet unsaved = 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (is_writable(project, id) ||
            values_equal(settings->value[id], project->last_saved.value[id]))
            continue;
        if (project->settings_path || (project_can_write(project) && !setting_is_about_play(id)))
            unsaved |= setting_bit(id);
    }
    return unsaved;
}

bool project_has_unwritten(const Project *project, const Settings *settings) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (project->links.link[id].path
                ? link_differs(&project->links.link[id], settings)
                : is_writable(project, id) &&
                      !values_equal(settings->value[id], project->reading.settings.value[id]))
            return true;
    return false;
}
