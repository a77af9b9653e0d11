#include "tui/panel.h"

#include "tui/slider_row.h"

#include <string.h>

void panel_open(App *app, int amount) {
    const Settings *settings = &app->study.settings;
    int rows[ROW_COUNT];
    (void)amount;
    if (view_at(app->view)->is_lesson) {
        app_show_message(app, "The lesson has only these three sliders; press 1 for the rest.");
        return;
    }
    if (app->panel.is_open)
        return;
    app->panel = (Panel){.is_open = true, .row_before = app->row};
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (row_is_extra((int)id) && !values_equal(settings->value[id], setting_at(id)->initial))
            app->panel.leading |= setting_bit(id);
    const int count = rows_in_order(app, rows);
    for (int i = 0; i < count && !row_is_extra(app->row); i++)
        app->row = rows[i];
}

void panel_close(App *app) {
    if (!app->panel.is_open)
        return;
    app->row = row_applies(app, app->panel.row_before) ? app->panel.row_before : SET_FORCE;
    app->panel = (Panel){0};
}

// Higher is better; 0 for no match.
static int match_rank(const App *app, int row, const char *typed) {
    const char *name = row_name(row);
    const char *at = strstr(name, typed);
    if (!at)
        return 0;
    return 1 + (at == name) + 2 * row_applies(app, row) + 4 * (strcmp(name, typed) == 0);
}

static void select_typed(App *app) {
    const char *typed = app->panel.typed.text;
    int best = 0;
    for (int row = 1; row < ROW_COUNT; row++)
        if (match_rank(app, row, typed) > match_rank(app, best, typed))
            best = row;
    if (match_rank(app, best, typed) == 0)
        app_show_message(app, "No setting has \"%s\" in its name.", typed);
    else if (row_applies(app, best))
        app->row = best;
    else
        app_show_message(app, "%s has no effect %s.", row_name(best),
                         settings_inactive_reason(&app->study.settings, (SettingId)best));
}

bool panel_type(App *app, int key) {
    enum { MAX_TYPED = 20 };
    char *typed = app->panel.typed.text;
    const int length = (int)strlen(typed);
    if (!app->panel.is_open)
        return false;
    if (key == PRESS_BACKSPACE) {
        typed[max_int(0, length - 1)] = '\0';
    } else if ((key >= 'a' && key <= 'z') || key == '-') {
        app->panel.typed = phrase("%.*s%c", MAX_TYPED, typed, key);
    } else {
        *typed = '\0';
        return false;
    }
    if (*typed)
        select_typed(app);
    return true;
}
