// Passes an event to the open dialog, or else to the view, the keys or the mouse.
#ifndef JUMPTUNE_TUI_INPUT_H
#define JUMPTUNE_TUI_INPUT_H

#include "tui/app.h"

void input_handle(App *app, Event event);

#endif
