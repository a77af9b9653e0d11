#include "io/metadata.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined __linux__
#include <sys/xattr.h>

// Linux keeps the access control list as one of the attributes.
static bool copy_attributes(const char *path, int to) {
    enum { MAX_XATTR_BYTES = 65536 }; // Linux's limit for a value, and for the list of names
    char *names = memory_resize(NULL, 2, MAX_XATTR_BYTES), *value = names + MAX_XATTR_BYTES;
    ssize_t length = listxattr(path, names, MAX_XATTR_BYTES);
    bool ok = length >= 0 || errno == ENOTSUP;
    // The new file may have inherited the folder's default access control list.
    fremovexattr(to, "system.posix_acl_access");
    for (const char *name = names; ok && name < names + length; name += strlen(name) + 1) {
        ssize_t size = getxattr(path, name, value, MAX_XATTR_BYTES);
        ok = size >= 0 && fsetxattr(to, name, value, (size_t)size, 0) == 0;
    }
    free(names);
    return ok;
}

#elif defined __APPLE__
#include <copyfile.h>

static bool copy_attributes(const char *path, int to) {
    int from = open(path, O_RDONLY);
    bool ok = from >= 0 && fcopyfile(from, to, NULL, COPYFILE_ACL | COPYFILE_XATTR) == 0;
    if (from >= 0)
        close(from);
    return ok;
}

#else

// POSIX has no interface for access control lists or extended attributes.
static bool copy_attributes(const char *path, int to) {
    (void)path;
    (void)to;
    return true;
}

#endif

bool identity_copy(const char *path, const struct stat *status, int to) {
    return fchown(to, status->st_uid, status->st_gid) == 0 && copy_attributes(path, to) &&
           fchmod(to, status->st_mode & 07777) == 0;
}
