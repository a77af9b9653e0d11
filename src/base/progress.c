#include "base/progress.h"

static ProgressWatcher *current_watcher;
static void *current_context;

void progress_watch(ProgressWatcher *watcher, void *context) {
    current_watcher = watcher;
    current_context = context;
}

bool progress_goes_on(void) {
    return !current_watcher || current_watcher(current_context);
}
