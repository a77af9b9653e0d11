#include "io/stamp.h"

#include <stdlib.h>
#include <string.h>

struct stat status_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

struct timespec status_modified(const struct stat *status) {
#ifdef __APPLE__
    return status->st_mtimespec;
#else
    return status->st_mtim;
#endif
}

bool statuses_match(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           status_modified(a).tv_sec == status_modified(b).tv_sec &&
           status_modified(a).tv_nsec == status_modified(b).tv_nsec;
}

void stamps_add(Stamps *stamps, const char *path) {
    LIST_ADD(*stamps, (Stamp){memory_copy_string(path), status_of(path)});
}

void stamps_set(Stamps *stamps, const char *path, const struct stat *status) {
    int i = 0;
    while (i < stamps->count && strcmp(stamps->items[i].path, path) != 0)
        i++;
    if (i == stamps->count)
        stamps_add(stamps, path);
    stamps->items[i].status = *status;
}

void stamps_follow_write(Stamps *stamps, const struct stat *before, const struct stat *after) {
    // All missing files have the same status, so it identifies none.
    if (statuses_match(before, &(struct stat){0}))
        return;
    for (int i = 0; i < stamps->count; i++)
        if (statuses_match(&stamps->items[i].status, before))
            stamps->items[i].status = *after;
}

const char *stamps_find_change(const Stamps *stamps) {
    for (int i = 0; i < stamps->count; i++) {
        struct stat now = status_of(stamps->items[i].path);
        if (!statuses_match(&now, &stamps->items[i].status))
            return stamps->items[i].path;
    }
    return NULL;
}

void stamps_renew(Stamps *stamps) {
    for (int i = 0; i < stamps->count; i++)
        stamps->items[i].status = status_of(stamps->items[i].path);
}

void stamps_free(Stamps *stamps) {
    for (int i = 0; i < stamps->count; i++)
        free(stamps->items[i].path);
    free(stamps->items);
    *stamps = (Stamps){0};
}
