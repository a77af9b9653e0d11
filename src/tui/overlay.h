// The logged jump that is drawn over the arc, and a status line comparing it with the sliders'
// jump.
#ifndef JUMPTUNE_TUI_OVERLAY_H
#define JUMPTUNE_TUI_OVERLAY_H

#include "draw/arc.h"
#include "log/tail.h"

typedef struct App App;

typedef struct {
    Tail *tail;           // NULL without a log
    double next_read;     // the earliest time of the next read, which limits the read rate
    bool is_quiet;        // the last read found nothing
    unsigned revision;    // app->revision when `status` was computed
    bool log_has_changed; // since `status` was computed
    Text status;
    bool is_warning;
} Overlay;

// The descriptor to wait on, or -1; and the time of the next polling read, or INFINITY.
int overlay_descriptor(const App *app);
double overlay_deadline(const App *app);

// Reads what has arrived, and brings the status up to date with the log and the sliders.
void overlay_update(App *app);
void overlay_add_to_arc(const App *app, ArcOptions *options);

// An action: sets the sliders to the settings fitted to the log.
void overlay_adopt_fit(App *app, int amount);

#endif
