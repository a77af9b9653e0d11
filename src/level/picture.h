// A level from the side, with its platforms marked: in cells, or as SVG.
#ifndef JUMPTUNE_LEVEL_PICTURE_H
#define JUMPTUNE_LEVEL_PICTURE_H

#include "draw/canvas.h"
#include "level/survey.h"

typedef struct {
    const Level *level;
    const Survey *survey; // NULL while there are no marks
    Point centre;         // the view scrolls to it
    const Point *path;    // may be NULL
    int path_count;
    Point player;

    int chosen; // a platform; or NO_LEDGE
} LevelPicture;

#define LEVEL_KEY "= in reach  - not  X lost  + gained"

void level_picture_draw(Pane pane, const LevelPicture *picture);
void level_svg(const Survey *survey, Text *out);

#endif
