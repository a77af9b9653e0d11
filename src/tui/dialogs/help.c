// The list of keys.
#include "tui/dialogs/dialog.h"

// Lists the keys of an action and of those that share its help, primary keys first: "Up Down k j".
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

void dialog_help(App *app, const Action *common) {
    // The width of the keys column plus the longest help text.
    enum { TWO_COLUMN_WIDTH = 71 };
    const View *view = view_at(app->view);
    Text *text = pager_open(app, phrase("Keys"), PAGER_HINTS, NULL);
    bool is_narrow = app->hit_areas.screen.width < TWO_COLUMN_WIDTH;
    if (view->actions) {
        text_printf(text, "In %s:\n", view->name);
        add_actions(text, view->actions, is_narrow);
        text_add(text, "\nIn every view:\n");
    }
    add_actions(text, common, is_narrow);
    text_add(text, "\nMouse: click, drag or turn the wheel on a slider, and click a view. Hold the "
                   "button on the plot "
                   "to hold the jump button.\n");
}
