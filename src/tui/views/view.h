// The table of views. A new view is one file and one row.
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

    // For a view that moves on its own. Each may be NULL.
    bool (*handle)(App *app, Event event); // sees it first, and returns whether it was used
    void (*advance)(App *app);             // catches up with the app's clock
    double (*deadline)(const App *app);    // when it next needs to
    const char *(*hints_now)(const App *app);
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

// Axes that hold still until the app's scale_revision changes.
typedef struct {
    Axes axes;
    unsigned revision;
} SteadyAxes;

Axes *view_axes(const App *app, SteadyAxes *steady);

// The arc as the app wants it: ghosts, cursor and any jump being played.
ArcOptions view_arc_options(const App *app, SteadyAxes *steady);

#endif
