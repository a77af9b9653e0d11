// Draws the screen, from top to bottom: tabs, sliders, the view, a message, and key hints.
#ifndef JUMPTUNE_TUI_LAYOUT_H
#define JUMPTUNE_TUI_LAYOUT_H

#include "tui/app.h"

void layout_draw(App *app, Pane screen);

#endif
