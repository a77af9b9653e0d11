#include "tui/terminal.h"

#include "tui/decoder.h"
#include "tui/kitty_key.h"
#include "tui/signals.h"

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

// The most rows or columns used.
enum { MAX_SIDE = 1000 };

static const char PASTE_ON[] = "\033[?2004h";
static const char PASTE_OFF[] = "\033[?2004l";
static const char MOUSE_ON[] = "\033[?1000h\033[?1002h\033[?1006h";
static const char MOUSE_OFF[] = "\033[?1006l\033[?1002l\033[?1000l";

// No yellow, white or black, each of which vanishes on some background.
static const struct {
    short colour; // -1 for the terminal's own
    attr_t attribute;
} STYLES[ROLE_COUNT] = {
    [ROLE_TEXT] = {-1, A_NORMAL},          [ROLE_HEADING] = {-1, A_BOLD},
    [ROLE_SELECTED] = {-1, A_REVERSE},     [ROLE_ARC] = {COLOR_CYAN, A_NORMAL},
    [ROLE_MARK] = {COLOR_MAGENTA, A_BOLD}, [ROLE_PINNED] = {COLOR_MAGENTA, A_NORMAL},
    [ROLE_LOSS] = {COLOR_RED, A_NORMAL},   [ROLE_GAIN] = {COLOR_GREEN, A_NORMAL},
    [ROLE_WARNING] = {COLOR_RED, A_BOLD},
};

static struct {
    SCREEN *screen;
    bool mouse;
    bool has_asked_for_releases;
    volatile sig_atomic_t reports_releases;
    chtype attributes[ROLE_COUNT];
    struct termios modes_at_start;
    char exit_sequence[256]; // restores the screen from a signal handler
} terminal;

static void write_to_terminal(const char *bytes) {
    for (ssize_t wrote; *bytes && (wrote = write(STDOUT_FILENO, bytes, strlen(bytes))) > 0;)
        bytes += wrote;
}

static void set_paste_and_mouse_modes(bool on) {
    write_to_terminal(phrase("%s%s", on ? PASTE_ON : PASTE_OFF,
                             !terminal.mouse ? ""
                             : on            ? MOUSE_ON
                                             : MOUSE_OFF)
                          .text);
}

void terminal_ask_for_key_releases(void) {
    if (!terminal.has_asked_for_releases)
        write_to_terminal(KITTY_QUERY);
    terminal.has_asked_for_releases = true;
}

void terminal_report_key_releases(bool on) {
    if (on != terminal.reports_releases)
        write_to_terminal(on ? KITTY_PUSH : KITTY_POP);
    terminal.reports_releases = on;
}

// For a signal handler, in which curses cannot be called.
static void write_exit_sequence(void) {
    terminal_report_key_releases(false);
    write_to_terminal(terminal.exit_sequence);
}

// A serial line reports how many bytes are queued. A pty only reports when it is full.
bool terminal_is_ready(void) {
    int queued = 0;
    fd_set output;
    FD_ZERO(&output);
    FD_SET(STDOUT_FILENO, &output);
    return (ioctl(STDOUT_FILENO, TIOCOUTQ, &queued) != 0 || queued == 0) &&
           select(STDOUT_FILENO + 1, NULL, &output, NULL, &(struct timeval){0}) != 0;
}

static const char *capability(const char *name) {
    const char *value = tigetstr(name);
    // Padding is for curses to interpret, and cannot be sent as it is.
    return value && !strstr(value, "$<") ? value : "";
}

static void restore_after_crash(int signal_number) {
    write_exit_sequence();
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal.modes_at_start);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

// The SIGALRM handler, for a write that blocks because nothing reads the terminal. Restores what it
// can and sends output to /dev/null, so that the program can store its tuning and exit.
static void abandon_terminal(int signal_number) {
    (void)signal_number;
    int saved = errno, flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    write_exit_sequence();
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal.modes_at_start);
    int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        close(nowhere);
    }
    errno = saved;
}

