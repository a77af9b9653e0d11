// The room from the side, with the hero and the path of its last jump.
#ifndef JUMPTUNE_DRAW_ROOM_PICTURE_H
#define JUMPTUNE_DRAW_ROOM_PICTURE_H

#include "design/test_room.h"
#include "draw/canvas.h"
#include "draw/series.h"

// `tile` is the level's, for the labels. `path` ends at the hero.
void room_picture_draw(Pane pane, const TestRoom *test, const Point *path, int count);

#endif
