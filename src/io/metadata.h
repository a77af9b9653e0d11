// Copies a file's metadata to the file that will replace it.
#ifndef JUMPTUNE_IO_METADATA_H
#define JUMPTUNE_IO_METADATA_H

#include <stdbool.h>
#include <sys/stat.h>

// Copies the owner, mode, access control list and extended attributes of `path` to the descriptor
// `to`. False if any of them could not be copied.
bool identity_copy(const char *path, const struct stat *status, int to);

#endif
