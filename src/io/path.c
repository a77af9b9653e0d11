#include "io/path.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    return length == 0 ? memory_copy_string(".") : memory_copy_span(path, length - (length > 1));
}

char *path_join(const char *folder, const char *name) {
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/')
        length--;
    if (length == 1 && *folder == '.' && *name)
        return memory_copy_string(name);
    Text joined = {0};
    text_add_span(&joined, folder, length);
    text_add(&joined, *name && length > 0 && folder[length - 1] != '/' ? "/" : "");
    text_add(&joined, name);
    return joined.bytes;
}

bool path_has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path_name(path), '.');
    for (size_t length; dot && *extensions; extensions += length + (extensions[length] == ' ')) {
        length = strcspn(extensions, " ");
        if (strncmp(dot + 1, extensions, length) == 0 && !dot[1 + length])
            return true;
    }
    return false;
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static char *sibling(const char *file, const char *relative) {
    Text joined = {0};
    if (relative[0] != '/')
        text_add_span(&joined, file, (size_t)(path_name(file) - file));
    text_add(&joined, relative);
    return joined.bytes;
}

// Follows symlinks in the last component only. The final target need not exist.
static char *follow_links(const char *path) {
    enum { MAX_SYMLINKS = 40 }; // ends a cycle; the same as Linux's limit
    char *current = memory_copy_string(path);
    char target[4096];
    ssize_t length;
    for (int hops = 0;
         hops < MAX_SYMLINKS && (length = readlink(current, target, sizeof target - 1)) > 0;
         hops++) {
        target[length] = '\0';
        char *next = sibling(current, target);
        free(current);
        current = next;
    }
    return current;
}

static char *with_resolved_folder(const char *path) {
    char *folder = path_folder(path);
    char *real = realpath(folder, NULL);
    Text whole = {0};
    if (real)
        text_printf(&whole, "%s/%s", strcmp(real, "/") == 0 ? "" : real, path_name(path));
    else
        text_add(&whole, path);
    free(real);
    free(folder);
    return whole.bytes;
}

char *path_resolve(const char *path) {
    char *folder = path_is_folder(path) ? realpath(path, NULL) : NULL;
    if (folder)
        return folder;
    char *followed = follow_links(path);
    char *resolved = with_resolved_folder(followed);
    free(followed);
    return resolved;
}

char *path_sibling(const char *file, const char *relative) {
    char *followed = follow_links(file);
    char *joined = sibling(followed, relative);
    free(followed);
    return joined;
}

// `from` is resolved, and its last component is left out.
static char *relative_from(const char *from, const char *target) {
    char *to = with_resolved_folder(target);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    Text relative = {0};
    for (const char *at = from + shared; shared > 0 && (at = strchr(at, '/')); at++)
        text_add(&relative, "../");
    text_add(&relative, to + shared);
    free(to);
    return relative.bytes;
}

char *path_relative(const char *file, const char *target) {
    char *from = path_resolve(file);
    char *relative = relative_from(from, target);
    free(from);
    return relative;
}

char *path_from_here(const char *path) {
    char *real = path_resolve(path);
    char *here = with_resolved_folder(".");
    char *relative = relative_from(here, real);
    free(here);
    free(real);
    return relative;
}

bool path_is_within(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0)
        return false;
    return path[length] == '\0' || path[length] == '/' || strcmp(folder, "/") == 0;
}

glob_t path_glob(const char *prefix, const char *pattern) {
    Text whole = {0};
    glob_t found = {0};
    for (const char *at = prefix; *at; at++)
        text_printf(&whole, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    text_add(&whole, pattern);
    glob(whole.bytes, 0, NULL, &found);
    text_free(&whole);
    return found;
}
