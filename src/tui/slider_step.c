#include "tui/slider_step.h"

#include "draw/axis.h"
#include "settings/format.h"

#include <math.h>
#include <stdlib.h>

// The least step, as a divisor of the value: 1 %. Rounding up makes it at most 2.5 %.
enum { STEPS_PER_VALUE = 100 };

// A relative nudge that puts a value exactly on a boundary on a known side of it, despite rounding.
#define NUDGE 1e-6

// A new range is at least RANGE_HEADROOM times the value, to leave room to drag right. It is kept
// until the value falls below 1 / MAX_RANGE_RATIO of it, where the knob barely moves.
#define RANGE_HEADROOM 1.5
enum { MAX_RANGE_RATIO = 25 };

// The step for a value, both in multiples of scale.unit.
static double step_size(double value, bool fine, StepScale scale) {
    double size = fmax(fabs(value), scale.min_magnitude / scale.unit);
    if (size == 0)
        size = 1;
    double step = round_number_above(size / STEPS_PER_VALUE * (1 + 1e-9));
    if (scale.binary)
        return fmax(1, exp2(floor(log2(step))) / (fine ? 16 : 1));
    step /= fine ? 10 : 1;
    return scale.whole ? fmax(1, step) : step;
}

// Callers add 0.0 to the result, which turns -0 into 0.
static double from_units(double units, StepScale scale) {
    return scale.binary ? units * scale.unit : round_to_digits(units * scale.unit, DIGITS_DATA);
}

double slider_step(double value, int tenths, StepScale scale) {
    double direction = tenths < 0 ? -1 : 1;
    double units = value / scale.unit;
    for (int i = 0; i < (abs(tenths) == STEP_COARSE ? 10 : 1); i++) {
        // Size the step just past the value in the direction of travel, so that both directions
        // stop at the same values.
        double step =
            step_size(units + direction * fabs(units) * NUDGE, abs(tenths) == STEP_FINE, scale);
        units = direction * (floor(direction * units / step + NUDGE) + 1) * step;
    }
    return from_units(units, scale) + 0.0;
}

double slider_value_at(double fraction, double top, StepScale scale) {
    double step = step_size(top / scale.unit / 2, false, scale);
    return from_units(round(fraction * top / scale.unit / step) * step, scale) + 0.0;
}

double slider_top(double top, double value, StepScale scale) {
    double size = fmax(fabs(value), scale.min_magnitude);
    if (top > 0 && fabs(value) <= top && size >= top / MAX_RANGE_RATIO)
        return top;
    return size > 0 ? round_number_above(RANGE_HEADROOM * size) : 1;
}
