// Draws the sliders: the six that always show, and the further settings.
#ifndef JUMPTUNE_TUI_SLIDER_DRAW_H
#define JUMPTUNE_TUI_SLIDER_DRAW_H

#include "tui/app.h"

// Takes its rows off the top of the pane.
void sliders_draw_main(App *app, Pane *pane);

// One row: the selected further setting, or else a summary of those in use.
void sliders_draw_more(App *app, Pane row);

enum { PANEL_WIDTH = 44 };
void sliders_draw_panel(App *app, Pane pane);

// How far along a row's bar, as last drawn, a column of the screen is.
double sliders_share_at(const App *app, int row, int x);

#endif
