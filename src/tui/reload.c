#include "tui/reload.h"

#include "io/path.h"

// The files are polled this often, since POSIX has no change notification.
#define SECONDS_BETWEEN_CHECKS 0.5

double reload_deadline(const App *app) {
    return app->project->files.count > 0 ? app->next_file_check : INFINITY;
}

void reload_merge_settings(App *app, const Settings *before, SettingSet replaced) {
    const Example example = app->example;
    example_show(app, false);
    const Settings tuned = app->study.settings;
    Settings settings = app->at_start = app->project->settings;
    Outcome outcome;
    Error unused;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if ((replaced & setting_bit(id)) || values_equal(tuned.value[id], before->value[id]))
            continue;
        settings.value[id] = tuned.value[id];
        settings.given = (settings.given & ~setting_bit(id)) | (tuned.given & setting_bit(id));
    }
    if (settings_units(&settings) != settings_units(before) ||
        !study_outcome(&settings, &outcome, &unused))
        settings = app->at_start;
    history_push(&app->history, &settings, (Move){0});
    app_refresh(app);
    if (!isnan(app->locked_height))
        app->locked_height = app->study.outcome.height;
    example_show(app, example.is_shown);
    app->example.is_automatic = example.is_automatic;
}

// The baseline for finding the user's changes. Saved values are part of it; resumed, unsaved tuning
// is not.
static Settings settings_in_files(const Project *project) {
    Settings settings = project->settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings.source[id].unit == 0 || project->resumed_path)
            settings.value[id] = project->last_saved.value[id];
    return settings;
}

bool reload_now(App *app) {
    Project *project = app->project;
    const char *changed = stamps_find_change(&project->files);
    if (!changed)
        return false;
    const Phrase name = phrase("%s", path_name(changed));
    const Settings before = settings_in_files(project);
    Error error;
    if (!project_reopen(project, SETTING_COUNT, NULL, NULL, &error)) {
        stamps_renew(&project->files);
        error_prefix(&error, "%s has changed, and the jump shown is from before: ", name.text);
        app_show_error(app, &error);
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
