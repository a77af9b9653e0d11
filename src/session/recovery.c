#include "session/recovery.h"

#include "base/memory.h"
#include "io/path.h"
#include "io/safe_write.h"
#include "session/saving.h"

#include <dirent.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char PREFIX[] = "unsaved-";

static void append_state_folder(Text *path) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state && state[0] == '/') {
        text_printf(path, "%s/jumptune", state);
        return;
    }
    const struct passwd *user = home && *home ? NULL : getpwuid(getuid());
    text_printf(path, "%s/.local/state/jumptune", user ? user->pw_dir : home ? home : "");
}

// Errors are ignored here: writing the file then fails, and reports the cause.
static void make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

static void append_path(JumpFile *file, const char *key, const char *path) {
    char *real = path ? path_resolve(path) : NULL;
    if (real)
        jumpfile_append(file, key, real);
    free(real);
}

bool recovery_store(const Project *project, const Settings *settings, const char *save_path,
                    Error *error) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    Text path = {0};
    append_state_folder(&path);
    // Fixed widths, so that the newest name sorts last.
    text_printf(&path, "/%s%012lld.%09ld-%ld.jump", PREFIX, (long long)now.tv_sec, now.tv_nsec,
                (long)getpid());
    make_folders(path.bytes);

    JumpFile file = {.path = path.bytes};
    Saved saved = project_as_saved(project, settings);
    saved.has_absolute_paths = true;
    const char *opened = project->settings_path ? project->settings_path : project->game_path;
    bool ok = settings_file_update(&file, &saved, error);
    append_path(&file, "opened", opened);
    append_path(&file, "save", save_path);
    FileWrite write = {.path = path.bytes, .original = &file.file, .text = &file.file.text};
    ok = ok && write_files(&write, 1, error);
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
    append_state_folder(&path);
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
