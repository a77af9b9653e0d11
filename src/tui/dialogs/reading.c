// The texts that are only read: help, notes, and the constants that were copied.
#include "base/escape.h"
#include "export/export.h"
#include "tui/actions.h"

static const char CLOSE_HINTS[] = "n b page  Esc close";

// The keys of an action and of those that share its help: first choices first, as in "Up Down k j".
static void add_keys(Text *out, const Action *first) {
    for (int choice = 0; choice < KEYS_PER_ACTION; choice++)
        for (const Action *action = first; action->run && (action == first || !action->help);
             action++)
            if (action->keys[choice] != 0)
                text_printf(out, "%s ", key_name(action->keys[choice]).text);
}

static void add_actions(Text *out, const Action *actions, bool is_narrow) {
    enum { KEYS_WIDTH = 28 };
    for (const Action *action = actions; action->run; action++) {
        size_t start = out->length;
        if (!action->help)
            continue;
        add_keys(out, action);
        text_printf(out, "%*s%s\n", is_narrow ? 1 : KEYS_WIDTH - (int)(out->length - start), "",
                    action->help);
    }
}

void dialog_help(App *app, int amount) {
    (void)amount;
    const View *view = view_at(app->view);
    Text *text = pager_open(app, phrase("Keys"), CLOSE_HINTS, NULL);
    bool is_narrow = app->places.help.x < 64;
    if (view->actions) {
        text_printf(text, "In %s:\n", view->name);
        add_actions(text, view->actions, is_narrow);
        text_add(text, "\nIn every view:\n");
    }
    add_actions(text, action_at(0), is_narrow);
    text_add(text, "\nMouse: click, drag or turn the wheel on a slider, and click a view. Hold the "
                   "button on the plot "
                   "to hold the jump button.\n");
}

void dialog_notes(App *app, int amount) {
    (void)amount;
    if (app->notes.count == 0 && app->project->doubts.count == 0) {
        app_say(app, "There are no notes on this jump.");
        return;
    }
    Text *text = pager_open(app, phrase("Notes"), CLOSE_HINTS, NULL);
    for (int i = 0; i < app->project->doubts.count; i++) {
        text_add(text, "Doubt: ");
        escape_for_terminal(text, app->project->doubts.items[i]);
        text_add(text, "\n\n");
    }
    for (int i = 0; i < app->notes.count; i++) {
        escape_for_terminal(text, app->notes.line[i]);
        text_add(text, "\n\n");
    }
}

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
                       CLOSE_HINTS, NULL),
            app->clipboard.bytes);
    else
        app_complain(app, &error);
}
