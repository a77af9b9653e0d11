// What the pages of the lesson share. A page is a title, a picture, and prose below it.
#ifndef JUMPTUNE_DRAW_LESSON_PAGE_H
#define JUMPTUNE_DRAW_LESSON_PAGE_H

#include "draw/formula.h"
#include "draw/lesson.h"

// A plain jump, worked out.
typedef struct {
    Plain plain;
    const Wording *words;
    double ratio; // f/g - w
    int t;
    double remainder; // the last rising frame's climb; 0 when the ratio is whole
    double units;     // of gravity in the triangle
    double height;
} Proof;

typedef struct {
    const Lesson *lesson;
    Proof proof;
    int stage;
    bool is_last_stage;
} Page;

// The prose is written first, since the picture gets the rows that it leaves.
typedef struct {
    const char *title;
    void (*write)(const Page *page, Text *prose);
    int (*draw)(const Page *page, Pane pane); // returns the rows that it took
    int (*count_stages)(const Proof *proof);  // NULL for one
    bool needs_rise;                          // it has nothing to show of a jump that never rises
} PageKind;

Proof proof_of(Plain plain);

// Few digits, since the lesson is about the method.
Phrase figure(double value);

// A formula that wrapping will not break.
Phrase unbroken(const char *format, ...) PRINTF_LIKE(1, 2);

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
