// What is known of an open project's settings: where each came from, and what is not yet kept.
#include "session/project.h"

#include "session/game_layer.h"
#include "session/unlinked.h"

static bool is_writable(const Project *project, SettingId id) {
    return project->settings.source[id].unit > 0 && !subject_lacks_number(project);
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
    return ((known & setting_bit(id)) || measures_get(&project->measures, id) ||
            project->links.link[id].path || setting_is_main(id) || id == SET_UNITS) &&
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
    if (measures_get(&project->measures, id))
        return (Origin){FROM_SOURCE, measures_get(&project->measures, id)->quote, true};
    if (!project->game_path && (project->settings.given & setting_bit(id)))
        return (Origin){.from = FROM_OPTION};
    bool is_from_engine = !setting_is_force_or_gravity(id) &&
                          settings_engine(&project->settings) != engine_at(ENGINE_PLAIN);
    return (Origin){.from = is_from_engine && !(project->assumed & setting_bit(id)) ? FROM_ENGINE
                                                                                    : FROM_ASSUMED};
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

bool project_leaves_open(const Project *project, SettingId id) {
    const Reading *reading = &project->reading;
    if (!game_layer_gives(reading, project->has_jump, id))
        return true;
    if (game_layer_needs(id) && reading->origin[id].from == FROM_ASSUMED)
        return true;
    for (int i = 0; i < reading->doubts.count; i++)
        if (reading->doubts.items[i].settled_by & setting_bit(id))
            return true;
    return false;
}

bool project_is_y_down(const Project *project) {
    return project->has_jump ? project->reading.is_y_down : project->links.link[SET_FORCE].raw < 0;
}

Settings project_game_settings(const Project *project) {
    Settings settings = project->settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (project->links.link[id].path)
            settings.value[id] = project->links.link[id].value;
        else if (setting_is_about_play(id))
            continue;
        else if (is_writable(project, id) || !project_leaves_open(project, id))
            settings.value[id] = project->reading.settings.value[id];
    }
    return settings;
}

bool project_has_measured(const Project *project, const Settings *settings, SettingId id) {
    const Measure *measure = measures_get(&project->measures, id);
    return measure && !(project->stated & setting_bit(id)) &&
           values_equal(settings->value[id], number_value(measure->value));
}

ExportOptions project_export_options(const Project *project) {
    ExportOptions options = {.syntax = syntax_at(0), .y_down = project_is_y_down(project)};
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const char *path = project_origin(project, id).quote.path;
        if (path && language_of(path)) {
            options.syntax = syntax_at(names_find(syntax_name_at, language_of(path)->export_name));
            break;
        }
    }
    return options;
}
