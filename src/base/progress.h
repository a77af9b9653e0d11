// Lets the screen paint and take keys during long work, and stop that work.
#ifndef JUMPTUNE_BASE_PROGRESS_H
#define JUMPTUNE_BASE_PROGRESS_H

#include <stdbool.h>

// Returns false to stop the work. It is called often, so it must be quick.
typedef bool ProgressWatcher(void *context);

// NULL for none.
void progress_watch(ProgressWatcher *watcher, void *context);

// Once this is false the work should end soon, and its result is not used.
bool progress_goes_on(void);

#endif
