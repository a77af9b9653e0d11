// A text to read, a page at a time, which may end in a question.
#include "tui/dialogs/dialog.h"

#include <string.h>

static void draw(App *app, Pane pane) {
    Pager *pager = &app->dialogs.pager;
    pane_take_left(&pane, 1);
    Pane title = pane_take_top(&pane, 1);
    pane_take_top(&pane, pane.height > 12);

    // Wrap the whole text on an off-screen canvas of generous height, and copy the visible rows.
    Canvas whole = {0};
    Pane rest = canvas_reset(&whole, pane.width, (int)(4 * pager->text.length) / pane.width + 128);
    for (char *line = pager->text.bytes, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        Role role = strncmp(line, "+ ", 2) == 0   ? ROLE_GAIN
                    : strncmp(line, "- ", 2) == 0 ? ROLE_LOSS
                                                  : ROLE_TEXT;
        *end = '\0';
        pane_take_top(&rest, max_int(1, pane_wrap_verbatim(rest, role, line)));
        *end = '\n';
    }
    pager->rows = canvas_used_rows(&whole);
    pager->rows_shown = pane.height;
    pager->first_row = clamp_int(pager->first_row, 0, pager->rows - pane.height);
    pane_copy(pane, &whole, pager->first_row);
    canvas_free(&whole);

    if (pager->rows > pane.height) {
        const char *more =
            pager->first_row + pane.height < pager->rows ? "n for more" : "b for back";
        pane_text(pane_take_right(&title, text_width(more) + 1), 1, 0, ROLE_HEADING, more);
    }
    pane_text_fitted(title, 0, 0, ROLE_HEADING, pager->title.text);
}

static void handle(App *app, Event event) {
    Pager *pager = &app->dialogs.pager;
    int key = event.kind == EVENT_KEY ? event.key : 0;
    bool has_more = pager->first_row + pager->rows_shown < pager->rows;
    bool pages_forward =
        key == PRESS_PAGE_DOWN || key == ' ' || (key == 'n' && (has_more || !pager->answer));
    if (pages_forward || key == PRESS_PAGE_UP || key == 'b')
        pager->first_row = clamp_int(
            pager->first_row + (pages_forward ? 1 : -1) * pager->rows_shown, 0, pager->rows);
    else if (dialog_list_direction(event) != 0)
        pager->first_row =
            clamp_int(pager->first_row + dialog_list_direction(event), 0, pager->rows);
    else if (key != 0 && pager->answer && pager->answer(app, key))
        return;
    else if (key == PRESS_ESCAPE || key == 'q' || key == 'n' ||
             (!pager->answer && (key == PRESS_ENTER || key == '?')))
        dialog_close(app);
}

Text *pager_open(App *app, Phrase title, const char *hints, bool (*answer)(App *app, int key)) {
    static const Dialog PAGER = {draw, handle, false, false};
    Pager *pager = &app->dialogs.pager;
    text_truncate(&pager->text, 0);
    *pager = (Pager){.title = title, .text = pager->text, .answer = answer};
    dialog_open(app, &PAGER, hints);
    return &pager->text;
}
