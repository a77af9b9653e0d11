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
    int width, height;       // 0 for 80x24
    const char *term;        // NULL for xterm-256color
    bool no_controlling_tty; // not the controlling terminal, so that a hang-up sends no signal
} TtyOptions;

// Runs a shell command on a new pty. Start the command with "exec" to signal it directly.
// scratch_leave_ttys kills it and frees the pty.
Tty *tty_start(TtyOptions options, const char *format, ...) PRINTF_LIKE(2, 3);

// Starts jumptune at 80x24, and waits for its first picture.
Tty *tty_jumptune(const char *arguments);

int scratch_leave_ttys(void **state);
#define tty_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave_ttys)

void tty_send(Tty *tty, const char *bytes);

// Reads the output that arrives within the time. False if there was none.
bool tty_read(Tty *tty, int milliseconds);

// The screen as text, without trailing spaces.
const char *tty_picture(Tty *tty);

// These wait until the text appears, or disappears, and return the screen once output has stopped.
const char *tty_await(Tty *tty, const char *text);
const char *tty_await_gone(Tty *tty, const char *text);

// tty_send with `keys`, and then tty_await with `text`.
const char *tty_press(Tty *tty, const char *keys, const char *text);

// Waits for the text, and returns its position on the screen.
VTermPos tty_find(Tty *tty, const char *text);
void tty_mouse(Tty *tty, int button, VTermPos at, bool down);
void tty_resize(Tty *tty, int width, int height);
void tty_hang_up(Tty *tty);

// The exit status, or 128 plus the signal.
int tty_await_exit(Tty *tty);

// Asserts that line editing, echo, the cursor and the main screen are back, and that mouse and
// paste reports are off.
void assert_terminal_restored(Tty *tty);

double seconds_now(void);

// Selects the slider, or the row of a list, of that name, from wherever the selection is.
const char *tty_select(Tty *tty, const char *name);

#endif
