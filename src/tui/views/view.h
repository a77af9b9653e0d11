// The table of views. A new view is one file and one row.
#ifndef JUMPTUNE_TUI_VIEWS_VIEW_H
#define JUMPTUNE_TUI_VIEWS_VIEW_H

#include "draw/arc.h"

typedef struct App App;

enum { VIEW_COUNT = 5 };

typedef struct {
    const char *name;
    const char *hints;
    void (*draw)(App *app, Pane pane);
    void (*turn_page)(App *app, int direction); // may be NULL
    int (*last_frame)(const App *app);          // for the cursor; NULL for the flight's own
    bool shows_arc;
    bool is_lesson;
} View;

// Where the paged views stand.
typedef struct {
    int step;        // of the derivation, from 0
    int part, parts; // of a page that is too long for the screen
    int first_frame, frames_shown;
} Paging;

const View *view_at(int index);

// The arc as the app wants it in the present view: ghosts, cursor and any jump being played.
ArcOptions view_arc_options(App *app);

void tune_draw(App *app, Pane pane);
void why_ceil_draw(App *app, Pane pane);
void why_ceil_turn_page(App *app, int direction);
void derive_draw(App *app, Pane pane);
void derive_turn_page(App *app, int direction);
int derive_last_frame(const App *app);
void frames_view_draw(App *app, Pane pane);
void frames_view_turn_page(App *app, int direction);
void compare_draw(App *app, Pane pane);

#endif
