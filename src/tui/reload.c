#include "tui/reload.h"

#include "io/path.h"
#include "settings/scale.h"

// The files are polled this often, since POSIX has no change notification.
#define SECONDS_BETWEEN_CHECKS 0.5

double reload_deadline(const App *app) {
    return project_has_files(app->project) ? app->next_file_check : INFINITY;
}

void reload_merge_settings(App *app, const Settings *old, SettingSet replaced) {
    const Example example = app->example;
    example_show(app, false);
    Settings tuned = app->study.settings, before = *old;
    scale_to_units(&tuned, settings_units(&app->project->settings));
    scale_to_units(&before, settings_units(&app->project->settings));
    Settings settings = app->at_start = app->project->settings;
    app->has_read_again = true;
    app->has_current_jumps = false;
    Outcome outcome;
    Error unused;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if ((replaced & setting_bit(id)) || values_equal(tuned.value[id], before.value[id]))
            continue;
        settings.value[id] = tuned.value[id];
        settings.given = (settings.given & ~setting_bit(id)) | (tuned.given & setting_bit(id));
    }
    if (!study_outcome(&settings, &outcome, &unused))
        settings = app->at_start;
    history_push(&app->history, &settings, (Move){0});
    app_refresh(app);
    if (!isnan(app->locked_height))
        app->locked_height = app->study.outcome.height;
    example_show(app, example.is_shown);
    app->example.is_automatic = example.is_automatic;
}

Settings settings_in_files(const Project *project) {
    Settings settings = project->settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings.source[id].unit == 0 || project->resumed_path)
            settings.value[id] = project->last_saved.value[id];
    return settings;
}

bool reload_now(App *app) {
    Project *project = app->project;
    const char *changed = project_find_change(project);
    if (!changed)
        return false;
    const Phrase name = phrase("%s", path_name(changed));
    app->dialogs.picker.has_searched = false;
    const Settings before = settings_in_files(project);
    if (!project_reload(project)) {
        app_show_message(app, "Since %s changed, %s", name.text, project->unreadable.message);
        app->message_is_error = true;
        return false;
    }
    reload_merge_settings(app, &before, 0);
    app_show_message(app, "%s has changed, and was read again.%s", name.text,
                     settings_equal(app_own_settings(app), &project->settings)
                         ? ""
                         : " Your tuning is kept; r drops it.");
    return true;
}

// Most dialogs refer to the files as they were, so the reload waits until the dialog closes.
void reload_if_changed(App *app) {
    if (app->now < reload_deadline(app))
        return;
    app->next_file_check = app->now + SECONDS_BETWEEN_CHECKS;
    if (!app->dialogs.open || app->dialogs.open->allows_reload)
        reload_now(app);
}
