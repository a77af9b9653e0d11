// Draws a scrolling table with a row for each frame.
#ifndef JUMPTUNE_DRAW_FRAMES_H
#define JUMPTUNE_DRAW_FRAMES_H

#include "design/study.h"
#include "draw/canvas.h"

// Scrolls `*first` as little as it takes to show the cursor. Returns how many frames fit.
int frames_draw(Pane pane, const Study *study, int cursor, int *first);

#endif
