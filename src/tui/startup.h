// Setting the app up for a project, and taking it down.
#ifndef JUMPTUNE_TUI_STARTUP_H
#define JUMPTUNE_TUI_STARTUP_H

#include "tui/app.h"

// Call app_free even on failure.
bool app_start(App *app, Project *project, Error *error);
void app_free(App *app);

#endif
