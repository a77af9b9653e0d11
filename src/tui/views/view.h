// The interface that each view implements, and the table of views.
#ifndef JUMPTUNE_TUI_VIEWS_VIEW_H
#define JUMPTUNE_TUI_VIEWS_VIEW_H

#include "draw/arc.h"
#include "tui/keys.h"

enum { VIEW_COUNT = 6 };

typedef struct {
    const char *name;
    const char *hints;
    const char *advice; // for the status row while nothing else needs it; may be NULL
    void (*draw)(App *app, Pane pane);
    const Action *actions;                   // its own keys, ending in {0}; may be NULL
    void (*scroll)(App *app, int direction); // for the wheel; may be NULL
    size_t state_size;
    bool shows_arc;
    bool is_lesson;

    // For an animated view. Each may be NULL.
    bool (*handle)(App *app, Event event); // gets events first; true if it used the event
    void (*advance)(App *app);             // advances to app->now
    double (*deadline)(const App *app);    // when `advance` is next due
    const char *(*current_hints)(const App *app);

    // Slow work that a key may stop, through progress_goes_on. False if there was none. May be
    // NULL.
    bool (*work_while_idle)(App *app);
    void (*leave)(App *app);
    void (*free_state)(App *app);
} View;

extern const View VIEW_TUNE, VIEW_WHY_CEIL, VIEW_DERIVE, VIEW_FRAMES, VIEW_COMPARE, VIEW_LEVEL;

// NULL past the last.
const View *view_at(int index);
int view_index(const View *view);

// Each view's state starts as zeros.
void views_start(App *app);
void views_free(App *app);
void *view_state(const App *app, const View *view);
void view_show(App *app, int index);
void view_advance(App *app);
double view_deadline(const App *app);

// Axes that are kept between redraws, and reset when the app's scale_revision changes.
typedef struct {
    Axes axes;
    unsigned revision;
} CachedAxes;

Axes *view_axes(const App *app, CachedAxes *cached);

// The options for drawing the arc: the pinned, textbook and logged arcs, the cursor and any
// playback.
ArcOptions view_arc_options(const App *app, CachedAxes *cached);

#endif
