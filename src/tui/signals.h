// Signals, delivered through a pipe so that the main loop can handle them outside a signal handler.
#ifndef JUMPTUNE_TUI_SIGNALS_H
#define JUMPTUNE_TUI_SIGNALS_H

#include "base/error.h"

#include <signal.h>

// A signal that ends the program is followed by SIGALRM a second later, in case the loop is stuck.
bool signals_catch(Error *error);

// Interrupted system calls are restarted.
void signals_handle_with(int signal_number, void (*handler)(int));

// Readable when a signal is waiting.
int signals_descriptor(void);

// The next waiting signal, or 0 for none.
int signals_next(void);

// Stops the process as Ctrl-Z would have, and returns when it is continued.
void signals_stop_self(void);

// Restores the default handlers, and then raises `fatal_signal` unless it is 0.
void signals_release(int fatal_signal);

#endif
