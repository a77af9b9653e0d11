#include "session/saving.h"

#include "design/aim.h"
#include "settings/format.h"
#include "settings/spell.h"

#include <stdlib.h>

Saved project_as_saved(const Project *project, const Settings *settings) {
    Saved saved = {.settings = settings, .links = &project->links, .game = project->game_path};
    for (SettingId id = 0; id < SETTING_COUNT && project->game_path; id++) {
        bool is_read = project->has_jump ? id < SET_SUBPIXELS || id == SET_RUN
                                         : project->reading.read & setting_bit(id);
        // An assumed value is not saved, or it would come back as one that the user had stated.
        bool is_assumed = (project->assumed & setting_bit(id)) &&
                          values_equal(settings->value[id], project->settings.value[id]);
        bool is_same =
            is_read && values_equal(settings->value[id], project->reading.settings.value[id]);
        if (is_assumed && !project->has_jump && id == SET_UNITS)
            continue;
        if (is_same && !values_equal(project->unwritten.value[id], project->settings.value[id]))
            saved.waiting |= setting_bit(id);
        if (is_assumed || (is_same && !(project->stated & setting_bit(id))) ||
            (is_read && id == SET_TIMER && !(settings->given & setting_bit(id))))
            saved.the_games |= setting_bit(id);
        else if (is_read && !project->links.link[id].path)
            saved.overriding |= setting_bit(id);
    }
    return saved;
}

bool project_save(Project *project, const char *path, const Settings *settings, Error *error) {
    Saved saved = project_as_saved(project, settings);
    Phrase summary = phrase("Read from the game. When saved: force %s, gravity %s, height %s.",
                            spell_short(SET_FORCE, settings->value[SET_FORCE]).text,
                            spell_short(SET_GRAVITY, settings->value[SET_GRAVITY]).text,
                            show(metric_of(settings, METRIC_HEIGHT)).text);
    saved.summary = project->has_jump ? summary.text : NULL;
    bool is_watched = !stamps_find_change(&project->files);
    if (!settings_file_save(path, &saved, error))
        return false;
    if (is_watched)
        stamps_renew(&project->files);
    char *copy = memory_copy_string(path);
    free(project->settings_path);
    project->settings_path = copy;
    project->kept = *settings;
    return true;
}
