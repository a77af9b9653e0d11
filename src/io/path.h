// File names. Every path that is returned is newly allocated.
#ifndef JUMPTUNE_IO_PATH_H
#define JUMPTUNE_IO_PATH_H

#include <glob.h>
#include <stdbool.h>

// Where the file really is, through any symlinks, whether or not it exists yet.
// A copy of `path` if its folder does not exist either.
char *path_resolve(const char *path);

// "." for a bare name.
char *path_folder(const char *path);

// Joins `relative` to the folder of `file`, after following `file` if it is a symlink.
char *path_sibling(const char *file, const char *relative);

// The relative path to `target` from the folder of `file`, after following symlinks.
char *path_relative(const char *file, const char *target);

// The relative path from the current folder to where the file really is.
char *path_from_here(const char *path);

// Whether `path` is `folder`, or is somewhere below it. Both must be resolved.
bool path_is_within(const char *path, const char *folder);

// The name alone if the folder is ".", and the folder alone if the name is empty.
char *path_join(const char *folder, const char *name);

// `extensions` is separated by spaces, and has no dots.
bool path_has_extension(const char *path, const char *extensions);
bool path_is_folder(const char *path);

// The paths that are `prefix` followed by a match of the pattern, sorted. Free them with globfree.
glob_t path_glob(const char *prefix, const char *pattern);

// The last component. Unlike the others, it points into `path`.
const char *path_name(const char *path);

#endif
