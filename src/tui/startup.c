#include "tui/startup.h"

#include "tui/dialogs/dialog.h"

#include <stdlib.h>

bool app_start(App *app, Project *project, Error *error) {
    *app = (App){.project = project, .row = SET_FORCE, .dragged_row = ROW_NONE, .cursor = -1};
    views_start(app);
    Outcome outcome;
    if (!study_outcome(&project->settings, &outcome, error))
        return false;
    app_restart(app);
    // The source's values win over tuning that was saved but never written to it. That tuning
    // becomes a redo entry.
    Error unused;
    if (!settings_equal(&project->unwritten, &project->settings) &&
        study_outcome(&project->unwritten, &outcome, &unused)) {
        history_push(&app->history, &project->unwritten, (Move){0});
        history_move(&app->history, -1);
        app_show_message(
            app, "The settings file has tuning that is not in the source; U brings it back.");
    }
    if (doubts_find(&project->doubts, metric_bit(METRIC_HEIGHT)) && !project->settings_path &&
        !project->resumed_path)
        dialog_origins(app, 0);
    return true;
}

void app_free(App *app) {
    history_free(&app->history);
    history_free(&app->example.hidden);
    views_free(app);
    dialogs_free(&app->dialogs);
    jump_list_free(&app->jumps);
    free(app->other_arcs.items);
    text_free(&app->message);
    text_free(&app->clipboard);
    text_free(&app->overlay.status);
}
