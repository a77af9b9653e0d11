// A line in ASCII, with each glyph chosen by the line's slope and its height within the cell.
#ifndef JUMPTUNE_DRAW_LINE_H
#define JUMPTUNE_DRAW_LINE_H

#include "draw/canvas.h"
#include "draw/series.h"

typedef enum { LINE_SOLID, LINE_DOTTED } LineStyle;

// The points are in cells: x from the middle of the pane's first column, and y up from the middle
// of the row `ground`. What falls outside the pane is left out.
void line_draw(Pane pane, int ground, Point from, Point to, LineStyle style, Role role);

#endif
