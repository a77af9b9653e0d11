// Several jumps overlaid, with a table that is also their legend.
#ifndef JUMPTUNE_DRAW_COMPARISON_H
#define JUMPTUNE_DRAW_COMPARISON_H

#include "design/compare.h"
#include "draw/chart.h"
#include "draw/table.h"

void comparison_draw(Pane pane, const Study *study, const Comparison *comparison, Axes *axes);

// For a comparison of candidates. Its first column has their letters.
Table comparison_table_of_candidates(const Study *study, const Comparison *comparison);

#endif
