// The first view: the arc, the stack and the formula.
#include "draw/overview.h"
#include "tui/app.h"

typedef struct {
    CachedAxes axes;
    bool is_full_width;
} Tune;

static void draw(App *app, Pane pane) {
    Tune *tune = view_state(app, &VIEW_TUNE);
    ArcOptions options = view_arc_options(app, &tune->axes);
    options.is_beside_stack = !tune->is_full_width;
    if (tune->is_full_width)
        arc_draw(pane, &app->study, options);
    app->hit_areas.arc = tune->is_full_width ? pane : overview_draw(pane, &app->study, options);
}

static void toggle_full_width(App *app, int amount) {
    Tune *tune = view_state(app, &VIEW_TUNE);
    (void)amount;
    tune->is_full_width = !tune->is_full_width;
}

static const Action ACTIONS[] = {{{'f'}, toggle_full_width, 0, "the plot alone, at full width"},
                                 {.run = NULL}};

const View VIEW_TUNE = {
    .name = "Tune",
    .hints = "Left/Right adjust  Up/Down select  Enter type  m more  f full plot  u undo",
    .advice = "A row is a frame, which climbs the speed it kept. Press 2 for the lesson.",
    .draw = draw,
    .actions = ACTIONS,
    .state_size = sizeof(Tune),
    .shows_arc = true};
