#include "tui/layout.h"

#include "io/path.h"
#include "settings/preset.h"
#include "tui/slider_draw.h"
#include "tui/slider_row.h"

#include <string.h>

// Below the MIN size only a notice is drawn. From ROOMY_HEIGHT there is space for the status and
// "More" rows, and from ROOMY_WIDTH for every tab's name and for the panel beside the view.
enum { MIN_WIDTH = 40, MIN_HEIGHT = 12, ROOMY_HEIGHT = 18, ROOMY_WIDTH = 76 };

static Phrase title(const App *app) {
    const Project *project = app->project;
    const char *path = project->settings_path ? project->settings_path : project->game_path;
    const Settings *own = app_own_settings(app);
    if (app->example.is_shown)
        return phrase("example");
    if (view_at(app->view)->is_lesson && app->study.complication)
        return phrase("simplified");
    // For a folder, show the name of the file that holds the jump.
    const Quote launch = project->reading.origin[SET_FORCE].quote;
    if (path == project->game_path && launch.path && !language_of(path))
        path = launch.path;
    bool is_changed = project_find_unsaved(project, own) || project_has_unwritten(project, own);
    if (path && !(project->game_path && own->preset))
        return phrase("%s%.100s", is_changed ? "*" : "", path_name(path));
    return phrase("%s", own->preset ? own->preset->name : "");
}

// The title replaces the program's name, and is cut to the width that the tabs leave.
static void draw_tabs(App *app, Pane row) {
    const bool roomy = row.width >= ROOMY_WIDTH;
    const Phrase own_title = title(app),
                 name = *own_title.text || !roomy ? own_title : phrase("jumptune");
    Phrase labels[VIEW_COUNT];
    int tabs_width = 0, x = 0;
    for (int view = 0; view < VIEW_COUNT; view++) {
        labels[view] = roomy || view == app->view ? phrase("%d %s", view + 1, view_at(view)->name)
                                                  : phrase("%d", view + 1);
        tabs_width += text_width(labels[view].text) + 2;
    }
    app->hit_areas.help = pane_take_right(&row, 6);
    pane_text(app->hit_areas.help, 0, 0, ROLE_TEXT, "? help");
    const int room = row.width - tabs_width - 1;
    if (roomy)
        x = 1 + min_int(room, max_int(text_width("jumptune"), text_width(name.text)) + 1);
    if (roomy || room > 10)
        pane_text_fitted(
            pane_part(row, roomy ? 1 : max_int(tabs_width, row.width - 1 - text_width(name.text)),
                      0, room, 1),
            0, 0, ROLE_HEADING, name.text);
    for (int view = 0; view < VIEW_COUNT; view++) {
        const bool is_current = view == app->view;
        app->hit_areas.tab[view] = pane_part(row, x, 0, text_width(labels[view].text) + 2, 1);
        x = pane_printf(row, x, 0, is_current ? ROLE_SELECTED : ROLE_TEXT,
                        is_current ? "[%s]" : " %s ", labels[view].text);
    }
}

// Hints are separated by two spaces. The last always shows, and as many of the others as fit.
static void draw_hints(Pane row, const char *hints) {
    const char *last = hints;
    for (const char *gap = hints; (gap = strstr(gap, "  ")); gap += 2)
        last = gap + 2;
    int x = 1;
    for (const char *hint = hints, *gap; hint < last; hint = gap + 2) {
        gap = strstr(hint, "  ");
        if (x + (int)(gap - hint) + 2 + text_width(last) <= row.width)
            x = pane_printf(row, x, 0, ROLE_TEXT, "%.*s  ", (int)(gap - hint), hint);
    }
    pane_text_fitted(row, x, 0, ROLE_TEXT, last);
}

// A long message is drawn over the bottom of the view, so that the view is not resized.
static void draw_message(const App *app, Pane above_keys) {
    Pane rows =
        pane_take_bottom(&above_keys, wrapped_rows(app->message.bytes, above_keys.width - 1));
    pane_fill(rows, ' ', ROLE_TEXT);
    pane_take_left(&rows, 1);
    pane_wrap_verbatim(rows, app->message_is_error ? ROLE_WARNING : ROLE_HEADING,
                       app->message.bytes);
}

static bool has_warning(const App *app) {
    return app->notes.count + app->project->doubts.count > 0 ||
           app->project->unreadable.status != STATUS_OK;
}

