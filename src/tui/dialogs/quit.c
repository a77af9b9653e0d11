// Asking before unsaved tuning is lost.
#include "base/escape.h"
#include "session/unlinked.h"
#include "tui/dialogs/dialog.h"

static bool answer_quit(App *app, int key) {
    if (key != 'y' && key != 'q' && key != 's' && key != 'w')
        return false;
    dialog_close(app);
    app->quit = key == 'y' || key == 'q';
    if (key == 's')
        dialog_save(app, 0);
    if (key == 'w')
        dialog_write(app, 0);
    return true;
}

void dialog_quit(App *app, int amount) {
    (void)amount;
    const Settings *own = app_own_settings(app);
    const SettingSet unsaved = app->save_path ? 0 : project_find_unsaved(app->project, own);
    bool unwritten = project_has_unwritten(app->project, own);
    const bool has_unsaved_links = app->project->has_unsaved_links && !app->save_path;
    // With no file open, nothing else is asked about either.
    const bool has_unsaved_pins =
        app->project->has_unsaved_pins && !app->save_path && project_has_files(app->project);
    app->quit = !unsaved && !unwritten && !has_unsaved_links && !has_unsaved_pins;
    if (app->quit)
        return;
    Text *text = pager_open(app, phrase("Quit without saving?"),
                            "y quit  s save  w write  Esc stay", answer_quit);
    if (unsaved && !app->project->settings_path) {
        text_add(text, "The game has no number for ");
        unlinked_changes_list(own, unsaved, text);
        text_add(text, "; s saves that in a settings file.\n");
    } else if (unsaved) {
        escape_for_terminal(text, app->project->settings_path);
        text_add(text, " has unsaved changes; s saves them.\n");
    }
    if (has_unsaved_links)
        text_add(text,
                 "The numbers that you picked are not saved; s keeps them in a settings file.\n");
    if (has_unsaved_pins)
        text_add(text, "The pins are not saved; s keeps them in a settings file.\n");
    if (unwritten)
        text_add(text, "The game's constants have unsaved changes; w writes them to the source.\n");
}
