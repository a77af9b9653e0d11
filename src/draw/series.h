// Points in order of x. A flight, a ghost and a log are all the same to a chart.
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
    bool has_every_frame; // one point for each
} Series;

// A long flight is thinned to about two points for each column of the widest plot. A landing
// overshoots the floor, and is drawn on it.
Series series_of_flight(const Jump *jump, const Outcome *outcome, double x_per_frame);

// The textbook's parabola.
Series series_of_parabola(Plain plain, double x_per_frame);

void series_free(Series *series);

// The point at `x`, between the two nearest.
Point series_at(const Series *series, double x);

// The first of the highest.
Point series_top(const Series *series);

#endif
