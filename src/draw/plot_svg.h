// The arcs of a jump and its candidates, their figures, and the stack, as a picture to share.
#ifndef JUMPTUNE_DRAW_PLOT_SVG_H
#define JUMPTUNE_DRAW_PLOT_SVG_H

#include "design/candidates.h"

#include "base/text.h"

void plot_svg(const Study *study, const Candidates *candidates, Text *out);

#endif
