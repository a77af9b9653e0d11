// Typing the value of a slider, and then the size of a tile or a body if the value needs it.
#include "settings/value_format.h"
#include "tui/dialogs/dialog.h"
#include "tui/slider_row.h"
#include "tui/tuning.h"

static bool accept_size(App *app, const char *text, Error *error) {
    if (!tuning_set_from_text(app, (int)app->dialogs.asked_size, text, error))
        return false;
    if (!tuning_set_from_text(app, app->row, app->dialogs.waiting_value.bytes, error))
        app_show_error(app, error);
    return true;
}

static bool accept_value(App *app, const char *text, Error *error) {
    Dialogs *dialogs = &app->dialogs;
    if (*text == '\0' || tuning_set_from_text(app, app->row, text, error))
        return true;
    if (error->code != ERROR_NEEDS_TILE && error->code != ERROR_NEEDS_BODY)
        return false;
    dialogs->asked_size = error->code == ERROR_NEEDS_TILE ? SET_TILE : SET_BODY;
    if (app->row == (int)dialogs->asked_size)
        return false;
    text_truncate(&dialogs->waiting_value, 0);
    text_add(&dialogs->waiting_value, text);
    field_open(app,
               phrase("How high is one %s, in %s", setting_at(dialogs->asked_size)->name,
                      length_unit_name(&app->study.settings)),
               accept_size);
    return true;
}

void dialog_type_value(App *app, int amount) {
    (void)amount;
    field_open(app, phrase("New %s", row_name(app->row)), accept_value);
}
