// Several jumps overlaid, with a table that is also their legend.
#ifndef JUMPTUNE_DRAW_COMPARISON_H
#define JUMPTUNE_DRAW_COMPARISON_H

#include "design/compare.h"
#include "draw/chart.h"
#include "draw/table.h"

void comparison_draw(Pane pane, const Study *study, const Comparison *comparison, Axes *axes);

// The table for a comparison of models. With `keyed`, each row starts with its arc's letter.
Table comparison_of_models(const Comparison *comparison, bool keyed);

#endif
