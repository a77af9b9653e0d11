// The hero, the floor and the ledge, seen from the side.
#ifndef JUMPTUNE_DRAW_LESSON_SCENE_H
#define JUMPTUNE_DRAW_LESSON_SCENE_H

#include "draw/lesson/page.h"

typedef struct {
    double hero;   // how high his feet are
    double before; // and where they were a frame ago; the climb between is drawn
    bool shows_textbook;
} Scene;

// A height that falls short of the ledge is always drawn below it.
void scene_draw(Pane pane, const WorkedJump *worked, Scene scene);

// The rows of the largest hero that is at most `rows` high.
int hero_rows(int rows);

// Returns the column after him.
int hero_draw(Pane pane, int x, int feet, int rows, Role role);

#endif
