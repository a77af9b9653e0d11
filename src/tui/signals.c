#include "tui/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const int CAUGHT[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH};
static int pipe_ends[2] = {-1, -1};

// Whether SIGCONT has come since the last SIGTSTP.
static volatile sig_atomic_t was_continued;
static volatile sig_atomic_t is_ending;

static void note_signal(int signal_number) {
    enum { SECONDS_TO_END = 1 };
    int saved = errno;
    if (signal_number == SIGTSTP || signal_number == SIGCONT) {
        was_continued = signal_number == SIGCONT;
    } else if (signal_number != SIGWINCH && !is_ending) {
        is_ending = true;
        alarm(SECONDS_TO_END);
    }
    unsigned char byte = (unsigned char)signal_number;
    // A full pipe already holds enough to wake the loop.
    ssize_t ignored = write(pipe_ends[1], &byte, 1);
    (void)ignored;
    errno = saved;
}

void signals_handle_with(int signal_number, void (*handler)(int)) {
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = handler;
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

bool signals_catch(Error *error) {
    if (pipe(pipe_ends) != 0)
        return FAIL(error, STATUS_NO_ANSWER, "cannot make a pipe: %s", strerror(errno));
    fcntl(pipe_ends[0], F_SETFL, O_NONBLOCK);
    fcntl(pipe_ends[1], F_SETFL, O_NONBLOCK);
    for (int i = 0; i < COUNT_OF(CAUGHT); i++)
        signals_handle_with(CAUGHT[i], note_signal);
    return true;
}

int signals_descriptor(void) {
    return pipe_ends[0];
}

int signals_next(void) {
    unsigned char byte;
    return read(pipe_ends[0], &byte, 1) == 1 ? byte : 0;
}

void signals_stop_self(void) {
    signals_handle_with(SIGTSTP, SIG_DFL);
    // Do not stop if SIGCONT has already come, since no second one would follow.
    if (!was_continued)
        raise(SIGTSTP);
    signals_handle_with(SIGTSTP, note_signal);
}

void signals_release(int fatal_signal) {
    alarm(0);
    for (int i = 0; i < COUNT_OF(CAUGHT); i++)
        signals_handle_with(CAUGHT[i], SIG_DFL);
    if (fatal_signal != 0)
        raise(fatal_signal);
}
