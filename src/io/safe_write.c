#include "io/safe_write.h"

#include "base/memory.h"
#include "io/metadata.h"
#include "io/path.h"
#include "io/stamp.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    FileWrite *write;
    char *target;    // through any symlinks
    char *temporary; // a file for `discard` to delete; NULL for none
    Text bytes;
    int lock_fd;      // a descriptor of the target; -1 for none
    bool is_in_place; // a rename would lose its hard links, its owner or its attributes
} Staged;

static bool cannot_write(const Staged *staged, const char *why, Error *error) {
    return FAIL(error, STATUS_NO_ANSWER, "cannot write %s: %s", staged->write->path, why);
}

static bool fail_as_changed(const Staged *staged, Error *error) {
    return FAIL_AS(ERROR_CHANGED, error, STATUS_NO_ANSWER,
                   "cannot write %s: it changed just now; try again", staged->write->path);
}

static bool write_span(int fd, const Text *bytes, size_t start, size_t end) {
    while (start < end) {
        ssize_t wrote = pwrite(fd, bytes->bytes + start, end - start, (off_t)start);
        if (wrote < 0 && errno != EINTR)
            return false;
        start += wrote > 0 ? (size_t)wrote : 0;
    }
    return true;
}

static Text temporary_prefix(const char *target) {
    char *folder = path_folder(target);
    Text prefix = {0};
    text_printf(&prefix, "%s/.%.100s.jumptune-", folder, path_name(target));
    free(folder);
    return prefix;
}

void remove_temporary_files(const char *path) {
    Text prefix = temporary_prefix(path);
    glob_t found = path_glob(prefix.bytes, "??????");
    for (size_t i = 0; i < found.gl_pathc; i++)
        unlink(found.gl_pathv[i]);
    globfree(&found);
    text_free(&prefix);
}

static bool write_temporary(Staged *staged, const struct stat *existing, Error *error) {
    Text name = temporary_prefix(staged->target);
    text_add(&name, "XXXXXX");
    int fd = mkstemp(name.bytes);
    if (fd < 0) {
        cannot_write(staged, strerror(errno), error);
        text_free(&name);
        return false;
    }
    staged->temporary = name.bytes;
    mode_t mask = umask(0);
    umask(mask);
    staged->is_in_place =
        existing && (existing->st_nlink > 1 || !identity_copy(staged->target, existing, fd));
    bool ok = (existing || fchmod(fd, 0666 & ~mask) == 0) &&
              write_span(fd, &staged->bytes, 0, staged->bytes.length) && fsync(fd) == 0 &&
              fstat(fd, &staged->write->status) == 0;
    int cause = errno;
    if (close(fd) != 0 && ok)
        return cannot_write(staged, strerror(errno), error);
    return ok || cannot_write(staged, strerror(cause), error);
}

static bool stage(Staged *staged, Error *error) {
    struct stat existing;
    bool exists = lstat(staged->target, &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode))
        return cannot_write(staged, "it is not a regular file", error);
    // Check the mode bits too: a rename ignores them, and so does `access` for root.
    if (exists && (!(existing.st_mode & 0222) || access(staged->target, W_OK) != 0))
        return cannot_write(staged, "it is read-only", error);
    textfile_encode(staged->write->original, staged->write->text, &staged->bytes);
    return write_temporary(staged, exists ? &existing : NULL, error);
}

// Without the lock, two writers could both find the file unchanged. A file system that has no locks
// still gets the check.
static bool lock_and_check(Staged *staged, Error *error) {
    enum { TRIES = 400, NANOSECONDS_BETWEEN = 5000000 }; // two seconds
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    struct stat now;
    staged->lock_fd = open(staged->target, O_WRONLY | O_CLOEXEC);
    if (staged->lock_fd < 0)
        return (errno == ENOENT && !staged->is_in_place) ||
               cannot_write(staged, strerror(errno), error);
    for (int tries = 0;
         fcntl(staged->lock_fd, F_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES);
         tries++) {
        if (tries == TRIES)
            return cannot_write(staged, "another program has it locked", error);
        nanosleep(&(struct timespec){0, NANOSECONDS_BETWEEN}, NULL);
    }
    return (stat(staged->target, &now) == 0 &&
            statuses_match(&now, &staged->write->original->status)) ||
           fail_as_changed(staged, error);
}

// Makes the rename itself survive a power cut, where the file system allows it.
static void sync_folder(const char *path) {
    char *folder = path_folder(path);
    int fd = open(folder, O_RDONLY);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
    free(folder);
}

