// What the pages of the lesson share. A page is a title, a picture, and prose below it.
#ifndef JUMPTUNE_DRAW_LESSON_PAGE_H
#define JUMPTUNE_DRAW_LESSON_PAGE_H

#include "draw/formula.h"
#include "draw/lesson.h"

// A plain jump, worked out.
typedef struct {
    Plain plain;
    const FormulaText *formula;
    double ratio;     // f/g - order_weight; t is its ceiling
    int t;            // the number of frames that rise
    double remainder; // the last rising frame's climb; 0 when the ratio is whole
    double units;     // the triangle's area, in g's
    double height;
} WorkedJump;

typedef struct {
    const Lesson *lesson;
    WorkedJump worked;
    int stage;
    bool is_last_stage;
} Page;

// One page of the lesson. `write` is called before `draw`, since the picture gets the rows that the
// prose leaves.
typedef struct {
    const char *title;
    void (*write)(const Page *page, Text *prose);
    int (*draw)(const Page *page, Pane pane);      // returns the rows that it took
    int (*count_stages)(const WorkedJump *worked); // NULL for one
    bool needs_rise;                               // the page is empty for a jump that never rises
} PageKind;

WorkedJump work_out(Plain plain);

// Formats a number with few digits, since the lesson is about the method.
Phrase format_short(double value);

// Formats text with non-breaking spaces, so that a formula stays on one line.
Phrase no_wrap(const char *format, ...) PRINTF_LIKE(1, 2);

// why_ceil.c
extern const PageKind PAGE_QUESTION, PAGE_FRAMES, PAGE_ROUNDING;
// triangle.c
extern const PageKind PAGE_STACK, PAGE_RECTANGLE, PAGE_TRIANGLE, PAGE_COPY, PAGE_SUBTRACT;
// orders.c
extern const PageKind PAGE_ORDERS, PAGE_TRAPS;
// textbook.c
extern const PageKind PAGE_TEXTBOOK;
// recap.c
extern const PageKind PAGE_OWN_JUMP, PAGE_RECAP;

#endif
