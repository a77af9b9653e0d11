#include "tui/app.h"

#include "design/notes.h"
#include "tui/actions.h"
#include "tui/mouse.h"
#include "tui/rows.h"

#include <string.h>

bool app_start(App *app, Project *project, Error *error) {
    *app = (App){.project = project, .dragged_row = ROW_NONE, .cursor = -1};
    views_start(app);
    Outcome outcome;
    bool lacks_jump = project_lacks_jump(project);
    project->request.may_guess = lacks_jump;
    if ((lacks_jump && !project_reopen(project, SETTING_COUNT, NULL, NULL, error)) ||
        !study_outcome(&project->settings, &outcome, error))
        return false;
    app_restart(app);
    // The source wins over tuning that was saved but never written, so that waits as a redo.
    Error unused;
    if (!settings_equal(&project->unwritten, &project->settings) &&
        study_outcome(&project->unwritten, &outcome, &unused)) {
        history_push(&app->history, &project->unwritten, (Move){0});
        history_travel(&app->history, -1);
        app_say(app, "The settings file has tuning that is not in the source; U brings it back.");
    }
    if (project->doubts.count > 0 && !project->settings_path && !project->resumed_path)
        dialog_origins(app, 0);
    return true;
}

void app_free(App *app) {
    history_free(&app->history);
    history_free(&app->example.hidden);
    views_free(app);
    dialogs_free(&app->dialogs);
    text_free(&app->message);
    text_free(&app->clipboard);
    text_free(&app->overlay.status);
}

void app_restart(App *app) {
    example_show(app, false);
    app->at_start = app->project->settings;
    app->locked_height = NAN;
    memset(app->slider_top, 0, sizeof app->slider_top);
    history_start(&app->history, &app->at_start);
    app_refresh(app);
}

void app_refresh(App *app) {
    // Nothing enters the history without having been flown, so this cannot fail.
    Error unused;
    study_make(&history_now(&app->history)->settings, &app->study, &unused);
    app->notes = app->project->notes;
    // Most round numbers tie in their timing, and a note that is always there is never read.
    notes_on_jump(&app->study, TIE_IN_HEIGHT, &app->notes);
    app->revision++;
    app->cursor = min_int(app->cursor, app->study.outcome.last_frame);
    play_stop(app);
    if (!row_applies(app, app->row))
        app->row = SET_FORCE;
}

const Settings *app_own_settings(const App *app) {
    return &history_now(app->example.is_shown ? &app->example.hidden : &app->history)->settings;
}

void app_say(App *app, const char *format, ...) {
    // Built apart, since the old message may be one of the arguments.
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    text_free(&app->message);
    app->message = message;
    app->message_is_complaint = false;
}

void app_complain(App *app, const Error *error) {
    app_say(app, "%s", error->message);
    app->message_is_complaint = true;
}

void app_handle(App *app, Event event) {
    const View *view = view_at(app->view);
    if (event.kind == EVENT_KEY || event.kind == EVENT_CLICK)
        text_truncate(&app->message, 0);
    app->has_key_releases |= event.kind == EVENT_HAS_KEY_RELEASES;
    if ((!app->dialogs.open && view->handle && view->handle(app, event)) ||
        event.kind == EVENT_KEY_RELEASE || event.kind == EVENT_HAS_KEY_RELEASES)
        return;
    if (app->dialogs.open)
        app->dialogs.open->handle(app, event);
    else if (event.kind == EVENT_KEY)
        actions_press(app, event.key);
    else if (event.kind != EVENT_PASTED)
        mouse_handle(app, event);
}
