// The two views that show the lesson's pages: Why ceil and Derive.
#include "draw/lesson.h"

#include "tui/app.h"

enum { STEPS = LESSON_PAGES - LESSON_FIRST_DERIVE_PAGE };

// A page that is too long for the pane is shown a part at a time.
static void draw_page(App *app, Pane pane, int page) {
    Paging *paging = &app->paging;
    Canvas whole = {0};
    lesson_draw(&whole, &app->study, page,
                (LessonOptions){pane.width, pane.height, app->cursor, true, true});
    int rows = canvas_used_rows(&whole);
    bool fits = rows <= pane.height;
    Pane foot = pane_take_bottom(&pane, fits ? 0 : 1);
    paging->parts = fits ? 1 : (rows - 1) / max_int(1, pane.height) + 1;
    paging->part = min_int(paging->part, paging->parts - 1);
    pane_copy(pane, &whole, paging->part * pane.height);
    if (!fits)
        pane_text_right(foot, foot.width, 0, ROLE_HEADING,
                        phrase("part %d of %d; n for more", paging->part + 1, paging->parts).text);
    canvas_free(&whole);
}

static bool turn_part(Paging *paging, int direction) {
    int part = paging->part + direction;
    if (part < 0 || part >= paging->parts)
        return false;
    paging->part = part;
    return true;
}

void why_ceil_draw(App *app, Pane pane) {
    draw_page(app, pane, 0);
}

void why_ceil_turn_page(App *app, int direction) {
    if (!turn_part(&app->paging, direction) && direction > 0)
        app_say(app, "That is all of this lesson. Press 3 to derive the formula.");
}

void derive_draw(App *app, Pane pane) {
    draw_page(app, pane, LESSON_FIRST_DERIVE_PAGE + app->paging.step);
}

void derive_turn_page(App *app, int direction) {
    Paging *paging = &app->paging;
    int step = paging->step + direction;
    if (turn_part(paging, direction) || step < 0)
        return;
    if (step == STEPS) {
        app_say(app, "That was the last step.");
        return;
    }
    paging->step = step;
    paging->part = 0;
    paging->parts = 1;
}

int derive_last_frame(const App *app) {
    return lesson_loop_turns(&app->study);
}
