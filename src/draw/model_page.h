// The five models side by side, each with a tap, a half hold and a full hold.
#ifndef JUMPTUNE_DRAW_MODEL_PAGE_H
#define JUMPTUNE_DRAW_MODEL_PAGE_H

#include "design/compare.h"
#include "draw/canvas.h"

void model_page_draw(Pane pane, const Study *study, const Comparison *models);

#endif
