// A project's folder: where its root is, and which of its files are its own.
#ifndef JUMPTUNE_SOURCE_FOLDER_H
#define JUMPTUNE_SOURCE_FOLDER_H

#include "base/error.h"
#include "base/list.h"

#include <stddef.h>

enum { MAX_FOLDER_ENTRIES = 100000, MAX_FOLDER_DEPTH = 32 };

typedef struct {
    char *path; // starts with the root, unless that is "."
    size_t size;
} FolderFile;

typedef LIST_OF(FolderFile) FolderFiles;

// A folder is its own root. A file's is the nearest folder above it that an engine or a tool
// marks as one, or else its own folder. NULL where that would be the home folder or "/".
char *folder_root_of(const char *path);

// The files that are source or scenes, sorted by path. Caches, other people's libraries and
// symlinks that lead outside are left out. Free the list even on failure.
bool folder_list(const char *root, FolderFiles *files, Error *error);
void folder_files_free(FolderFiles *files);

#endif
