// Replaces files so that each is either all old or all new, and no other writer's edit is lost.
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
    bool is_done;
    struct stat status; // of the file as written; a later `stat` could include someone's edit
} FileWrite;

// Fails with ERROR_CHANGED, and writes nothing, if a file is no longer as it was read.
// Signals that would end the program wait until it returns.
bool write_files(FileWrite *writes, int count, Error *error);

#endif
