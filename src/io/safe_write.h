// Replaces files so that all are old or all are new, and no other writer's edit is lost.
//
// The new text is first written and synced beside its target, which is the part that can run out of
// space. Then every target is locked and checked, and only then is any replaced.
#ifndef JUMPTUNE_IO_SAFE_WRITE_H
#define JUMPTUNE_IO_SAFE_WRITE_H

#include "io/textfile.h"

typedef struct {
    const char *path;
    const TextFile *original; // as it was read, which also gives the encoding; {0} for a new file
    const Text *text;
    struct stat status; // of the file as written; a later `stat` could include someone's edit
} FileWrite;

// Called when every file is ready, just before the first is replaced. If it fails, none is.
typedef struct {
    bool (*run)(void *context, Error *error);
    void *context;
} CommitHook;

// Fails with ERROR_CHANGED if a file is no longer as it was read. After a failure every file is as
// it was, unless the code is ERROR_PARTLY_WRITTEN. Signals that would end the program wait until it
// returns. `hook` may be NULL.
bool write_files(FileWrite *writes, int count, const CommitHook *hook, Error *error);

// Removes what a writer that was killed left beside the file. `path` must be resolved.
void remove_temporary_files(const char *path);

#endif
