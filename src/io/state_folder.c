#include "io/state_folder.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char *home_folder(void) {
    const char *home = getenv("HOME");
    if (home && *home)
        return home;
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : "";
}

void state_folder_append(Text *path) {
    const char *state = getenv("XDG_STATE_HOME");
    if (state && state[0] == '/')
        text_printf(path, "%s/jumptune", state);
    else
        text_printf(path, "%s/.local/state/jumptune", home_folder());
}

void state_folder_prepare(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

void state_folder_append_new_name(Text *path) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    text_printf(path, "%012lld.%09ld-%ld", (long long)now.tv_sec, now.tv_nsec, (long)getpid());
}
