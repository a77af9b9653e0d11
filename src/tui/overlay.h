// The logged jump that is drawn over the arc, and what it says about the sliders' jump.
#ifndef JUMPTUNE_TUI_OVERLAY_H
#define JUMPTUNE_TUI_OVERLAY_H

#include "draw/arc.h"
#include "log/tail.h"

typedef struct App App;

typedef struct {
    Tail *tail;        // NULL without a log
    double next_read;  // not before this, so that a stream of rows costs a few reads a second
    bool is_quiet;     // the last read found nothing
    unsigned revision; // the app's, when `status` was worked out
    bool has_news;     // the log has changed since then
    Text status;
    bool is_warning;
} Overlay;

// The descriptor to wait on, or -1; and when to read whatever it says, or INFINITY.
int overlay_descriptor(const App *app);
double overlay_deadline(const App *app);

// Reads what has arrived, and brings the status up to date with the log and the sliders.
void overlay_update(App *app);
void overlay_add_to_arc(const App *app, ArcOptions *options);

// An action: moves the sliders to the settings that give the log.
void overlay_adopt_fit(App *app, int amount);

#endif
