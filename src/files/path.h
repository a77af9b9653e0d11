// File names. Every result is newly allocated.
#ifndef JUMPTUNE_FILES_PATH_H
#define JUMPTUNE_FILES_PATH_H

// Where the file really is, through any symlinks, whether or not it exists yet.
// A copy of `path` if its folder does not exist either.
char *path_resolve(const char *path);

// "." for a bare name.
char *path_folder(const char *path);

// `relative` as seen from the folder that really holds `file`.
char *path_beside(const char *file, const char *relative);

// The way to `target` from the folder that really holds `file`.
char *path_from(const char *file, const char *target);

// Points into `path`.
const char *path_name(const char *path);

#endif
