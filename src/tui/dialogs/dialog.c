#include "tui/dialogs/dialog.h"

void dialog_open(App *app, const Dialog *dialog, const char *hints) {
    app->dialogs.open = dialog;
    app->dialogs.hints = hints;
    app->dialogs.selected = 0;
    play_stop(app);
}

void dialog_close(App *app) {
    app->dialogs.open = NULL;
}

void dialogs_free(Dialogs *dialogs) {
    text_free(&dialogs->field.text);
    text_free(&dialogs->waiting_value);
    text_free(&dialogs->pager.text);
    write_dialog_free(&dialogs->write);
    text_free(&dialogs->record_to_undo);
    text_free(&dialogs->confirmed_path);
    picker_free(&dialogs->picker);
}

int dialog_list_direction(Event event) {
    if (event.kind == EVENT_KEY)
        return key_vertical(event.key);
    return event.kind == EVENT_WHEEL_UP ? -1 : event.kind == EVENT_WHEEL_DOWN;
}
