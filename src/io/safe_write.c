#include "io/safe_write.h"

#include "io/path.h"
#include "io/stamp.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool cannot_write(const StagedWrite *staged, const char *why, Error *error) {
    return FAIL(error, STATUS_NO_ANSWER, "cannot write %s: %s", staged->path, why);
}

static bool write_all(int fd, const Text *bytes) {
    for (size_t done = 0; done < bytes->length;) {
        ssize_t wrote = write(fd, bytes->bytes + done, bytes->length - done);
        if (wrote < 0 && errno != EINTR)
            return false;
        done += wrote > 0 ? (size_t)wrote : 0;
    }
    return true;
}

static bool take_on_identity(int fd, const struct stat *existing) {
    if (!existing) {
        mode_t mask = umask(0);
        umask(mask);
        return fchmod(fd, 0666 & ~mask) == 0;
    }
    // Only root can give a file away, but anyone may keep a group they belong to.
    bool kept = fchown(fd, existing->st_uid, existing->st_gid) == 0 ||
                fchown(fd, (uid_t)-1, existing->st_gid) == 0;
    return fchmod(fd, existing->st_mode & (kept ? 07777 : 0777)) == 0;
}

static bool write_temporary(StagedWrite *staged, const struct stat *existing, const Text *bytes,
                            Error *error) {
    char *folder = path_folder(staged->target);
    Text name = {0};
    text_printf(&name, "%s/.%.100s.jumptune-XXXXXX", folder, path_name(staged->target));
    free(folder);
    int fd = mkstemp(name.bytes);
    if (fd < 0) {
        cannot_write(staged, strerror(errno), error);
        text_free(&name);
        return false;
    }
    staged->temporary = name.bytes;
    bool written = take_on_identity(fd, existing) && write_all(fd, bytes) && fsync(fd) == 0;
    int cause = errno;
    if (close(fd) != 0 && written)
        return cannot_write(staged, strerror(errno), error);
    return written || cannot_write(staged, strerror(cause), error);
}

bool write_stage(const char *path, const TextFile *original, const Text *text, StagedWrite *staged,
                 Error *error) {
    *staged = (StagedWrite){.path = path, .target = path_resolve(path)};
    struct stat existing;
    bool exists = lstat(staged->target, &existing) == 0;
    Text bytes = {0};
    bool ok;
    if (exists && !S_ISREG(existing.st_mode)) {
        ok = cannot_write(staged, "it is not a regular file", error);
    } else if (exists && (!(existing.st_mode & 0222) || access(staged->target, W_OK) != 0)) {
        // A rename would go through regardless, and root may write anything, so ask the mode.
        ok = cannot_write(staged, "it is read-only", error);
    } else {
        textfile_encode(original, text, &bytes);
        ok = write_temporary(staged, exists ? &existing : NULL, &bytes, error);
    }
    text_free(&bytes);
    if (!ok)
        write_discard(staged);
    return ok;
}

static bool is_unchanged(const char *path, const struct stat *then) {
    struct stat now;
    if (stat(path, &now) != 0)
        return true;
    return statuses_match(&now, then);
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

bool write_commit(StagedWrite *staged, const TextFile *original, Error *error) {
    if (!is_unchanged(staged->target, &original->status))
        return cannot_write(staged, "it changed just now; try again", error);
    if (rename(staged->temporary, staged->target) != 0)
        return cannot_write(staged, strerror(errno), error);
    free(staged->temporary);
    staged->temporary = NULL;
    sync_folder(staged->target);
    return true;
}

void write_discard(StagedWrite *staged) {
    if (staged->temporary)
        unlink(staged->temporary);
    free(staged->temporary);
    free(staged->target);
    *staged = (StagedWrite){0};
}

bool write_safely(const char *path, const TextFile *original, const Text *text, Error *error) {
    StagedWrite staged;
    bool ok =
        write_stage(path, original, text, &staged, error) && write_commit(&staged, original, error);
    write_discard(&staged);
    return ok;
}
