// The lesson: why t rounds up, and then the triangle derivation, a page a step.
#ifndef JUMPTUNE_DRAW_LESSON_H
#define JUMPTUNE_DRAW_LESSON_H

#include "design/study.h"
#include "draw/canvas.h"

// Page 0 is "Why ceil"; the rest derive the formula.
enum { LESSON_PAGES = 8, LESSON_FIRST_DERIVE_PAGE = 1 };

// The numbers that stand in when a jump is too big to count. They leave a remainder in every order.
#define SMALL_FORCE 16.0
#define SMALL_GRAVITY 3.0

typedef struct {
    int width;
    int height;          // to aim for; a narrow page runs longer
    int cursor;          // the turn of the loop to mark
    bool has_keys;       // whether to mention them
    bool repeats_caveat; // whether every page, not only the first, says that units were converted
} LessonOptions;

// Resets the canvas, and draws on as many of its rows as the page takes.
void lesson_draw(Canvas *canvas, const Study *study, int page, LessonOptions options);

// How many turns the lesson's loop makes.
int lesson_loop_turns(const Study *study);

#endif