// Modification times are coarse, so a write may leave the file's status unchanged. If so, this adds
// a microsecond, so that the next writer sees the change.
static void ensure_mtime_changed(int fd, const struct stat *before) {
    struct stat now;
    struct timespec later = status_modified(before);
    later.tv_nsec = (later.tv_nsec + 1000) % 1000000000;
    later.tv_sec += later.tv_nsec < 1000;
    if (fstat(fd, &now) == 0 && statuses_match(&now, before))
        futimens(fd, (struct timespec[]){{0, UTIME_OMIT}, later});
}

// Writes in place. The part past the old end goes first, since that is what fails on a full disk,
// and it can be undone. After any later failure the temporary file is kept, since it has the whole
// new text.
static bool overwrite(Staged *staged, Error *error) {
    const struct stat *before = &staged->write->original->status;
    const size_t old_length = (size_t)before->st_size, length = staged->bytes.length;
    if (!write_span(staged->lock_fd, &staged->bytes, old_length, length)) {
        int cause = errno;
        if (ftruncate(staged->lock_fd, before->st_size) == 0)
            return cannot_write(staged, strerror(cause), error);
    } else if (write_span(staged->lock_fd, &staged->bytes, 0, length) &&
               ftruncate(staged->lock_fd, (off_t)length) == 0 && fsync(staged->lock_fd) == 0) {
        ensure_mtime_changed(staged->lock_fd, before);
        fstat(staged->lock_fd, &staged->write->status);
        return true;
    }
    error_set(error, STATUS_NO_ANSWER, "cannot write %s: %s; its new text is in %s",
              staged->write->path, strerror(errno), staged->temporary);
    error->code = ERROR_PARTLY_WRITTEN;
    free(staged->temporary);
    staged->temporary = NULL;
    return false;
}

static bool commit(Staged *staged, Error *error) {
    if (staged->is_in_place)
        return overwrite(staged, error);
    // A new file cannot be locked, so it is created with `link`, which fails if another writer has
    // created it first.
    if (staged->lock_fd >= 0 || link(staged->temporary, staged->target) != 0) {
        if (staged->lock_fd < 0 && errno == EEXIST)
            return fail_as_changed(staged, error);
        if (rename(staged->temporary, staged->target) != 0)
            return cannot_write(staged, strerror(errno), error);
        free(staged->temporary);
        staged->temporary = NULL;
    }
    sync_folder(staged->target);
    return true;
}

static void discard(Staged *staged) {
    if (staged->temporary)
        unlink(staged->temporary);
    if (staged->lock_fd >= 0)
        close(staged->lock_fd);
    free(staged->temporary);
    free(staged->target);
    text_free(&staged->bytes);
}

// Gives the files that were replaced before a failure their old text again.
static void restore(const FileWrite *writes, int count, Error *error) {
    for (int i = 0; i < count; i++) {
        TextFile written = *writes[i].original;
        written.status = writes[i].status;
        FileWrite back = {
            .path = writes[i].path, .original = &written, .text = &writes[i].original->text};
        Error unused;
        if (!write_files(&back, 1, NULL, &unused))
            error->code = ERROR_PARTLY_WRITTEN;
    }
}

bool write_files(FileWrite *writes, int count, const CommitHook *hook, Error *error) {
    static const int BLOCKED_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    sigset_t blocked, before;
    sigemptyset(&blocked);
    for (int i = 0; i < COUNT_OF(BLOCKED_SIGNALS); i++)
        sigaddset(&blocked, BLOCKED_SIGNALS[i]);
    sigprocmask(SIG_BLOCK, &blocked, &before);
    Staged *staged = memory_resize(NULL, (size_t)count, sizeof *staged);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        staged[i] =
            (Staged){.write = &writes[i], .target = path_resolve(writes[i].path), .lock_fd = -1};
        ok = ok && stage(&staged[i], error);
    }
    for (int i = 0; i < count && ok; i++)
        ok = lock_and_check(&staged[i], error);
    if (ok && hook)
        ok = hook->run(hook->context, error);
    int replaced = 0;
    while (ok && replaced < count) {
        ok = commit(&staged[replaced], error);
        replaced += ok;
    }
    for (int i = 0; i < count; i++)
        discard(&staged[i]);
    free(staged);
    if (!ok)
        restore(writes, replaced, error);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ok;
}
