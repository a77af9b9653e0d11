// A real program on a real pty, with libvterm reading what it draws.
#ifndef JUMPTUNE_TESTS_SUPPORT_TTY_H
#define JUMPTUNE_TESTS_SUPPORT_TTY_H

#include "support/shell.h"

#include <sys/types.h>
#include <vterm.h>

#define UP "\033[A"
#define DOWN "\033[B"
#define RIGHT "\033[C"
#define LEFT "\033[D"
#define ENTER "\r"
#define ESC "\033"

typedef struct {
    int master, slave;
    pid_t child; // 0 once it has been waited for
    int status;
    VTerm *vterm;
    Text raw; // every byte it has sent
    Text picture;
} Tty;

typedef struct {
    int width, height; // 0 for 80x24
    const char *term;  // NULL for xterm-256color
    bool uncontrolled; // not the controlling terminal, so that a hang-up sends no signal
} TtyOptions;

// The command is a shell's; start it with "exec" to signal it directly. Only scratch_leave_ttys
// ends it.
Tty *tty_start(TtyOptions options, const char *format, ...) PRINTF_LIKE(2, 3);

// Starts jumptune at 80x24, and waits for its first picture.
Tty *tty_jumptune(const char *arguments);

int scratch_leave_ttys(void **state);
#define tty_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave_ttys)

void tty_send(Tty *tty, const char *bytes);

// Takes in what arrives within the time. False if nothing did.
bool tty_read(Tty *tty, int milliseconds);

// The rows, without trailing spaces.
const char *tty_picture(Tty *tty);

// These wait until the picture has, or has lost, the text, and return it once it is complete.
const char *tty_await(Tty *tty, const char *text);
const char *tty_await_gone(Tty *tty, const char *text);

// Sends, and then awaits.
const char *tty_press(Tty *tty, const char *keys, const char *text);

// Where text stands in the picture.
VTermPos tty_find(Tty *tty, const char *text);
void tty_mouse(Tty *tty, int button, VTermPos at, bool down);
void tty_resize(Tty *tty, int width, int height);
void tty_hang_up(Tty *tty);

// The exit status, or 128 plus the signal.
int tty_await_exit(Tty *tty);

// Line editing, echo, the cursor, the main screen, and no mouse or paste reports.
void assert_terminal_restored(Tty *tty);

double seconds_now(void);

// Selects the slider, or the row of a list, of that name, from wherever the selection is.
const char *tty_select(Tty *tty, const char *name);

#endif
