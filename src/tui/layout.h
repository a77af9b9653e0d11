// The screen from top to bottom: views, sliders, the picture, a message, and the keys.
#ifndef JUMPTUNE_TUI_LAYOUT_H
#define JUMPTUNE_TUI_LAYOUT_H

#include "tui/app.h"

void layout_draw(App *app, Pane screen);

#endif
