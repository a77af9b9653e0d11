// Replaces a file so that, whatever happens, it is either all old or all new.
//
// Staging writes and syncs a temporary file beside the target, which is the part that can run out
// of room. Committing renames it. Several files are all staged before any is committed.
#ifndef JUMPTUNE_IO_SAFE_WRITE_H
#define JUMPTUNE_IO_SAFE_WRITE_H

#include "io/textfile.h"

typedef struct {
    const char *path; // as the user knows it
    char *target;     // through any symlinks
    char *temporary;
} StagedWrite;

// Encodes `text` as `original` was. Leaves nothing behind on failure.
bool write_stage(const char *path, const TextFile *original, const Text *text, StagedWrite *staged,
                 Error *error);

// Refuses if the target is no longer the file that `original` was read from.
bool write_commit(StagedWrite *staged, const TextFile *original, Error *error);

// Removes whatever is left of a staged write, committed or not.
void write_discard(StagedWrite *staged);

// All three in one. For a new file `original` is {0}.
bool write_safely(const char *path, const TextFile *original, const Text *text, Error *error);

#endif
