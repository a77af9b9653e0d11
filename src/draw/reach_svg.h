// Writes an SVG chart of the blocks that a jump can land on, for a level designer.
#ifndef JUMPTUNE_DRAW_REACH_SVG_H
#define JUMPTUNE_DRAW_REACH_SVG_H

#include "design/reach_table.h"

void reach_svg(const Study *study, const ReachTable *table, Text *out);

#endif
