// Sorting the settings: which a write changes, which it takes as given, and which it refuses.
#include "game/write/retune.h"
#include "session/game_layer.h"
#include "session/unlinked.h"
#include "session/write/write.h"
#include "settings/scale.h"
#include "settings/value_format.h"

static bool fail_without_number(const Project *project, const Settings *settings, SettingId id,
                                Error *error) {
    const Quote *quote = &project->reading.origin[id].quote;
    const char *name = setting_at(id)->name;
    const Phrase value = format_value(id, settings->value[id]);
    if (retune_can_change(&project->reading, id, true))
        return FAIL(error, STATUS_NO_ANSWER,
                    "this needs %s %s, which is a project-wide setting (%s:%d); set --%s or solve "
                    "--for %s to change it",
                    name, value.text, quote->path ? quote->path : project->game_path, quote->line,
                    name, name);
    return FAIL(error, STATUS_NO_ANSWER, "this needs %s %s, and the game has no number for that",
                name, value.text);
}

static bool fail_as_contradicted(const Project *project, SettingId id, Error *error) {
    const char *name = setting_at(id)->name;
    return FAIL(error, STATUS_NO_ANSWER,
                "the game has no %s to change, and its files give %s, not %s; leave out --%s", name,
                format_value(id, project->reading.settings.value[id]).text,
                format_value(id, project->settings.value[id]).text, name);
}

static SettingSet find_checked_links(const Project *project) {
    const Reading *reading = &project->reading;
    SettingSet checked = 0;
    if (!project->has_jump || reading->doubts.count > 0)
        return 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Link *link = &project->links.link[id];
        if (link->path && (reading->read & setting_bit(id)) &&
            !link_differs(link, &reading->settings))
            checked |= setting_bit(id);
    }
    return checked;
}

// A link that the reading does not confirm means that the user describes the jump, with options for
// the rest of it.
static bool is_described_by_user(const Project *project, SettingSet checked_links) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (project->links.link[id].path && !(checked_links & setting_bit(id)))
            return true;
    return !project->has_jump;
}

static bool differs_from_reading(const Reading *reading, const Settings *settings, SettingId id) {
    const Value read = reading->settings.value[id];
    return !values_equal(scale_in_form(settings, id, read.form), read);
}

// For a setting that differs from the reading, and that no number of the game can change.
static bool sort_unwritable(const Project *project, const Settings *settings, SettingId id,
                            Intent *intent, Error *error) {
    const bool is_described = is_described_by_user(project, intent->checked_links);
    intent->kept |= setting_bit(id);
    if (!values_equal(settings->value[id], project->settings.value[id])) {
        if (!is_described && !links_any(&project->links))
            return fail_without_number(project, settings, id, error);
        return true;
    }
    if (is_described || project_leaves_open(project, id))
        return true;
    if (project->request.options.text[id])
        return fail_as_contradicted(project, id, error);
    intent->corrections |= setting_bit(id);
    return true;
}

bool intent_of(const Project *project, const Reading *reading, const WriteRequest *request,
               Intent *intent, Error *error) {
    const Settings *settings = &request->settings;
    *intent = (Intent){.checked_links = find_checked_links(project)};
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Link *link = &project->links.link[id];
        if (link->path) {
            if (link_differs(link, settings))
                intent->changed |= setting_bit(id);
        } else if (setting_is_about_play(id)) {
            intent->kept |= setting_bit(id);
        } else if (settings_inactive_reason(settings, id) ||
                   !differs_from_reading(reading, settings, id)) {
            continue;
        } else if (retune_can_change(reading, id, request->asked & setting_bit(id))) {
            intent->changed |= setting_bit(id);
        } else if (!sort_unwritable(project, settings, id, intent, error)) {
            return false;
        }
    }
    intent->unwritten = unlinked_changes(&project->settings, settings);
    intent->kept |= intent->unwritten;
    return true;
}
