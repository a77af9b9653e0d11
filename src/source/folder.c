#include "source/folder.h"

#include "base/text.h"
#include "io/path.h"
#include "source/language.h"
#include "source/symbol.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

// Third-party code and build output, by folded name (see symbol_folded).
static const char SKIPPED_FOLDERS[] =
    "nodemodules target vendor thirdparty 3rdparty external extern deps bowercomponents "
    "pycache venv site-packages cmakefiles sdl sdl2 sdl3 sfml gl glm glad glfw imgui box2d raylib "
    "packagecache sti windfield breezefield";
static const char SKIPPED_LIBRARIES[] = "mainloop phaser matter pixi three p5 jquery lodash howler "
                                        "bump anim8 classic middleclass 30log "
                                        "clasp class raylib raymath sdl stbimage flecs json";

// Unity's caches. They are skipped only beside "Assets", since other projects may keep code in
// folders with these names.
static const char UNITY_CACHES[] = "Library Temp Logs obj Build Builds";

static bool has_entry(const char *folder, const char *name) {
    Text path = {0};
    struct stat status;
    text_printf(&path, "%s/%s", folder, name);
    bool exists = stat(path.bytes, &status) == 0;
    text_free(&path);
    return exists;
}

static bool is_marked_as_root(const char *folder) {
    static const char *const MARKERS[] = {"project.godot", "ProjectSettings", "Cargo.toml",
                                          "package.json", ".git"};
    for (int i = 0; i < COUNT_OF(MARKERS); i++)
        if (has_entry(folder, MARKERS[i]))
            return true;
    DIR *entries = opendir(folder);
    bool has_project = false;
    for (const struct dirent *entry; entries && !has_project && (entry = readdir(entries));)
        has_project = path_has_extension(entry->d_name, "yyp");
    if (entries)
        closedir(entries);
    return has_project;
}

static bool is_home_or_slash(const char *real) {
    const char *home = getenv("HOME");
    char *real_home = home ? realpath(home, NULL) : NULL;
    bool is_home = real_home && strcmp(real, real_home) == 0;
    free(real_home);
    return is_home || strcmp(real, "/") == 0;
}

// The parent folder, as the user would write it: "a" for "a/b", and ".." for ".".
static char *parent_of(const char *folder) {
    struct stat status;
    const char *name = path_name(folder);
    bool is_plain = strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
                    lstat(folder, &status) == 0 && !S_ISLNK(status.st_mode);
    return is_plain ? path_folder(folder) : path_join(folder, "..");
}

// Without a project file, Unity's "Assets" and GameMaker's "objects" still show where the root is.
static bool is_engine_folder(const char *real) {
    return symbol_among(symbol_from(path_name(real)), "Assets objects");
}

char *folder_root_of(const char *path) {
    bool is_folder = path_is_folder(path);
    char *own = is_folder ? path_join(path, "") : path_folder(path);
    char *folder = memory_copy_string(own);
    for (int depth = 0; depth < MAX_FOLDER_DEPTH; depth++) {
        char *real = realpath(folder, NULL);
        bool stops = !real || is_home_or_slash(real);
        char *parent = parent_of(folder);
        char *real_parent = realpath(parent, NULL);
        if (stops && depth == 0) {
            free(own);
            own = NULL;
        } else if (!stops && (is_folder || is_marked_as_root(folder))) {
            free(own);
            own = memory_copy_string(folder);
            stops = true;
        } else if (!stops && is_engine_folder(real) && real_parent &&
                   !is_home_or_slash(real_parent)) {
            free(own);
            own = memory_copy_string(parent);
        }
        free(real);
        free(real_parent);
        free(folder);
        folder = parent;
        if (stops)
            break;
    }
    free(folder);
    return own;
}

typedef struct {
    const char *root;
    char *real_root;
    FolderFiles *files;
    Stamps *folders;
    int entries;
    Error *error;
    const char *extensions; // NULL for source and scenes
} Listing;

