#include "draw/frames.h"

#include "draw/stack.h"
#include "tui/app.h"

void frames_view_draw(App *app, Pane pane) {
    enum { TABLE_WIDTH = 44, PICTURE_WIDTH_LEAST = 30 };
    ArcOptions options = view_arc_options(app);
    options.cursor = clamp_int(options.cursor, 0, app->study.outcome.last_frame);
    bool has_pictures = pane.width >= TABLE_WIDTH + PICTURE_WIDTH_LEAST && pane.height >= 10;
    Pane table =
        pane_take_left(&pane, has_pictures ? TABLE_WIDTH + (pane.width > 100 ? 6 : 0) : pane.width);
    app->paging.frames_shown = table.height - 1;
    frames_draw(table, &app->study, options.cursor, &app->paging.first_frame);
    if (!has_pictures)
        return;
    pane_take_left(&pane, 1);
    stack_draw(pane_take_bottom(&pane, pane.height / 2), &app->study, options.cursor);
    arc_draw(pane, &app->study, options);
    app->places.arc = pane;
}

void frames_view_turn_page(App *app, int direction) {
    int frames = direction * max_int(1, app->paging.frames_shown);
    play_stop(app);
    app->cursor = clamp_int(max_int(0, app->cursor) + frames, 0, app->study.outcome.last_frame);
    app->paging.first_frame = max_int(0, app->paging.first_frame + frames);
}
