// The tuning screen, from opening the terminal to leaving it as it was.
#ifndef JUMPTUNE_TUI_SCREEN_H
#define JUMPTUNE_TUI_SCREEN_H

#include "session/project.h"

typedef struct {
    int view; // from 0
    bool mouse;
    const char *save_path;             // saved to on leaving; may be NULL
    const char *log_path, *log_column; // each may be NULL
} ScreenOptions;

typedef enum { SCREEN_DONE, SCREEN_FAILED, SCREEN_UNAVAILABLE } ScreenResult;

// Does not return if a signal ends it: the process then dies of that signal, after tidying up.
ScreenResult screen_run(const Request *request, ScreenOptions options, Error *error);

#endif