static void prepare_for_crashes(void) {
    static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};
    snprintf(terminal.exit_sequence, sizeof terminal.exit_sequence, "%s%s%s%s%s", PASTE_OFF,
             terminal.mouse ? MOUSE_OFF : "", capability("sgr0"), capability("cnorm"),
             capability("rmcup"));
    for (int i = 0; i < COUNT_OF(CRASHES); i++) {
        // Keep a sanitizer's or debugger's handler, which reports more than ours.
        struct sigaction present;
        if (sigaction(CRASHES[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            signal(CRASHES[i], restore_after_crash);
    }
    signals_handle_with(SIGALRM, abandon_terminal);
    atexit(terminal_close);
}

static void choose_styles(void) {
    const char *no_colour = getenv("NO_COLOR");
    bool colour = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
                  use_default_colors() == OK;
    for (int role = 0; role < ROLE_COUNT; role++) {
        terminal.attributes[role] = STYLES[role].attribute;
        if (colour && STYLES[role].colour >= 0) {
            init_pair(STYLES[role].colour, STYLES[role].colour, -1);
            terminal.attributes[role] |= (chtype)COLOR_PAIR(STYLES[role].colour);
        }
    }
}

bool terminal_is_available(void) {
    const char *type = getenv("TERM");
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && type && *type &&
           strcmp(type, "dumb") != 0;
}

// Only the encoding is taken from the user's locale. Its rules for letters, such as Turkish "I",
// would change how a game's names are read.
static void use_utf8_if_terminal_does(void) {
    const bool is_utf8 = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    setlocale(LC_CTYPE, is_utf8 ? "C.UTF-8" : "C");
}

bool terminal_open(bool mouse, const char **fallback_term) {
    static const char *const TYPES[] = {NULL, "xterm-256color", "xterm"};
    use_utf8_if_terminal_does();
    tcgetattr(STDIN_FILENO, &terminal.modes_at_start);
    for (int i = 0; i < COUNT_OF(TYPES) && !terminal.screen; i++) {
        terminal.screen = newterm(TYPES[i], stdout, stdin);
        *fallback_term = TYPES[i];
    }
    if (!terminal.screen || !tigetstr("cup")) {
        terminal_close();
        return false;
    }
    terminal.mouse = mouse && tigetstr("kmous");
    cbreak();
    noecho();
    nonl();
    typeahead(-1);
    // Call endwin once now: until then, ncurses flushes at every cursor move, which is dozens of
    // packets a redraw. It must come before colour is started, or resuming would reset the user's
    // palette.
    endwin();
    doupdate();
    leaveok(stdscr, TRUE);
    curs_set(0);
    choose_styles();
    prepare_for_crashes();
    set_paste_and_mouse_modes(true);
    return true;
}

// Under "sh -c" or make, the parent stops first and the shell takes the terminal back. Restoring
// its modes would then stop us with SIGTTOU.
static void leave_screen(void) {
    sigset_t blocked, before;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTTOU);
    sigprocmask(SIG_BLOCK, &blocked, &before);
    terminal_report_key_releases(false);
    set_paste_and_mouse_modes(false);
    endwin();
    sigprocmask(SIG_SETMASK, &before, NULL);
}

void terminal_close(void) {
    if (!terminal.screen)
        return;
    leave_screen();
    delscreen(terminal.screen);
    terminal.screen = NULL;
}

void terminal_suspend(void) {
    leave_screen();
    signals_stop_self();
    // No SIGCONT comes if there was no job control to stop for.
    terminal_resume();
}

void terminal_resume(void) {
    reset_prog_mode();
    set_paste_and_mouse_modes(true);
    clearok(curscr, TRUE);
}

void terminal_size(int *width, int *height) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0) {
        int rows = min_int(size.ws_row, MAX_SIDE);
        int columns = min_int(size.ws_col, MAX_SIDE);
        if (rows != LINES || columns != COLS) {
            resize_term(rows, columns);
            clearok(curscr, TRUE);
        }
    }
    *width = min_int(COLS, MAX_SIDE);
    *height = min_int(LINES, MAX_SIDE);
}

void terminal_paint(const Canvas *canvas) {
    cchar_t row[MAX_SIDE];
    for (int y = 0; y < canvas->height; y++) {
        int count = 0;
        for (int x = 0; x < canvas->width; x++) {
            const Cell cell = canvas_at(canvas, x, y);
            const attr_t attributes = terminal.attributes[cell.role];
            const bool follows_wide = x > 0 && wcwidth(canvas_at(canvas, x - 1, y).glyph) == 2;
            if (!follows_wide)
                setcchar(&row[count++], (wchar_t[]){cell.glyph ? cell.glyph : ' ', 0}, attributes,
                         (short)PAIR_NUMBER((int)attributes), NULL);
        }
        mvadd_wchnstr(y, 0, row, count);
    }
    refresh();
}

// GNU screen prints a sequence that overflows its buffer as text. It passes device control strings
// on to the outer terminal, so the sequence is sent as several short ones.
static void write_through_gnu_screen(const Text *sequence) {
    enum { CHUNK_SIZE = 76 };
    for (size_t at = 0; at < sequence->length; at += CHUNK_SIZE)
        write_to_terminal(phrase("\033P%.*s\033\\", CHUNK_SIZE, sequence->bytes + at).text);
}

// tmux also sets TERM to "screen". Over SSH only TERM is known, so an unclear case counts as GNU
// screen.
static bool may_be_gnu_screen(void) {
    const char *type = getenv("TERM");
    return !getenv("TMUX") && (getenv("STY") || (type && strncmp(type, "screen", 6) == 0));
}

void terminal_copy(const char *text) {
    static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Text sequence = {0};
    size_t length = strlen(text);
    text_add(&sequence, "\033]52;c;");
    for (size_t at = 0; at < length; at += 3) {
        unsigned group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < length ? (unsigned char)text[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            text_add_char(&sequence,
                          (char)(at + i <= length ? BASE64[group >> (18 - 6 * i) & 63] : '='));
    }
    text_add_char(&sequence, '\a');
    if (may_be_gnu_screen())
        write_through_gnu_screen(&sequence);
    else
        write_to_terminal(sequence.bytes);
    text_free(&sequence);
}

int terminal_lookup_key(const char *sequence) {
    static const struct {
        const char *capability;
        int key;
    } KEYS[] = {{"kcuu1", PRESS_UP},      {"kcud1", PRESS_DOWN},      {"kcub1", PRESS_LEFT},
                {"kcuf1", PRESS_RIGHT},   {"kLFT", PRESS_SHIFT_LEFT}, {"kRIT", PRESS_SHIFT_RIGHT},
                {"khome", PRESS_HOME},    {"kend", PRESS_END},        {"kpp", PRESS_PAGE_UP},
                {"knp", PRESS_PAGE_DOWN}, {"kcbt", PRESS_BACK_TAB},   {"kdch1", PRESS_DELETE}};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (strcmp(capability(KEYS[i].capability), sequence) == 0)
            return KEYS[i].key;
    return 0;
}
