#include "session/recovery.h"

#include "base/memory.h"
#include "io/path.h"
#include "io/safe_write.h"
#include "io/state_folder.h"
#include "session/saving.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char PREFIX[] = "unsaved-";

static void append_path(JumpFile *file, const char *key, const char *path) {
    char *real = path ? path_resolve(path) : NULL;
    if (real)
        jumpfile_append(file, key, real);
    free(real);
}

bool recovery_store(const Project *project, const Settings *settings, const char *save_path,
                    Error *error) {
    Text path = {0};
    state_folder_append(&path);
    text_printf(&path, "/%s", PREFIX);
    state_folder_append_new_name(&path);
    text_add(&path, ".jump");
    state_folder_prepare(path.bytes);

    JumpFile file = {.path = path.bytes};
    Saved saved = project_as_saved(project, settings);
    NamedJumps named = subject_named_jumps(project, &project->settings);
    saved.jumps = &named;
    saved.has_absolute_paths = true;
    const char *opened = project->settings_path ? project->settings_path : project->game_path;
    bool ok = settings_file_update(&file, &saved, error);
    append_path(&file, "opened", opened);
    append_path(&file, "save", save_path);
    FileWrite write = {.path = path.bytes, .original = &file.file, .text = &file.file.text};
    ok = ok && write_files(&write, 1, NULL, error);
    named_jumps_free(&named);
    jumpfile_free(&file);
    text_free(&path);
    return ok;
}

static bool is_claimed(const char *path) {
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    int fd = open(path, O_RDONLY);
    bool claimed = fd < 0 || (fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK);
    if (fd >= 0)
        close(fd);
    return claimed;
}

void recovery_claim(const char *path) {
    // The descriptor stays open, since closing it would release the lock.
    struct flock lock = {.l_type = F_RDLCK, .l_whence = SEEK_SET};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0)
        fcntl(fd, F_SETLK, &lock);
}

static bool is_tuning_of(const char *path, const char *opened) {
    JumpFile file;
    Error unused;
    char *real = path_resolve(opened);
    const Entry *entry =
        jumpfile_read(path, &file, &unused) ? jumpfile_find(&file, KEY_OPENED) : NULL;
    bool matches = entry && strcmp(entry->text, real) == 0;
    jumpfile_free(&file);
    free(real);
    return matches;
}

char *recovery_find(const char *opened) {
    Text path = {0};
    state_folder_append(&path);
    size_t folder_length = path.length;
    char *newest = NULL;
    DIR *folder = opendir(path.bytes);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        text_truncate(&path, folder_length);
        text_printf(&path, "/%s", entry->d_name);
        if (strncmp(entry->d_name, PREFIX, strlen(PREFIX)) != 0 ||
            (newest && strcmp(path.bytes, newest) < 0) || is_claimed(path.bytes) ||
            (opened && !is_tuning_of(path.bytes, opened)))
            continue;
        free(newest);
        newest = memory_copy_string(path.bytes);
    }
    if (folder)
        closedir(folder);
    text_free(&path);
    return newest;
}
