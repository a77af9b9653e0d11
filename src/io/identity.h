// Giving a new file what an old one has besides its text.
#ifndef JUMPTUNE_IO_IDENTITY_H
#define JUMPTUNE_IO_IDENTITY_H

#include <stdbool.h>
#include <sys/stat.h>

// The owner, the mode, the access control list and the extended attributes. False if any of them
// could not be copied.
bool identity_copy(const char *path, const struct stat *status, int to);

#endif
