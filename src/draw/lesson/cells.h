// A picture with a row for each rising frame, in cells of one g. One that is too large to draw cell
// for cell is scaled, and says so.
#ifndef JUMPTUNE_DRAW_LESSON_CELLS_H
#define JUMPTUNE_DRAW_LESSON_CELLS_H

#include "draw/lesson/page.h"

// The lengths of a row's parts, from left to right, in g's. Each may end in a fraction.
typedef struct {
    double lost; // "g", and "/" in the middle of a cell that is half lost

    double copied;     // "o": the second triangle
    double left;       // "=", and "." for less than a whole cell
    double numbers[2]; // printed beside the row; NAN for none
} Row;

typedef struct {
    Row (*row_of)(const Page *page, int frame);
    const char *headings[2]; // of the rows' numbers; the second may be NULL
    int marked_frame;        // 0 for none
    int last_frame;          // the rows after it are left blank; 0 for none
    Pane key;                // for a key that is wider than the picture; otherwise {0}
    bool has_smooth_line;    // the textbook's, through the cell that each frame loses
} Cells;

// Both return the rows that they took. Only the first draws headings, numbers and a key.
int cells_draw(Pane pane, const Page *page, Cells cells);
int cells_draw_bare(Pane pane, const Page *page, Row (*row_of)(const Page *page, int frame));

// Whether the pane has room for a picture of cells besides that many other rows.
static inline bool cells_have_room(Pane pane, const WorkedJump *worked, int other_rows) {
    return pane.height - other_rows >= min_int(worked->t, 8) + 2;
}

// Lists those of the glyphs that are in `marks`, after `scale` if there is room for that.
void cells_draw_key(Pane row, Pane marks, const char *scale);

// How many g's of speed a frame has lost, and the row of the stack that shows it.
double lost_by(const WorkedJump *worked, int frame);
Row stack_row(const Page *page, int frame);

#endif
