// A project's folder: where its root is, and which of its files are its own.
#ifndef JUMPTUNE_SOURCE_FOLDER_H
#define JUMPTUNE_SOURCE_FOLDER_H

#include "base/error.h"
#include "io/stamp.h"

#include <stddef.h>

// These bound the time spent on a folder that holds much more than one game.
enum { MAX_FOLDER_ENTRIES = 100000, MAX_FOLDER_DEPTH = 32 };

typedef struct {
    char *path; // starts with the root, unless that is "."
    struct stat status;
    bool is_output; // see build_output.h
} FolderFile;

typedef LIST_OF(FolderFile) FolderFiles;

// The project's root. For a folder that is the folder itself. For a file it is the nearest folder
// above with a marker such as project.godot or .git, or else the file's own folder. NULL if the
// root would be the home folder or "/".
char *folder_root_of(const char *path);

// The files that are source or scenes, sorted by path. Caches, other people's libraries and
// symlinks that lead outside are left out. Each folder that is entered is added to `folders`,
// unless that is NULL. Free the list even on failure.
bool folder_list(const char *root, FolderFiles *files, Stamps *folders, Error *error);
// The same for the files with other extensions, as for path_has_extension.
bool folder_list_named(const char *root, const char *extensions, FolderFiles *files, Error *error);
void folder_files_free(FolderFiles *files);

#endif
