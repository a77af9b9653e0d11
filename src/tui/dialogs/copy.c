// Copying the constants to the clipboard.
#include "export/export.h"
#include "tui/dialogs/dialog.h"

// The language of the game's source, or else C.
static const Syntax *syntax_to_copy(const App *app) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const char *path = project_origin(app->project, id).quote.path;
        if (path && language_of(path))
            return syntax_at(names_find(syntax_name_at, language_of(path)->export_name));
    }
    return syntax_at(0);
}

void dialog_copy(App *app, int amount) {
    (void)amount;
    example_show(app, false);
    ExportOptions options = {.syntax = syntax_to_copy(app),
                             .y_down = app->project->has_jump
                                           ? app->project->reading.is_y_down
                                           : app->project->links.link[SET_FORCE].raw < 0,
                             .only_constants = true};
    Error error;
    text_truncate(&app->clipboard, 0);
    if (export_code(&app->study, options, &app->clipboard, &error))
        text_add(
            pager_open(app,
                       phrase("Copied, if your terminal allows it. If not, Shift-drag over these:"),
                       PAGER_HINTS, NULL),
            app->clipboard.bytes);
    else
        app_show_error(app, &error);
}
