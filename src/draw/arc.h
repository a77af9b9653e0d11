// Draws one jump's arc, with other arcs for comparison, and the ledge, body and tiles to scale.
#ifndef JUMPTUNE_DRAW_ARC_H
#define JUMPTUNE_DRAW_ARC_H

#include "design/study.h"
#include "draw/chart.h"

typedef struct {
    Axes *axes;           // kept between drawings, so that the scale stays steady
    const Study *pinned;  // may be NULL
    const double *logged; // a log's heights from a take-off, one for each frame; may be NULL
    int logged_frames;
    const char *logged_name; // in the legend
    bool textbook;
    int cursor; // a frame to mark; -1 for none
    int hold;   // of a jump being played, in place of the settings'; -1 for none
} ArcOptions;

void arc_draw(Pane pane, const Study *study, ArcOptions options);

#endif
