// Taking back the newest write to the game, after showing it.
#include "session/write/undo.h"
#include "tui/dialogs/dialog.h"
#include "tui/reload.h"

static bool answer_undo(App *app, int key) {
    Record record;
    Error error;
    if (key != 'y' && key != PRESS_ENTER)
        return false;
    dialog_close(app);
    if (!record_read(app->dialogs.record_to_undo.bytes, &record)) {
        app_show_message(app, "That write has been undone already.");
    } else if (undo_record(&record, &error)) {
        reload_now(app);
        app_show_message(app, "The write was taken back; u brings back its tuning.");
    } else {
        app_show_error(app, &error);
    }
    record_free(&record);
    return true;
}

// What is open, as the undo command would be given it.
static const char *opened_path(const Project *project) {
    if (project->game_path)
        return project->game_path;
    if (project->settings_path)
        return project->settings_path;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (project->links.link[id].path)
            return project->links.link[id].path;
    return NULL;
}

void dialog_undo_write(App *app, int amount) {
    (void)amount;
    const char *path = opened_path(app->project);
    Records records;
    Record *record;
    Error error;
    if (!path) {
        app_show_message(app, "No game is open, so there is no write to take back.");
        return;
    }
    if (records_find(path, &records, &error) && undo_choose(&records, path, &record, &error)) {
        text_truncate(&app->dialogs.record_to_undo, 0);
        text_add(&app->dialogs.record_to_undo, record->path);
        record_describe(record, pager_open(app, phrase("Take back this write?"),
                                           "Enter or y take it back  Esc cancel", answer_undo));
    } else {
        app_show_error(app, &error);
    }
    records_free(&records);
}
