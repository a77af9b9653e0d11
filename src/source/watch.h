// Noticing that a file of a project has changed, has gone or is new.
#ifndef JUMPTUNE_SOURCE_WATCH_H
#define JUMPTUNE_SOURCE_WATCH_H

#include "io/stamp.h"

// Starts as {0}.
typedef struct {
    char *root; // NULL if no folder was listed
    Stamps files;
    Stamps folders; // a new file changes its folder's status, so only then is it listed again
} Watch;

// The path of a file that differs from when the watch was started; NULL if none does. It lasts
// until the next call.
const char *watch_find_change(Watch *watch);

// Takes the files as they are now to be unchanged.
void watch_renew(Watch *watch);
void watch_free(Watch *watch);

#endif
