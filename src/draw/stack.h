// The triangle stack: a row for each rising frame, showing the speed lost so far and what is left.
#ifndef JUMPTUNE_DRAW_STACK_H
#define JUMPTUNE_DRAW_STACK_H

#include "design/study.h"
#include "draw/canvas.h"

// `cursor` is a frame to mark, or -1.
void stack_draw(Pane pane, const Study *study, int cursor);

// A frame that has a row of its own, a quarter of the way down; -1 if none rises.
int stack_typical_frame(Pane pane, const Study *study);

#endif
