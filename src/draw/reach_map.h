// The reach from the side, in tiles: every block that the hero could land on.
#ifndef JUMPTUNE_DRAW_REACH_MAP_H
#define JUMPTUNE_DRAW_REACH_MAP_H

#include "design/reach_table.h"
#include "draw/canvas.h"

void reach_map_draw(Pane pane, const Study *study, const ReachTable *table);

#endif
