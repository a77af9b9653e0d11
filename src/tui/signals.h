// Signals, delivered through a pipe so that the main loop can deal with them in its own time.
#ifndef JUMPTUNE_TUI_SIGNALS_H
#define JUMPTUNE_TUI_SIGNALS_H

#include "base/error.h"

#include <signal.h>

bool signals_catch(Error *error);

// Readable when a signal is waiting.
int signals_descriptor(void);

// 0 when none is.
int signals_next(void);

// Stops the process as Ctrl-Z would have, and returns when it is continued.
void signals_stop_self(void);

// Restores the defaults, and dies of `fatal_signal` unless it is 0.
void signals_release(int fatal_signal);

#endif
