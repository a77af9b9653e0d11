// Draws one jump's arc, with other arcs for comparison, and the ledge, body and tiles to scale.
#ifndef JUMPTUNE_DRAW_ARC_H
#define JUMPTUNE_DRAW_ARC_H

#include "design/candidates.h"
#include "draw/chart.h"

// Another jump of the same game, or another tuning of this one.
typedef struct {
    const char *name;
    Jump jump;
    Outcome outcome;
    double height; // as it is shown; NAN for one that has no arc
    bool is_in_doubt;
} OtherArc;

typedef struct {
    Axes *axes;                   // kept between drawings, so that the scale stays steady
    const Candidates *candidates; // may be NULL
    const double *logged; // a log's heights from a take-off, one for each frame; may be NULL
    int logged_frames;
    const char *logged_name; // in the legend
    const OtherArc *others;  // each has a letter, in this order
    int other_count;
    const char *name; // of the jump itself, among those
    bool textbook;
    bool is_beside_stack; // the two then always mark a frame, and the legend says so
    int cursor;           // a frame to mark; -1 for none
    int hold;             // of a jump being played, in place of the settings'; -1 for none
} ArcOptions;

static inline char other_arc_letter(int index) {
    return (char)(index < 26 ? 'a' + index : '+');
}

void arc_draw(Pane pane, const Study *study, ArcOptions options);

#endif
