// The arc, the stack and the formula together: the Tune view, and what `plot` prints.
#ifndef JUMPTUNE_DRAW_OVERVIEW_H
#define JUMPTUNE_DRAW_OVERVIEW_H

#include "draw/arc.h"

// Returns the pane that the arc was drawn in.
Pane overview_draw(Pane pane, const Study *study, ArcOptions options);

// Lists the settings, other than the main three, that affect this jump and are not at their
// defaults, such as "model cut, run 6".
void overview_changed_settings(const Settings *settings, Text *out);

#endif
