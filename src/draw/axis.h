// A chart axis with round labels, which keeps its scale while the values change a little.
#ifndef JUMPTUNE_DRAW_AXIS_H
#define JUMPTUNE_DRAW_AXIS_H

#include "base/text.h"

// Starts as {0}. Cell 0 stands for the value 0.
typedef struct {
    double tick; // the distance between labels
    int cells_per_tick;
    int cells;       // its length, not counting the cell of the lowest value
    int cells_below; // how many of those are below 0
    double tile;     // from the AxisNeed that it was fitted to
} Axis;

typedef struct {
    double low, high; // the range to show; low is 0 or less
    int cells;
    int min_spacing; // of ticks, in cells
    double tile;     // ticks are multiples of this if they can be; 0 for round numbers
    bool whole;      // ticks are whole numbers
} AxisRange;

// Keeps the scale unless the values have left the axis or shrunk to a small part of it.
void axis_fit(Axis *axis, AxisRange need);

double axis_cells_per_unit(const Axis *axis);
Phrase axis_label(const Axis *axis, int tick_index);

#endif
