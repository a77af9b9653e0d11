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
    // Tuning that was saved but never written goes on top of the source's values.
    Error unused;
    if (!settings_equal(&project->unwritten, &project->settings) &&
        study_outcome(&project->unwritten, &outcome, &unused)) {
        history_push(&app->history, &project->unwritten, (Move){0});
        app_refresh(app);
        app_show_message(
            app, "This tuning is saved, but not yet in the game; w writes it, and u drops it.");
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
