#include "support/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

// Only a test that is failing anyway waits this long.
#define TIMEOUT_SECONDS 60.0
// Output counts as finished after this much silence. Longer is safer, but slows every test.
enum { QUIET_MILLISECONDS = 25 };

static Tty ttys[64];
static int tty_count;

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void tty_resize(Tty *tty, int width, int height) {
    struct winsize size = {.ws_row = (unsigned short)height, .ws_col = (unsigned short)width};
    vterm_set_size(tty->vterm, height, width);
    ioctl(tty->master, TIOCSWINSZ, &size);
}

static void exec_on_tty(const Tty *tty, TtyOptions options, const char *command) {
    setsid();
    if (!options.no_controlling_tty)
        ioctl(tty->slave, TIOCSCTTY, 0);
    for (int fd = 0; fd <= 2; fd++)
        dup2(tty->slave, fd);
    signal(SIGINT, SIG_DFL);
    setenv("TERM", options.term ? options.term : "xterm-256color", 1);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

Tty *tty_start(TtyOptions options, const char *format, ...) {
    assert_true(tty_count < COUNT_OF(ttys));
    Tty *tty = &ttys[tty_count++];
    *tty = (Tty){.master = posix_openpt(O_RDWR | O_NOCTTY), .vterm = vterm_new(24, 80)};
    assert_true(tty->master >= 0 && grantpt(tty->master) == 0 && unlockpt(tty->master) == 0);
    fcntl(tty->master, F_SETFD, FD_CLOEXEC);
    fcntl(tty->master, F_SETFL, O_NONBLOCK);
    tty->slave = open(ptsname(tty->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    vterm_screen_enable_altscreen(vterm_obtain_screen(tty->vterm), 1);
    vterm_set_utf8(tty->vterm, 1);
    vterm_screen_reset(vterm_obtain_screen(tty->vterm), 1);
    tty_resize(tty, options.width ? options.width : 80, options.height ? options.height : 24);
    text_add(&tty->raw, "");

    va_list arguments;
    va_start(arguments, format);
    Text command = {0};
    text_vprintf(&command, format, arguments);
    va_end(arguments);
    tty->child = fork();
    if (tty->child == 0)
        exec_on_tty(tty, options, command.bytes);
    text_free(&command);
    return tty;
}

Tty *tty_jumptune(const char *arguments) {
    Tty *tty = tty_start((TtyOptions){0}, "exec jumptune %s", arguments);
    tty_await(tty, "q quit");
    return tty;
}

void tty_hang_up(Tty *tty) {
    if (tty->master >= 0)
        close(tty->master);
    tty->master = -1;
}

int scratch_leave_ttys(void **state) {
    for (; tty_count > 0; tty_count--) {
        Tty *tty = &ttys[tty_count - 1];
        if (tty->child > 0) {
            kill(-tty->child, SIGKILL);
            kill(tty->child, SIGKILL);
            waitpid(tty->child, NULL, 0);
        }
        tty_hang_up(tty);
        close(tty->slave);
        vterm_free(tty->vterm);
        text_free(&tty->raw);
        text_free(&tty->picture);
    }
    return scratch_leave(state);
}

bool tty_read(Tty *tty, int milliseconds) {
    char bytes[16384];
    struct pollfd source = {tty->master, POLLIN, 0};
    ssize_t got = poll(&source, 1, milliseconds) > 0 ? read(tty->master, bytes, sizeof bytes) : 0;
    if (got <= 0)
        return false;
    text_add_span(&tty->raw, bytes, (size_t)got);
    vterm_input_write(tty->vterm, bytes, (size_t)got);
    // Discard libvterm's replies to queries, so that they do not pile up.
    while (vterm_output_read(tty->vterm, bytes, sizeof bytes) > 0)
        continue;
    return true;
}

void tty_send(Tty *tty, const char *bytes) {
    for (double end = seconds_now() + TIMEOUT_SECONDS; *bytes;) {
        ssize_t wrote = write(tty->master, bytes, strlen(bytes));
        if (wrote > 0)
            bytes += wrote;
        else if (errno != EAGAIN || seconds_now() > end)
            FAIL_TEST("the program has stopped reading:\n%s", tty_picture(tty));
        else
            tty_read(tty, 5);
    }
}

// As UTF-8, for up to three bytes.
static void add_character(Text *text, uint32_t code) {
    if (code >= 0x800)
        text_printf(text, "%c%c", 0xE0 | code >> 12, 0x80 | (code >> 6 & 0x3F));
    else if (code >= 0x80)
        text_printf(text, "%c", 0xC0 | code >> 6);
    text_printf(text, "%c", code >= 0x80 ? 0x80 | (code & 0x3F) : code);
}

const char *tty_picture(Tty *tty) {
    int width, height;
    vterm_get_size(tty->vterm, &height, &width);
    text_truncate(&tty->picture, 0);
    for (VTermPos at = {0, 0}; at.row < height; at.row++) {
        size_t used = tty->picture.length;
        for (at.col = 0; at.col < width; at.col++) {
            VTermScreenCell cell;
            vterm_screen_get_cell(vterm_obtain_screen(tty->vterm), at, &cell);
            // The cell after a wide character holds -1.
            if (cell.chars[0] == UINT32_MAX)
                continue;
            add_character(&tty->picture, cell.chars[0] == 0 ? ' ' : cell.chars[0]);
            used = cell.chars[0] > ' ' ? tty->picture.length : used;
        }
        text_truncate(&tty->picture, used);
        text_add_char(&tty->picture, '\n');
    }
    return tty->picture.bytes;
}

static const char *await(Tty *tty, const char *text, bool wanted) {
    for (double end = seconds_now() + TIMEOUT_SECONDS;
         (strstr(tty_picture(tty), text) != NULL) != wanted; tty_read(tty, 50))
        if (seconds_now() > end)
            FAIL_TEST("waited for \"%s\" to %s:\n%s", text, wanted ? "show" : "go",
                      tty_picture(tty));
    while (tty_read(tty, QUIET_MILLISECONDS))
        continue;
    return tty_picture(tty);
}

const char *tty_await(Tty *tty, const char *text) {
    return await(tty, text, true);
}

const char *tty_await_gone(Tty *tty, const char *text) {
    return await(tty, text, false);
}

const char *tty_press(Tty *tty, const char *keys, const char *text) {
    tty_send(tty, keys);
    return tty_await(tty, text);
}

VTermPos tty_find(Tty *tty, const char *text) {
    VTermPos place = {0, 0};
    const char *picture = tty_await(tty, text);
    for (const char *at = picture, *found = strstr(picture, text); at < found; at++)
        place = *at == '\n' ? (VTermPos){place.row + 1, 0} : (VTermPos){place.row, place.col + 1};
    return place;
}

void tty_mouse(Tty *tty, int button, VTermPos at, bool down) {
    tty_send(tty,
             phrase("\033[<%d;%d;%d%c", button, at.col + 1, at.row + 1, down ? 'M' : 'm').text);
}

int tty_await_exit(Tty *tty) {
    for (double end = seconds_now() + TIMEOUT_SECONDS; tty->child > 0; tty_read(tty, 5)) {
        if (waitpid(tty->child, &tty->status, WNOHANG) > 0)
            tty->child = 0;
        else if (seconds_now() > end)
            FAIL_TEST("the program did not exit:\n%s", tty_picture(tty));
    }
    while (tty_read(tty, QUIET_MILLISECONDS))
        continue;
    return WIFEXITED(tty->status) ? WEXITSTATUS(tty->status) : 128 + WTERMSIG(tty->status);
}

static char last_setting_of(const char *raw, const char *mode) {
    char last = '\0';
    for (const char *at = raw; (at = strstr(at, phrase("\033[?%s", mode).text)); at++)
        last = at[3 + strlen(mode)];
    return last;
}

void assert_terminal_restored(Tty *tty) {
    static const char *const MODES[] = {"1049", "1000", "1002", "1006", "2004"};
    struct termios modes;
    assert_int_equal(tcgetattr(tty->master, &modes), 0);
    assert_true((modes.c_lflag & ICANON) && (modes.c_lflag & ECHO) && (modes.c_iflag & ICRNL));
    for (int i = 0; i < COUNT_OF(MODES); i++)
        assert_int_not_equal(last_setting_of(tty->raw.bytes, MODES[i]), 'h');
    assert_int_not_equal(last_setting_of(tty->raw.bytes, "25"), 'l');
}

static bool is_selected(Tty *tty, const char *name) {
    const char *picture = tty_picture(tty);
    return strstr(picture, phrase("> %s ", name).text) ||
           strstr(picture, phrase(">?%s ", name).text) ||
           strstr(picture, phrase(">=%s ", name).text);
}

// A key at the end of a list produces no output, which only a timeout can detect. So this moves to
// the top in one burst and then steps down, where each key causes a redraw.
const char *tty_select(Tty *tty, const char *name) {
    enum { MAX_ROWS = 40 };
    for (int i = 0; i < MAX_ROWS; i++)
        tty_send(tty, "k");
    tty_send(tty, "j");
    for (int timeout_ms = 300; tty_read(tty, timeout_ms); timeout_ms = 100)
        continue;
    for (int i = 0; i <= MAX_ROWS && !is_selected(tty, name); i++) {
        tty_send(tty, i == 0 ? "k" : "j");
        if (!tty_read(tty, 10000))
            break;
        while (tty_read(tty, 10))
            continue;
    }
    if (!is_selected(tty, name))
        FAIL_TEST("there is no row %s:\n%s", name, tty_picture(tty));
    return tty_picture(tty);
}
