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
    double textbook; // its height
    double ledge;    // between the two heights, or at both if they are equal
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
    bool needs_rise; // for a jump that never rises, the page only says so
} PageKind;

WorkedJump work_out(Plain plain);

// Formats text with non-breaking spaces, so that a formula stays on one line.
Phrase no_wrap(const char *format, ...) PRINTF_LIKE(1, 2);

// "16 + 13 + ... + 1", with every climb if there are few.
void add_climbs(const WorkedJump *worked, Text *out);

// The same page for the same force and gravity in another order.
Page page_in_order(const Page *page, Order order);

// story.c
extern const PageKind PAGE_LEDGE, PAGE_FRAMES, PAGE_ROUNDING;
// triangle.c
extern const PageKind PAGE_STACK, PAGE_RECTANGLE, PAGE_TRIANGLE, PAGE_COPY, PAGE_SUBTRACT;
// orders.c
extern const PageKind PAGE_GRAVITY_FIRST, PAGE_AVERAGE, PAGE_RECAP;
// textbook.c
extern const PageKind PAGE_TEXTBOOK;
// spring.c
extern const PageKind PAGE_SPRING;
// extras.c
extern const PageKind PAGE_RATES, PAGE_BUTTON, PAGE_OWN_JUMP;

#endif
