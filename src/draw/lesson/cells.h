// A picture with a row for each rising frame, in cells of one g. One that is too large to draw cell
// for cell is scaled, and says so.
#ifndef JUMPTUNE_DRAW_LESSON_CELLS_H
#define JUMPTUNE_DRAW_LESSON_CELLS_H

#include "draw/lesson/page.h"

// From left to right, in g's. Each may end in a fraction.
typedef struct {
    double lost;   // "g", and "/" for a half
    double gap;    // blank
    double copied; // "o": the second triangle
    double left;   // "=", and "." for less than a whole cell
    double figures[2];
} Row;

typedef struct {
    Row (*row_of)(const Page *page, int frame);
    const char *headings[2]; // of the figures; the second may be NULL
    int marked_frame;        // 0 for none
} Cells;

// Both return the rows that they took. The first has a heading, figures and a key.
int cells_draw(Pane pane, const Page *page, Cells cells);
int cells_draw_bare(Pane pane, const Page *page, Row (*row_of)(const Page *page, int frame));

// How many g's frame n has lost, and the row of the stack that shows it.
double lost_by(const Proof *proof, int frame);
Row stack_row(const Page *page, int frame);

#endif
