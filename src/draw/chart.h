// Series of points on labelled axes.
#ifndef JUMPTUNE_DRAW_CHART_H
#define JUMPTUNE_DRAW_CHART_H

#include "draw/axis.h"
#include "draw/line.h"

typedef struct {
    Axis x, y;
} Axes;

typedef struct {
    Pane plot; // right of the y axis; its row for height 0 is the x axis
    double columns_per_unit, rows_per_unit;
    int ground; // that row
} Chart;

typedef struct {
    double low, high, right; // the range to show: y from low to high, x from 0 to right
    double tile;             // the tile size, for ticks to be multiples of; 0 for none
    const char *x_unit;
    bool x_is_frames;
} Extent;

// Widens the extent to hold the series.
void extent_include(Extent *extent, const Series *series);

// Draws the axes, with the x labels on the pane's last row. If `x_unit` is NULL there are no x
// labels, and the extent fills the width.
Chart chart_begin(Pane pane, Axes *axes, Extent extent);

int chart_row(const Chart *chart, double height);
void chart_line(const Chart *chart, const Series *series, LineStyle style, Role role);
void chart_mark(const Chart *chart, Point point, char glyph, Role role);

// Whether the series' frames lie far enough apart for each to have a mark.
bool chart_can_mark_frames(const Chart *chart, const Series *series);
void chart_mark_points(const Chart *chart, const Series *series, char glyph, Role role);

// Writes the text in the nearest free place, preferably above the point. False if there is none.
bool chart_label(const Chart *chart, Point point, const char *text, Role role);

// Writes it only if there is room straight above or beside the point, where it cannot seem to be
// another's.
void chart_label_above(const Chart *chart, Point point, const char *text, Role role);

#endif
