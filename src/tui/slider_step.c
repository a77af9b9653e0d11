#include "tui/slider_step.h"

#include "draw/axis.h"
#include "settings/format.h"

#include <math.h>
#include <stdlib.h>

// In units, for a value in units.
static double step_size(double value, bool fine, StepScale scale) {
    double size = fmax(fabs(value), scale.least / scale.unit);
    if (size == 0)
        size = 1;
    double step = round_number_above(size / 100 * (1 + 1e-9));
    if (scale.binary)
        return fmax(1, exp2(floor(log2(step))) / (fine ? 16 : 1));
    step /= fine ? 10 : 1;
    return scale.whole ? fmax(1, step) : step;
}

static double from_units(double units, StepScale scale) {
    return scale.binary ? units * scale.unit : round_to_digits(units * scale.unit, DIGITS_DATA);
}

double slider_step(double value, int tenths, StepScale scale) {
    double direction = tenths < 0 ? -1 : 1;
    double units = value / scale.unit;
    for (int i = 0; i < (abs(tenths) == STEP_COARSE ? 10 : 1); i++) {
        // Sized by the stretch being entered, so that both directions stop at the same values.
        double step =
            step_size(units + direction * fabs(units) * 1e-6, abs(tenths) == STEP_FINE, scale);
        units = direction * (floor(direction * units / step + 1e-6) + 1) * step;
    }
    return from_units(units, scale) + 0.0;
}

double slider_value_at(double share, double top, StepScale scale) {
    double step = step_size(top / scale.unit / 2, false, scale);
    return from_units(round(share * top / scale.unit / step) * step, scale) + 0.0;
}

double slider_top(double top, double value, StepScale scale) {
    double size = fmax(fabs(value), scale.least);
    if (top > 0 && fabs(value) <= top && size >= top / 25)
        return top;
    return size > 0 ? round_number_above(1.5 * size) : 1;
}
