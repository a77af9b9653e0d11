// Unsaved tuning, kept under $XDG_STATE_HOME/jumptune when the screen ends without a "q".
#ifndef JUMPTUNE_SESSION_RECOVERY_H
#define JUMPTUNE_SESSION_RECOVERY_H

#include "session/project.h"

// Each call makes a file of its own, so instances never overwrite each other's. `save_path` is
// that of --save, or NULL.
bool recovery_store(const Project *project, const Settings *settings, const char *save_path,
                    Error *error);

// The path of the newest recovery file that no running instance has claimed, newly allocated; NULL
// for none. Unless `opened` is NULL, only tuning of that file counts.
char *recovery_find(const char *opened);

// Locks a recovery file, so that other instances skip it until this one exits.
void recovery_claim(const char *path);

#endif
