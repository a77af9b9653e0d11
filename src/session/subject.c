// Which of the jumps a project's settings are of.
#include "session/project.h"

#include "settings/value_format.h"

#include <strings.h>

// A line with this key is passed over.
enum { KEY_OF_OTHER_JUMP = KEY_COUNT };

static bool is_ground(const char *name) {
    return !name || strcasecmp(name, JUMP_GROUND_NAME) == 0;
}

// A value in the file may have been edited since, so only a link overrides it.
static void add_earlier_jumps(NamedJumps *jumps, const NamedJumps *earlier) {
    for (int i = 0; earlier && i < earlier->count; i++) {
        const NamedJump *jump = &earlier->items[i];
        if (!jump->force || !named_jumps_find(jumps, jump->name))
            named_jumps_set(jumps, jump->name, jump->force, &jump->links.link[SET_FORCE]);
    }
}

// `link` may be NULL.
static void replace_force_link(Links *links, const Link *link) {
    Links old = {.link[SET_FORCE] = links->link[SET_FORCE]};
    const Links new = {.link[SET_FORCE] = link ? *link : (Link){0}};
    links->link[SET_FORCE] = links_copy(&new).link[SET_FORCE];
    links_free(&old);
}

// A file with no subject is of the ground jump.
static void set_files_jump_aside(Project *project, JumpFile *file, bool is_of_ground) {
    const Link *link = &project->links.link[SET_FORCE];
    const bool needs_entry = link->path || (!project->game_path && project->is_subject_named);
    if (is_of_ground && needs_entry && !named_jumps_find(&project->named, JUMP_GROUND_NAME)) {
        const Phrase force = format_value_exact(SET_FORCE, project->settings.value[SET_FORCE]);
        named_jumps_set(&project->named, symbol_from(JUMP_GROUND_NAME), symbol_from(force.text),
                        link);
    }
    replace_force_link(&project->links, NULL);
    for (int i = 0; i < file->count; i++)
        if (file->entries[i].key == SET_FORCE || file->entries[i].key == KEY_EXPECT)
            file->entries[i].key = KEY_OF_OTHER_JUMP;
}

static bool fail_without_game(const Project *project, Error *error) {
    Text names = {0};
    for (int i = 0; i < project->named.count; i++)
        text_printf(&names, "%s, ", project->named.items[i].name);
    error_set(error, STATUS_BAD_INPUT,
              "jump: \"%.200s\" is not one of the jumps; give one of %.600sground, new",
              project->subject, text_string(&names));
    text_free(&names);
    return false;
}

bool subject_choose(Project *project, JumpFile *file, Error *error) {
    const Entry *own = jumpfile_find(file, KEY_SUBJECT);
    const char *files = own ? own->text : NULL;
    const char *wanted = project->request.jump ? project->request.jump : files;
    if (!named_jumps_read(&project->named, file, error))
        return false;
    add_earlier_jumps(&project->named, project->request.named);
    if (wanted && strchr(wanted, '=') &&
        !named_jumps_add(&project->named, wanted, NULL, &wanted, error))
        return false;
    const NamedJump *named =
        named_jumps_find(&project->named, is_ground(wanted) ? JUMP_GROUND_NAME : wanted);
    if (!is_ground(wanted)) {
        project->subject = named ? named->name : symbol_from(wanted);
        project->is_subject_named = named || symbol_is(wanted, JUMP_NEW);
    }
    if (project->subject && !project->is_subject_named && !project->game_path)
        return fail_without_game(project, error);
    const bool is_files = is_ground(files)
                              ? !project->subject
                              : project->subject && strcasecmp(files, project->subject) == 0;
    if (!is_files)
        set_files_jump_aside(project, file, is_ground(files));
    named =
        named_jumps_find(&project->named, project->subject ? project->subject : JUMP_GROUND_NAME);
    if (named && !named->force)
        replace_force_link(&project->links, &named->links.link[SET_FORCE]);
    return true;
}

// A jump with no number starts from the ground jump's force, and keeps to that one's steps.
bool subject_apply(Project *project, Error *error) {
    Settings *settings = &project->settings;
    NamedJump *ground = named_jumps_find(&project->named, JUMP_GROUND_NAME);
    const bool has_link = project->links.link[SET_FORCE].path;
    if (!project->subject && ground && !has_link &&
        !named_jump_apply(ground, NULL, settings, error))
        return false;
    project->ground_settings = *settings;
    if (!project->is_subject_named)
        return true;
    if (ground && !named_jump_apply(ground, NULL, &project->ground_settings, error))
        return false;
    if (!ground && project->has_jump)
        project->ground_settings.value[SET_FORCE] = project->reading.settings.value[SET_FORCE];
    settings_make_plain_launch(settings);
    if (has_link)
        return true;
    NamedJump *own = named_jumps_find(&project->named, project->subject);
    settings->value[SET_FORCE] = project->ground_settings.value[SET_FORCE];
    project->stated |= own ? setting_bit(SET_FORCE) : 0;
    if (own && !named_jump_apply(own, NULL, settings, error))
        return false;
    settings->source[SET_FORCE] = project->ground_settings.source[SET_FORCE];
    settings->c_hex = project->ground_settings.c_hex;
    return true;
}

NamedJumps subject_named_jumps(const Project *project, const Settings *settings) {
    const Link *link = &project->links.link[SET_FORCE];
    Symbol name = project->subject ? project->subject : symbol_from(JUMP_GROUND_NAME);
    NamedJumps jumps = {0};
    add_earlier_jumps(&jumps, &project->named);
    const NamedJump *old = named_jumps_find(&jumps, name);
    if (!old && !project->is_subject_named)
        return jumps;
    const Phrase hex = format_value_hex(settings, SET_FORCE);
    Symbol force = symbol_from(
        *hex.text ? hex.text : format_value_exact(SET_FORCE, settings->value[SET_FORCE]).text);
    const bool is_unchanged =
        values_equal(settings->value[SET_FORCE], project->last_saved.value[SET_FORCE]) &&
        !project->request.options.text[SET_FORCE];
    named_jumps_set(&jumps, name, old && old->force && is_unchanged ? old->force : force, link);
    return jumps;
}

bool subject_lacks_number(const Project *project) {
    return project->is_subject_named && !project->links.link[SET_FORCE].path;
}

ReadingOptions project_reading_options(const Project *project) {
    return (ReadingOptions){.assumptions = &project->assumptions,
                            .subject = project->is_subject_named ? NULL : project->subject};
}
