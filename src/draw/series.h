// A series of points in order of x, for a chart to draw.
#ifndef JUMPTUNE_DRAW_SERIES_H
#define JUMPTUNE_DRAW_SERIES_H

#include "base/list.h"
#include "physics/outcome.h"
#include "physics/plain.h"

typedef struct {
    double x, y;
} Point;

// Starts as {0}.
typedef struct {
    LIST_OF(Point) points;
    bool has_every_frame; // there is one point for each frame
} Series;

// The heights of a flight. A long one is thinned to about two points for each column of the widest
// plot. The landing overshoots the floor, so it is clamped to it.
Series series_of_flight(const Jump *jump, const Outcome *outcome, double x_per_frame);

// The textbook's parabola.
Series series_of_parabola(Plain plain, double x_per_frame);

// Ends it where it first rises above that height. False if it never does.
bool series_cut_at_height(Series *series, double height);
void series_free(Series *series);

// The point at `x`, by linear interpolation; the last point if `x` is past the end.
Point series_at(const Series *series, double x);

// The highest point; the first, if there are several.
Point series_top(const Series *series);

#endif
