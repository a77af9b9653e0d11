// Draws the sliders: the six main ones, and the extra settings.
#ifndef JUMPTUNE_TUI_SLIDER_DRAW_H
#define JUMPTUNE_TUI_SLIDER_DRAW_H

#include "tui/app.h"

// Takes its rows off the top of the pane.
void sliders_draw_main(App *app, Pane *pane);

// Draws one row: the selected extra setting, or else a summary of those in use.
void sliders_draw_more(App *app, Pane row);

enum { PANEL_WIDTH = 44 };
void sliders_draw_panel(App *app, Pane pane);

// The position of screen column `x` along a row's bar as last drawn, from 0 to 1.
double sliders_fraction_at(const App *app, int row, int x);

#endif
