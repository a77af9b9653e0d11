// The table of every frame, beside the arc and the stack.
#include "draw/frames.h"

#include "draw/stack.h"
#include "tui/app.h"

typedef struct {
    CachedAxes axes;
    int first_frame, frames_shown;
} Frames;

static void draw(App *app, Pane pane) {
    enum { TABLE_WIDTH = 44, MIN_PICTURE_WIDTH = 30 };
    Frames *frames = view_state(app, &VIEW_FRAMES);
    ArcOptions options = view_arc_options(app, &frames->axes);
    options.cursor = clamp_int(options.cursor, 0, app->study.outcome.last_frame);
    bool has_pictures = pane.width >= TABLE_WIDTH + MIN_PICTURE_WIDTH && pane.height >= 10;
    Pane table =
        pane_take_left(&pane, has_pictures ? TABLE_WIDTH + (pane.width > 100 ? 6 : 0) : pane.width);
    frames->frames_shown = frames_draw(table, &app->study, options.cursor, &frames->first_frame);
    if (!has_pictures)
        return;
    pane_take_left(&pane, 1);
    stack_draw(pane_take_bottom(&pane, pane.height / 2), &app->study, options.cursor);
    arc_draw(pane, &app->study, options);
    app->hit_areas.arc = pane;
}

static void scroll(App *app, int rows) {
    play_stop(app);
    app->cursor = clamp_int(max_int(0, app->cursor) + rows, 0, app->study.outcome.last_frame);
}

static void turn_page(App *app, int direction) {
    Frames *frames = view_state(app, &VIEW_FRAMES);
    int rows = direction * max_int(1, frames->frames_shown);
    scroll(app, rows);
    frames->first_frame = max_int(0, frames->first_frame + rows);
}

static const Action ACTIONS[] = {{{PRESS_PAGE_DOWN, 'n'}, turn_page, 1, "next and previous page"},
                                 {{PRESS_PAGE_UP, 'b'}, turn_page, -1, NULL},
                                 {.run = NULL}};

const View VIEW_FRAMES = {.name = "Frames",
                          .hints = "] [ frame  n b page  Space play  Left/Right adjust  Tab view",
                          .draw = draw,
                          .actions = ACTIONS,
                          .scroll = scroll,
                          .state_size = sizeof(Frames),
                          .shows_arc = true};