// A file that cannot be read comes first, and then a doubt.
static void draw_note(const App *app, Pane row) {
    const Project *project = app->project;
    Text note = {0};
    if (project->unreadable.status != STATUS_OK)
        text_add(&note, project->unreadable.message);
    else if (project->doubts.count > 0)
        text_printf(&note, "doubt: %s", project->doubts.items[0].text);
    else
        text_printf(&note, "note: %s", app->notes.line[0]);
    if (app->notes.count + project->doubts.count > 1 || 1 + text_width(note.bytes) > row.width)
        pane_text(pane_take_right(&row, 7), 1, 0, ROLE_TEXT, "! more");
    pane_text_fitted(row, 1, 0, ROLE_WARNING, note.bytes);
    text_free(&note);
}

static void draw_status(const App *app, Pane row) {
    bool explains_row = app->row != SET_FORCE && app->row != SET_GRAVITY;
    const char *advice = view_at(app->view)->advice;
    if (has_warning(app) && !app->panel.is_open)
        draw_note(app, row);
    else if (explains_row)
        pane_text_fitted(row, 1, 0, ROLE_TEXT,
                         phrase("%s: %s", row_name(app->row), row_help(app->row)).text);
    else if (advice)
        pane_text_fitted(row, 1, 0, ROLE_MARK, advice);
}

static void draw_body(App *app, Pane body, bool roomy) {
    const View *view = view_at(app->view);
    bool row_needs_place = row_is_extra(app->row) && !app->panel.is_open;
    if (row_needs_place || (roomy && !view->is_lesson))
        sliders_draw_more(app, pane_take_top(&body, 1));
    if (app->panel.is_open) {
        sliders_draw_panel(app, pane_take_right(&body, body.width >= ROOMY_WIDTH && !view->is_lesson
                                                           ? PANEL_WIDTH
                                                           : body.width));
        if (body.width == 0)
            return;
    }
    view->draw(app, pane_part(body, 1, 0, body.width - 1, body.height));
}

static Phrase hints_of(const App *app) {
    if (app->dialogs.open)
        return phrase("%s", app->dialogs.hints);
    if (app->panel.is_open)
        return phrase("Type a name to find it  Left/Right adjust  Enter type  Esc close");
    const Project *project = app->project;
    const View *view = view_at(app->view);
    const bool has_jumps = app->other_arcs.count > 0 && !view->is_lesson && !app->is_playing_room;
    return phrase("%s%s%s  q quit", has_jumps ? "J next jump  " : "",
                  view->is_lesson || app->is_playing_room ? ""
                  : project->game_path                    ? "w write  o origins  "
                  : links_any(&project->links)            ? "w write  "
                  : project->settings_path                ? "s save  "
                                                          : "",
                  view->current_hints ? view->current_hints(app) : view->hints);
}

void layout_draw(App *app, Pane screen) {
    const Dialog *dialog = app->dialogs.open;
    app->hit_areas = (HitAreas){.screen = screen};
    if (screen.width < MIN_WIDTH || screen.height < MIN_HEIGHT) {
        pane_wrap(screen, ROLE_TEXT,
                  phrase("jumptune needs %dx%d; this is %dx%d.", MIN_WIDTH, MIN_HEIGHT,
                         screen.width, screen.height)
                      .text);
        return;
    }
    bool roomy = screen.height >= ROOMY_HEIGHT;
    draw_tabs(app, pane_take_top(&screen, 1));
    Pane above_keys = screen;
    Pane keys = pane_take_bottom(&screen, 1);
    // A short screen has one row for both the keys and any message.
    if (roomy || dialog)
        above_keys = screen;
    // A page of the lesson needs every row, and has no notes to show.
    const bool is_lesson = view_at(app->view)->is_lesson;
    Pane status = pane_take_bottom(
        &screen, roomy && (dialog ? !dialog->is_one_row || !is_lesson : !is_lesson));

    if ((app->overlay.tail || app->overlay.status.length > 0) && !is_lesson &&
        (!dialog || dialog->is_one_row))
        pane_text_fitted(pane_take_bottom(&screen, 1), 1, 0,
                         app->overlay.is_warning ? ROLE_WARNING : ROLE_GAIN,
                         text_string(&app->overlay.status));
    if (!dialog || dialog->is_one_row) {
        sliders_draw_main(app, &screen);
        draw_body(app, screen, roomy);
    }
    if (dialog)
        dialog->draw(app, dialog->is_one_row ? keys : screen);
    if (dialog && dialog->is_one_row)
        draw_hints(status, app->dialogs.hints);
    else if (!dialog && !roomy && !is_lesson && has_warning(app))
        draw_note(app, keys);
    else
        draw_hints(keys, hints_of(app).text);
    if (!dialog)
        draw_status(app, status);
    if (app->message.length > 0)
        draw_message(app, above_keys);
}
