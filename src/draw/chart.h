// Arcs on labelled axes.
#ifndef JUMPTUNE_DRAW_CHART_H
#define JUMPTUNE_DRAW_CHART_H

#include "draw/axis.h"
#include "draw/canvas.h"
#include "physics/outcome.h"
#include "physics/plain.h"

typedef struct {
    Axis x, y;
} Axes;

typedef struct {
    Pane field; // right of the y axis; its row for height 0 is the x axis
    double columns_per_unit, rows_per_unit;
    int ground; // that row
} Chart;

typedef struct {
    double low, high, right; // must show
    double tile;             // 0 for none
    const char *x_unit;
    bool x_is_frames;
} Extent;

typedef struct {
    const Jump *jump;
    const Outcome *outcome;
    double x_per_frame;
    char glyph;
    Role role;
    int turn, turns; // curves that share cells take columns in turn; 0 turns to draw over all
} Curve;

// Widens the extent to hold the curve.
void extent_include(Extent *extent, const Curve *curve);

// Draws the axes, with the x labels on the pane's last row.
Chart chart_begin(Pane pane, Axes *axes, Extent extent);

int chart_row(const Chart *chart, double height);
void chart_curve(const Chart *chart, const Curve *curve);

// Puts a glyph where the curve is on that frame.
void chart_mark(const Chart *chart, const Curve *curve, int frame, char glyph, Role role);

void chart_parabola(const Chart *chart, Plain plain, double x_per_frame, char glyph);

#endif
