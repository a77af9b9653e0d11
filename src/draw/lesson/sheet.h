// What the pages of the lesson share: their numbers, and a way to set prose beside a picture.
#ifndef JUMPTUNE_DRAW_LESSON_SHEET_H
#define JUMPTUNE_DRAW_LESSON_SHEET_H

#include "draw/formula.h"
#include "draw/lesson.h"
#include "draw/table.h"

typedef struct {
    Plain plain;
    double ratio; // f/g - w
    int t;
    double remainder; // of the last rising frame's climb; 0 when the ratio is whole
    double units;     // of gravity in the triangle
    double height;
} Proof;

typedef struct {
    Pane rest; // what is still free
    LessonOptions options;
    const Study *study;
    const Wording *words;
    Proof yours;
    Proof drawn; // the same, or a small one when yours cannot be drawn cell for cell
    bool stand_in;
} Sheet;

// A picture, with prose and figures beside it or, on a narrow page, below.
typedef struct {
    Pane picture;
    int picture_rows; // the page counts them up as it draws
    Text prose;
    Table figures;
} Spread;

Proof proof_of(Plain plain);

Spread spread_begin(const Sheet *sheet, int picture_width);
void spread_end(Sheet *sheet, Spread *spread);

// Writes the picture's next line, wrapping if it must.
void spread_line(Spread *spread, Role role, const char *format, ...) PRINTF_LIKE(3, 4);

// Draws the table as the picture's next rows, and frees it.
void spread_table(Spread *spread, Table *table);

// A row of figures, for the drawn jump and for the learner's own.
void spread_figure(Spread *spread, const Sheet *sheet, const char *name, Phrase drawn,
                   Phrase yours);

// The cells of a picture stand two columns apart, so that they look square and can be counted.
enum { CELL_PITCH = 2, ROW_LABEL_WIDTH = 6, PICTURE_WIDTH = 38 };

// The most frames that a page can draw cell for cell.
int sheet_frames_that_fit(const Sheet *sheet);

void page_why_ceil(Sheet *sheet);
void page_loop(Sheet *sheet);
void page_count(Sheet *sheet);
void page_rectangle(Sheet *sheet);
void page_triangle(Sheet *sheet);
void page_two_triangles(Sheet *sheet);
void page_subtract(Sheet *sheet);
void page_orders(Sheet *sheet);

#endif
