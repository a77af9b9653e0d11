// The height formula in words, for each order, and with a jump's own numbers.
#ifndef JUMPTUNE_DRAW_FORMULA_H
#define JUMPTUNE_DRAW_FORMULA_H

#include "design/study.h"
#include "draw/canvas.h"

typedef struct {
    const char *loop[2];     // the frame's two statements
    const char *first_climb; // what frame 1 climbs; with v for f, also the loop's test
    const char *ratio;       // what t is the ceiling of
    const char *width;       // of the rectangle that two triangles make
    const char *triangle;    // in units of gravity
    const char *height;
    const char *factored;
} FormulaText;

const FormulaText *formula_text(Order order);

// How much round-move and round-speed change the height; empty if both are off.
Phrase formula_rounding(const Study *study);

// Draws the formula in two rows, and a third for what the letters mean if there is room.
void formula_draw(Pane pane, const Study *study);

#endif
