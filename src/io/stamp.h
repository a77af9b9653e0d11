// Noticing that files have changed since they were read.
#ifndef JUMPTUNE_IO_STAMP_H
#define JUMPTUNE_IO_STAMP_H

#include "base/list.h"

#include <stdbool.h>
#include <sys/stat.h>

typedef struct {
    char *path;
    struct stat status; // all 0 for a file that is not there
} Stamp;

typedef LIST_OF(Stamp) Stamps;

// Records the current status of the file.
void stamps_add(Stamps *stamps, const char *path);

// Records a status that was taken when the file was read or written, in place of any earlier one.
void stamps_set(Stamps *stamps, const char *path, const struct stat *status);

// Accounts for a write by this program. A file whose recorded status is not `before` has edits that
// were not read, so it still counts as changed.
void stamps_follow_write(Stamps *stamps, const struct stat *before, const struct stat *after);

// The path of the first that has changed; NULL if none has.
const char *stamps_find_change(const Stamps *stamps);

// Records the current status of every file again.
void stamps_renew(Stamps *stamps);
void stamps_free(Stamps *stamps);

// All 0 for a file that is not there.
struct stat status_of(const char *path);
struct timespec status_modified(const struct stat *status);

// Whether two statuses have the same device, inode, size and modification time.
bool statuses_match(const struct stat *a, const struct stat *b);

#endif
