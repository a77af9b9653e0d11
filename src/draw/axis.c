#include "draw/axis.h"

#include "settings/format.h"

#include <math.h>

// Room to grow into before the first rescale, and how small a picture may get before the next.
#define HEADROOM 1.1
#define TINY 0.4

double axis_cells_per_unit(const Axis *axis) {
    return axis->cells_per_tick / axis->tick;
}

Phrase axis_label(const Axis *axis, int tick_index) {
    double value = axis->tick * tick_index;
    Phrase label = format_digits(value, 6);
    return fabs(value) >= 1e7 || (value != 0 && fabs(value) < 1e-4) ? phrase("%.4g", value) : label;
}

static bool still_serves(const Axis *axis, AxisNeed need) {
    if (axis->tick <= 0 || axis->cells != need.cells || axis->tile != need.tile ||
        (need.whole && axis->tick < 1) || (need.low == 0 && axis->cells_below > 0))
        return false;
    double scale = axis_cells_per_unit(axis);
    return need.high * scale <= axis->cells - axis->cells_below + 0.49 &&
           -need.low * scale <= axis->cells_below + 0.49 &&
           (need.high == need.low || (need.high - need.low) * scale >= TINY * axis->cells);
}

// More kinds of round number than 1, 2 and 5, so that the picture fills more of its box.
static double round_tick(double least) {
    static const double LEADS[] = {1, 1.5, 2, 2.5, 3, 4, 5, 8};
    double decade = pow(10, floor(log10(least)));
    for (int i = 0; i < COUNT_OF(LEADS); i++)
        if (LEADS[i] * decade >= least && (decade >= 10 || LEADS[i] == floor(LEADS[i])))
            return LEADS[i] * decade;
    return 10 * decade;
}

static double tick_at_least(double least, AxisNeed need) {
    if (need.tile > 0 && least > need.tile / 3)
        return need.tile * round_tick(fmax(1, least / need.tile));
    return round_tick(need.whole ? fmax(1, least) : least);
}

void axis_fit(Axis *axis, AxisNeed need) {
    if (still_serves(axis, need))
        return;
    double span = need.high > need.low ? (need.high - need.low) * HEADROOM : 1;
    // Rounding the part below 0 up to whole cells can cost one.
    int usable = max_int(1, need.cells - (need.low < 0));
    int widest =
        clamp_int(usable / 3, need.least_spacing, need.least_spacing * 5 / 2 + usable / 12);
    Axis best = {0};
    for (int spacing = need.least_spacing; spacing <= widest; spacing++) {
        Axis candidate = {tick_at_least(span * spacing / usable, need), spacing, need.cells, 0,
                          need.tile};
        if (best.tick == 0 || axis_cells_per_unit(&candidate) > axis_cells_per_unit(&best) * 1.05)
            best = candidate;
    }
    best.cells_below = (int)ceil(-need.low * axis_cells_per_unit(&best));
    *axis = best;
}
