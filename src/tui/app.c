#include "tui/app.h"

#include "design/notes.h"
#include "tui/slider_row.h"

#include <stdlib.h>
#include <string.h>

void app_restart(App *app) {
    example_show(app, false);
    app->at_start = app->project->settings;
    app->locked_height = NAN;
    memset(app->slider_top, 0, sizeof app->slider_top);
    history_start(&app->history, &app->at_start, HISTORY_OWN_CAPACITY);
    app_refresh(app);
}

void app_refresh_other_arcs(App *app) {
    free(app->other_arcs.items);
    app->other_arcs = (OtherArcs){0};
    if (!app->example.is_shown)
        app->other_arcs = other_arcs_make(&app->jumps, &app->study.settings, !app->leaves_others);
}

void app_refresh(App *app) {
    // Settings are simulated before they enter the history, so this cannot fail.
    Error unused;
    study_make(&history_current(&app->history)->settings, &app->study, &unused);
    app->notes = app->project->notes;
    // Note only ties that change the height. Most round numbers have a tie in timing, so that note
    // would nearly always show.
    notes_on_jump(&app->study, TIE_IN_HEIGHT, &app->notes);
    app_refresh_other_arcs(app);
    app->candidates =
        app->example.is_shown ? (Candidates){0} : project_candidates(app->project, &app->study);
    app->revision++;
    app->cursor = min_int(app->cursor, app->study.outcome.last_frame);
    play_stop(app);
    if (!row_applies(app, app->row))
        app->row = SET_FORCE;
}

const Settings *app_own_settings(const App *app) {
    return &history_current(app->example.is_shown ? &app->example.hidden : &app->history)->settings;
}

void app_show_message(App *app, const char *format, ...) {
    // Format into a new buffer, since the old message may be one of the arguments.
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    text_free(&app->message);
    app->message = message;
    app->message_is_error = false;
}

void app_show_error(App *app, const Error *error) {
    app_show_message(app, "%s", error->message);
    app->message_is_error = true;
}
