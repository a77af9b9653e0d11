#include "tui/views/view.h"

#include "tui/app.h"
#include "tui/slider_row.h"

#include <stdlib.h>
#include <string.h>

static const View *const VIEWS[] = {&VIEW_TUNE,   &VIEW_WHY_CEIL, &VIEW_DERIVE,
                                    &VIEW_FRAMES, &VIEW_COMPARE,  &VIEW_LEVEL};
_Static_assert(COUNT_OF(VIEWS) == VIEW_COUNT, "every view is counted");

const View *view_at(int index) {
    return index < VIEW_COUNT ? VIEWS[index] : NULL;
}

int view_index(const View *view) {
    int index = 0;
    while (index + 1 < VIEW_COUNT && VIEWS[index] != view)
        index++;
    return index;
}

void views_start(App *app) {
    for (int i = 0; i < VIEW_COUNT; i++)
        app->view_state[i] =
            memset(memory_resize(NULL, 1, VIEWS[i]->state_size), 0, VIEWS[i]->state_size);
}

void views_free(App *app) {
    for (int i = 0; i < VIEW_COUNT; i++) {
        if (VIEWS[i]->free_state)
            VIEWS[i]->free_state(app);
        free(app->view_state[i]);
    }
}

void *view_state(const App *app, const View *view) {
    return app->view_state[view_index(view)];
}

void view_show(App *app, int index) {
    // Moving between lesson views keeps the user's choice of the example or their own jump.
    bool stays_in_lesson = VIEWS[app->view]->is_lesson && VIEWS[index]->is_lesson;
    if (VIEWS[app->view]->leave)
        VIEWS[app->view]->leave(app);
    app->view = index;
    play_stop(app);
    if (!stays_in_lesson)
        example_update_for_view(app);
    if (VIEWS[index]->is_lesson)
        panel_close(app);
    if (!row_applies(app, app->row))
        app->row = SET_FORCE;
}

void view_advance(App *app) {
    if (VIEWS[app->view]->advance)
        VIEWS[app->view]->advance(app);
}

double view_deadline(const App *app) {
    return VIEWS[app->view]->deadline ? VIEWS[app->view]->deadline(app) : INFINITY;
}

Axes *view_axes(const App *app, CachedAxes *cached) {
    if (cached->revision != app->scale_revision)
        *cached = (CachedAxes){.revision = app->scale_revision};
    return &cached->axes;
}

ArcOptions view_arc_options(const App *app, CachedAxes *cached) {
    ArcOptions options = {.axes = view_axes(app, cached),
                          .candidates = &app->candidates,
                          .textbook = app->shows_textbook,
                          .cursor = app->play.is_running ? app->play.frame : app->cursor,
                          .hold = app->play.by_mouse ? app->play.hold : -1};
    overlay_add_to_arc(app, &options);
    other_arcs_show(&app->other_arcs, &app->jumps, &options);
    return options;
}
