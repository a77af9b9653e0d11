// The arc, the stack and the formula together: the Tune view, and what `plot` prints.
#ifndef JUMPTUNE_DRAW_OVERVIEW_H
#define JUMPTUNE_DRAW_OVERVIEW_H

#include "draw/arc.h"

// Returns where the arc went.
Pane overview_draw(Pane pane, const Study *study, ArcOptions options);

// Names the settings beyond the first three that shape this jump, such as "model cut, run 6".
void overview_extras(const Settings *settings, Text *out);

#endif
