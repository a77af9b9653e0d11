// Saving the tuning in a settings file.
#include "session/saving.h"
#include "tui/dialogs/dialog.h"
#include "tui/reload.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool save_to(App *app, const char *path, Error *error) {
    // Copy the path, since a reload frees the project that may own it.
    char *copy = memory_copy_string(path);
    reload_now(app);
    bool ok = project_save(app->project, copy, app_own_settings(app), error);
    free(copy);
    if (!ok)
        return false;
    app_show_message(app, "Saved %s.%s", app->project->settings_path,
                     project_has_unwritten(app->project, app_own_settings(app))
                         ? " The source is unchanged until w."
                         : "");
    return true;
}

static bool accept_path(App *app, const char *typed, Error *error) {
    Text *confirmed = &app->dialogs.confirmed_path;
    Text path = {0};
    const char *home = getenv("HOME");
    Span name = span_trim(typed, (Span){0, strlen(typed)});
    if (home && strncmp(typed + name.start, "~/", 2) == 0) {
        text_add(&path, home);
        name.start++;
    }
    text_add_span(&path, typed + name.start, name.end - name.start);
    bool ok;
    if (path.length == 0) {
        ok = FAIL(error, STATUS_BAD_INPUT, "Type a file name, such as hero.jump.");
    } else if (access(path.bytes, F_OK) == 0 && strcmp(path.bytes, text_string(confirmed)) != 0) {
        text_truncate(confirmed, 0);
        text_add(confirmed, path.bytes);
        ok =
            FAIL(error, STATUS_BAD_INPUT, "%s exists; Enter again changes its values.", path.bytes);
    } else {
        ok = save_to(app, path.bytes, error);
    }
    text_free(&path);
    return ok;
}

void dialog_save(App *app, int elsewhere) {
    const char *path = app->save_path ? app->save_path : app->project->settings_path;
    Error error;
    if (path && !elsewhere && save_to(app, path, &error))
        return;
    if (path && !elsewhere)
        app_show_error(app, &error);
    text_truncate(&app->dialogs.confirmed_path, 0);
    field_open(app, phrase("Save as"), accept_path);
}
