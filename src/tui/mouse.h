// Clicks, drags and the wheel.
#ifndef JUMPTUNE_TUI_MOUSE_H
#define JUMPTUNE_TUI_MOUSE_H

#include "tui/app.h"

void mouse_handle(App *app, Event event);

#endif
