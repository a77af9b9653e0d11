// The doubts and notes in full.
#include "base/escape.h"
#include "tui/dialogs/dialog.h"

void dialog_notes(App *app, int amount) {
    (void)amount;
    const Error *unreadable = &app->project->unreadable;
    if (unreadable->status == STATUS_OK && app->notes.count == 0 &&
        app->project->doubts.count == 0) {
        app_show_message(app, "There are no notes on this jump.");
        return;
    }
    Text *text = pager_open(app, phrase("Notes"), PAGER_HINTS, NULL);
    if (unreadable->status != STATUS_OK) {
        escape_for_terminal(text, unreadable->message);
        text_add(text, "\n\n");
    }
    for (int i = 0; i < app->project->doubts.count; i++) {
        text_add(text, "Doubt: ");
        escape_for_terminal(text, app->project->doubts.items[i].text);
        text_add(text, "\n\n");
    }
    for (int i = 0; i < app->notes.count; i++) {
        escape_for_terminal(text, app->notes.line[i]);
        text_add(text, "\n\n");
    }
}
