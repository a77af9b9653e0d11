#include "io/identity.h"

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
    enum { SIZE_MAX_IN_LINUX = 65536 }; // of a value, and of the list of names
    char *names = memory_resize(NULL, 2, SIZE_MAX_IN_LINUX), *value = names + SIZE_MAX_IN_LINUX;
    ssize_t length = listxattr(path, names, SIZE_MAX_IN_LINUX);
    bool ok = length >= 0 || errno == ENOTSUP;
    // The new file may have been given the folder's default list.
    fremovexattr(to, "system.posix_acl_access");
    for (const char *name = names; ok && name < names + length; name += strlen(name) + 1) {
        ssize_t size = getxattr(path, name, value, SIZE_MAX_IN_LINUX);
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

// POSIX has no way to ask for them.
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
