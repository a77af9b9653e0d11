// The lesson: a hero's jump frame by frame, why t rounds up, the height formula, and a spring.
#ifndef JUMPTUNE_DRAW_LESSON_H
#define JUMPTUNE_DRAW_LESSON_H

#include "design/study.h"
#include "draw/canvas.h"

// The pages before LESSON_DERIVE_PAGE are "Why ceil". Those after the recap are optional.
enum { LESSON_DERIVE_PAGE = 3, LESSON_CORE_PAGES = 13, LESSON_PAGES = 16 };

// In move-first these leave a remainder of less than half a g, so both floor and round go wrong.
#define EXAMPLE_FORCE 16.0
#define EXAMPLE_GRAVITY 3.0

typedef struct {
    Plain example;
    const Study *own; // the learner's jump, for the page that applies the formula to it
    int stage;        // of a page that is revealed in stages; clamped to the last
    int cursor;       // the frame to mark on the arc and in the stack; below 1 for any
    bool has_keys;    // whether the text mentions keys to press
} Lesson;

// Whether it is a plain jump in per-frame units, with few enough frames to be the example.
bool lesson_fits_as_example(const Study *study);

// The study's plain jump, or the default example if that jump is past the frame limit.
Plain lesson_plain_of(const Study *study);

int lesson_stage_count(const Lesson *lesson, int page);

// Resets the canvas and draws the page, which grows to the size. Below 59x15 it may run longer.
void lesson_draw(Canvas *canvas, const Lesson *lesson, int page, int width, int height);

// The reply to a guess at the number of rising frames, or at the height. If a wrong guess comes
// from a common mistake, the reply names it.
Phrase lesson_judge_frames(Plain plain, double guess);
Phrase lesson_judge_height(Plain plain, double guess);

// The same seed gives the same exercises.
void lesson_worksheet(unsigned seed, bool with_answers, Text *out);

#endif
