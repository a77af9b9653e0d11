#include "draw/axis.h"

#include "settings/format.h"

#include <math.h>

// A new scale has room for values this many times as large, so that it need not change at once.
#define HEADROOM 1.1
// The scale changes when the values fill less than this fraction of the axis.
#define MIN_FILL 0.4
// A value that is this many cells past the end still rounds to the last cell.
#define MAX_OVERHANG 0.49
// Ticks are spaced wider only if that enlarges the picture by this factor.
#define MIN_SCALE_GAIN 1.05

double axis_cells_per_unit(const Axis *axis) {
    return axis->cells_per_tick / axis->tick;
}

Phrase axis_label(const Axis *axis, int tick_index) {
    double value = axis->tick * tick_index;
    Phrase label = format_digits(value, 6);
    return fabs(value) >= 1e7 || (value != 0 && fabs(value) < 1e-4) ? phrase("%.4g", value) : label;
}

static bool can_keep_scale(const Axis *axis, AxisRange need) {
    if (axis->tick <= 0 || axis->cells != need.cells || axis->tile != need.tile ||
        (need.whole && axis->tick < 1) || (need.low == 0 && axis->cells_below > 0))
        return false;
    double scale = axis_cells_per_unit(axis);
    return need.high * scale <= axis->cells - axis->cells_below + MAX_OVERHANG &&
           -need.low * scale <= axis->cells_below + MAX_OVERHANG &&
           (need.high == need.low || (need.high - need.low) * scale >= MIN_FILL * axis->cells);
}

// The smallest round number that is at least `minimum`. It allows more than the usual 1, 2 and 5,
// so that the picture fills more of the chart.
static double round_tick(double minimum) {
    static const double MANTISSAS[] = {1, 1.5, 2, 2.5, 3, 4, 5, 8};
    double decade = pow(10, floor(log10(minimum)));
    for (int i = 0; i < COUNT_OF(MANTISSAS); i++)
        if (MANTISSAS[i] * decade >= minimum &&
            (decade >= 10 || MANTISSAS[i] == floor(MANTISSAS[i])))
            return MANTISSAS[i] * decade;
    return 10 * decade;
}

static double tick_at_least(double minimum, AxisRange need) {
    if (need.tile > 0 && minimum > need.tile / 3)
        return need.tile * round_tick(fmax(1, minimum / need.tile));
    return round_tick(need.whole ? fmax(1, minimum) : minimum);
}

void axis_fit(Axis *axis, AxisRange need) {
    if (can_keep_scale(axis, need))
        return;
    double span = need.high > need.low ? (need.high - need.low) * HEADROOM : 1;
    // Rounding the part below 0 up to whole cells can cost one.
    int usable = max_int(1, need.cells - (need.low < 0));
    int max_spacing =
        clamp_int(usable / 3, need.min_spacing, need.min_spacing * 5 / 2 + usable / 12);
    Axis best = {0};
    for (int spacing = need.min_spacing; spacing <= max_spacing; spacing++) {
        Axis candidate = {tick_at_least(span * spacing / usable, need), spacing, need.cells, 0,
                          need.tile};
        if (best.tick == 0 ||
            axis_cells_per_unit(&candidate) > axis_cells_per_unit(&best) * MIN_SCALE_GAIN)
            best = candidate;
    }
    best.cells_below = (int)ceil(-need.low * axis_cells_per_unit(&best));
    *axis = best;
}
