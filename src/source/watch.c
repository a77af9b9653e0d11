#include "source/watch.h"

#include "base/map.h"
#include "source/folder.h"
#include "source/symbol.h"

#include <stdlib.h>

// A new file is added with the status of a missing one, so it counts as changed.
static void add_new_files(Watch *watch) {
    FolderFiles listed;
    Map known = {0};
    Error unused;
    stamps_free(&watch->folders);
    folder_list(watch->root, &listed, &watch->folders, &unused);
    for (int i = 0; i < watch->files.count; i++)
        map_set(&known, symbol_from(watch->files.items[i].path), 0, 1);
    for (int i = 0; i < listed.count; i++)
        if (!map_get(&known, symbol_from(listed.items[i].path), 0))
            LIST_ADD(watch->files, (Stamp){.path = memory_copy_string(listed.items[i].path)});
    map_free(&known);
    folder_files_free(&listed);
}

const char *watch_find_change(Watch *watch) {
    if (stamps_find_change(&watch->folders))
        add_new_files(watch);
    return stamps_find_change(&watch->files);
}

void watch_renew(Watch *watch) {
    stamps_renew(&watch->files);
}

void watch_free(Watch *watch) {
    free(watch->root);
    stamps_free(&watch->files);
    stamps_free(&watch->folders);
    *watch = (Watch){0};
}
