#include "draw/line.h"

#include <math.h>

// The slopes, in rows per column, from which a line is drawn with slashes and with "|". A cell is
// about twice as tall as it is wide, and "/" runs corner to corner.
#define SLASH_SLOPE 0.62
#define UPRIGHT_SLOPE 3.5

// Puts a glyph. If that gives two equal slashes side by side, the left one becomes "_" or "'".
static void put(Pane pane, int column, int row, char glyph, Role role) {
    if (column < 0 || column >= pane.width || row < 0 || row >= pane.height)
        return;
    if (column > 0 && (glyph == '/' || glyph == '\\') && pane_glyph(pane, column - 1, row) == glyph)
        pane_put(pane, column - 1, row, (char)(glyph == '/' ? '_' : '\''), role);
    pane_put(pane, column, row, glyph, role);
}

// The glyph for a shallow line. `height` runs from 0 at the bottom of the cell to 1 at its top.
static char shallow_glyph(double slope, double height, LineStyle style) {
    if (style == LINE_DOTTED)
        return (char)(height < 0.5 ? '.' : '\'');
    // Use a slash only near the middle of the cell, or two would end up side by side.
    if (fabs(slope) >= SLASH_SLOPE && fabs(height - 0.5) <= fabs(slope) / 2)
        return (char)(slope > 0 ? '/' : '\\');
    // Choose the glyph whose ink is nearest to that height.
    return (char)(height < 0.2 ? '_' : height < 0.42 ? '.' : height < 0.68 ? '-' : '\'');
}

// A shallow line has a glyph in each column that it crosses, and a steep one in each row.
void line_draw(Pane pane, int ground, Point from, Point to, LineStyle style, Role role) {
    const double run = to.x - from.x, rise = to.y - from.y;
    // Do not draw over the ground row, unless the line goes below it.
    if (from.y >= 0 && to.y >= 0)
        pane.height = min_int(pane.height, ground);
    if (fabs(rise) < run) {
        for (int column = (int)ceil(fmax(0, from.x)); column <= fmin(to.x, pane.width); column++) {
            double y = from.y + rise * (column - from.x) / run + 0.5;
            if (style == LINE_SOLID || column % 2 == 0 || fabs(rise) > SLASH_SLOPE * run)
                put(pane, column, ground - (int)floor(y),
                    shallow_glyph(rise / run, y - floor(y), style), role);
        }
        return;
    }
    const char slash = (char)(rise > 0 ? '/' : '\\');
    const char glyph = (char)(style == LINE_DOTTED               ? ':'
                              : fabs(rise) > UPRIGHT_SLOPE * run ? '|'
                                                                 : slash);
    const double lowest = fmax(fmin(from.y, to.y), ground - pane.height);
    for (int y = (int)ceil(lowest); y <= fmin(fmax(from.y, to.y), ground) && rise != 0; y++)
        put(pane, (int)lround(from.x + run * (y - from.y) / rise), ground - y, glyph, role);
}
