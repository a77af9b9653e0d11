#include "tui/slider.h"

#include "draw/axis.h"
#include "settings/format.h"

#include <math.h>
#include <stdlib.h>

// In units, for a value in units.
static double step_size(double value, bool fine, Travel travel) {
    double size = fmax(fabs(value), travel.least / travel.unit);
    if (size == 0)
        size = 1;
    double step = round_number_above(size / 100 * (1 + 1e-9));
    if (travel.binary)
        return fmax(1, exp2(floor(log2(step))) / (fine ? 16 : 1));
    step /= fine ? 10 : 1;
    return travel.whole ? fmax(1, step) : step;
}

static double from_units(double units, Travel travel) {
    return travel.binary ? units * travel.unit : round_to_digits(units * travel.unit, DIGITS_DATA);
}

double slider_step(double value, int tenths, Travel travel) {
    double direction = tenths < 0 ? -1 : 1;
    double units = value / travel.unit;
    for (int i = 0; i < (abs(tenths) == STEP_COARSE ? 10 : 1); i++) {
        // Sized by the stretch being entered, so that both directions stop at the same values.
        double step =
            step_size(units + direction * fabs(units) * 1e-6, abs(tenths) == STEP_FINE, travel);
        units = direction * (floor(direction * units / step + 1e-6) + 1) * step;
    }
    return from_units(units, travel) + 0.0;
}

double slider_value_at(double share, double top, Travel travel) {
    double step = step_size(top / travel.unit / 2, false, travel);
    return from_units(round(share * top / travel.unit / step) * step, travel) + 0.0;
}

double slider_top(double top, double value, Travel travel) {
    double size = fmax(fabs(value), travel.least);
    if (top > 0 && fabs(value) <= top && size >= top / 25)
        return top;
    return size > 0 ? round_number_above(1.5 * size) : 1;
}