static bool is_wanted_file(const Listing *listing, const char *name) {
    if (listing->extensions && !path_has_extension(name, listing->extensions))
        return false;
    if (path_has_extension(name, "meta"))
        return strstr(name, ".cs.") || strstr(name, ".prefab.") || strstr(name, ".asset.");
    if (strstr(name, ".min.") || strstr(name, ".d.ts") || strstr(name, "bundle.") ||
        strstr(name, ".spec.") || strstr(name, ".test."))
        return false;
    Symbol stem = symbol_folded(symbol_from_span(name, strcspn(name, ".-")));
    if (symbol_among(stem, SKIPPED_LIBRARIES) && path_has_extension(name, "js lua h c"))
        return false;
    return listing->extensions || language_of(name) ||
           path_has_extension(name, "yyp html htm vue svelte project gmx hx");
}

static bool is_wanted_folder(const char *parent, const char *name) {
    if (symbol_among(symbol_from(name), UNITY_CACHES) && has_entry(parent, "Assets"))
        return false;
    if (symbol_among(symbol_from(name), "dist build") && has_entry(parent, "package.json") &&
        has_entry(parent, "src"))
        return false;
    return !symbol_among(symbol_folded(symbol_from(name)), SKIPPED_FOLDERS);
}

// A link to a folder inside the root would only list its files twice, so none is followed.
static bool links_to_file_inside(const Listing *listing, const char *path, struct stat *status) {
    char *real = realpath(path, NULL);
    size_t length = strlen(listing->real_root);
    bool is_inside = real && strncmp(real, listing->real_root, length) == 0 && real[length] == '/';
    free(real);
    return is_inside && stat(path, status) == 0 && S_ISREG(status->st_mode);
}

static bool list_folder(Listing *listing, const char *folder, int depth) {
    if (listing->folders)
        stamps_add(listing->folders, folder);
    DIR *entries = opendir(folder);
    if (!entries)
        return depth > 0 || FAIL(listing->error, STATUS_NO_ANSWER, "cannot read %s: %s", folder,
                                 strerror(errno));
    bool ok = depth <= MAX_FOLDER_DEPTH ||
              FAIL(listing->error, STATUS_NO_ANSWER, "%s is past the limit of %d folders deep",
                   listing->root, MAX_FOLDER_DEPTH);
    for (const struct dirent *entry; ok && (entry = readdir(entries));) {
        struct stat status;
        if (++listing->entries > MAX_FOLDER_ENTRIES)
            ok = FAIL(listing->error, STATUS_NO_ANSWER,
                      "%s is past the limit of 100,000 files; name the game's own folder",
                      listing->root);
        if (entry->d_name[0] == '.')
            continue;
        char *path = path_join(folder, entry->d_name);
        if (lstat(path, &status) != 0)
            status.st_mode = 0;
        if (S_ISDIR(status.st_mode)) {
            ok = ok && (!is_wanted_folder(folder, entry->d_name) ||
                        list_folder(listing, path, depth + 1));
        } else if (is_wanted_file(listing, entry->d_name) &&
                   (S_ISREG(status.st_mode) ||
                    (S_ISLNK(status.st_mode) && links_to_file_inside(listing, path, &status)))) {
            LIST_ADD(*listing->files, (FolderFile){.path = path, .status = status});
            path = NULL;
        }
        free(path);
    }
    closedir(entries);
    return ok;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const FolderFile *)a)->path, ((const FolderFile *)b)->path);
}

static bool list_root(const char *root, const char *extensions, FolderFiles *files, Stamps *folders,
                      Error *error) {
    Listing listing = {root, realpath(root, NULL), files, folders, 0, error, extensions};
    *files = (FolderFiles){0};
    bool ok = listing.real_root
                  ? list_folder(&listing, root, 0)
                  : FAIL(error, STATUS_NO_ANSWER, "cannot read %s: %s", root, strerror(errno));
    free(listing.real_root);
    if (files->count > 0)
        qsort(files->items, (size_t)files->count, sizeof *files->items, compare_paths);
    return ok;
}

bool folder_list(const char *root, FolderFiles *files, Stamps *folders, Error *error) {
    return list_root(root, NULL, files, folders, error);
}

bool folder_list_named(const char *root, const char *extensions, FolderFiles *files, Error *error) {
    return list_root(root, extensions, files, NULL, error);
}

void folder_files_free(FolderFiles *files) {
    for (int i = 0; i < files->count; i++)
        free(files->items[i].path);
    free(files->items);
    *files = (FolderFiles){0};
}
