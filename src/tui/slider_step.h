// Slider arithmetic.
//
// A step is 1 to 2.5 % of the value, rounded to 2, 5 or 10 of a power of ten, so that it feels the
// same at 0.08 and at 900. A move ends on a multiple of the step, rounding in the direction of
// travel: 0.21875 goes up to 0.22 and then 0.225. On a grid the step is a number of grid points,
// a power of two where they are subpixels, so that the hex stays round too.
#ifndef JUMPTUNE_TUI_SLIDER_STEP_H
#define JUMPTUNE_TUI_SLIDER_STEP_H

#include <stdbool.h>

// Step sizes, in tenths of a normal step.
enum { STEP_FINE = 1, STEP_NORMAL = 10, STEP_COARSE = 100 };

typedef struct {
    double unit;          // values are round in multiples of this: the grid, a link's scale, or 1
    bool whole;           // only whole units
    bool binary;          // steps are powers of two
    double min_magnitude; // smaller values use this one's step, so 0 can be reached and left
} StepScale;

// `tenths` is a step size, negative for leftwards.
double slider_step(double value, int tenths, StepScale scale);

// The round value nearest to `fraction` times `top`.
double slider_value_at(double fraction, double top, StepScale scale);

// The value at the slider's right end. Keeps `top` unless the value is above it or far below it.
double slider_top(double top, double value, StepScale scale);

#endif
