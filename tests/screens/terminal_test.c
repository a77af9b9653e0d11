// The ways a terminal can misbehave, one test each.
#include "base/memory.h"
#include "support/random.h"
#include "support/tty.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>

static void a_dropped_connection_ends_it_with_or_without_sighup(void **state) {
    (void)state;
    for (int no_controlling_tty = 0; no_controlling_tty <= 1; no_controlling_tty++) {
        Tty *tty =
            tty_start((TtyOptions){.no_controlling_tty = no_controlling_tty}, "exec jumptune");
        tty_await(tty, "q quit");
        tty_press(tty, RIGHT, "] 6.6 px");
        tty_hang_up(tty);
        assert_int_not_equal(tty_await_exit(tty), 0);
        assert_int_equal(count_of(output_of("cat state/jumptune/*"), "force = 6.6\n"),
                         1 + no_controlling_tty);
    }
}

static void an_unknown_term_falls_back_and_says_so(void **state) {
    (void)state;
    Tty *tty = tty_start((TtyOptions){.term = "xterm-unheard-of"}, "exec jumptune");
    assert_contains(tty_await(tty, "TERM=xterm-unheard-of is unknown here; using xterm"),
                    "99.84375 px");
}

static void without_a_terminal_it_prints_the_plot(void **state) {
    (void)state;
    output_of("jumptune plot >plot && TERM=xterm jumptune | cmp - plot");
    Tty *tty = tty_start((TtyOptions){.term = "dumb", .height = 30}, "exec jumptune");
    assert_int_equal(tty_await_exit(tty), 0);
    assert_contains(tty_picture(tty), read_file("plot"));
    assert_lacks(tty->raw.bytes, ESC);
}

static void split_and_unknown_sequences_switch_no_view(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    tty_send(tty, ESC "[1");
    tty_read(tty, 150);
    tty_press(tty, ";2C", "] 7.5 px");
    assert_contains(tty_press(tty, ESC "[25;3~" ESC "[?1;2c" ESC "]4;2;x\a" RIGHT, "] 7.6 px"),
                    "[1 Tune]");

    // With a long ESCDELAY, an Esc is still the start of an arrow well after the usual 100 ms.
    tty = tty_start((TtyOptions){0}, "ESCDELAY=50000 exec jumptune");
    tty_await(tty, "q quit");
    tty_press(tty, ENTER "12", "New force: 12");
    tty_send(tty, ESC);
    tty_read(tty, 250);
    tty_press(tty, "[D0", "New force: 102");
}

static void every_terminals_keys_work(void **state) {
    static const char *const TERMS[] = {"xterm", "screen", "vt100", "linux"};
    (void)state;
    for (int i = 0; i < COUNT_OF(TERMS); i++) {
        Tty *tty = tty_start((TtyOptions){.term = TERMS[i]}, "exec jumptune");
        tty_await(tty, "q quit");
        tty_press(tty, ESC "[C" ESC "OC", "] 6.7 px");
        tty_press(tty, ENTER "399\b\177" ESC "[1~2" ESC "OF4" ESC "[H1" ESC "[4~5",
                  "New force: 12345");
    }
}

static void piled_up_keys_are_drawn_once(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    int status;
    kill(tty->child, SIGSTOP);
    waitpid(tty->child, &status, WUNTRACED);
    size_t before = tty->raw.length;
    tty_send(tty, "llllllllllllllllllllllllllllll");
    kill(tty->child, SIGCONT);
    tty_await(tty, "] 9.5 px");
    // Being continued repaints the screen once; thirty pictures would be several times that.
    assert_true(tty->raw.length - before < 2 * before);

    before = tty->raw.length;
    tty_press(tty, "h", "] 9.4 px");
    assert_lacks(tty->raw.bytes + before, ESC "[2J");
    assert_false(tty_read(tty, 300));
}

static void pasted_text_goes_into_the_field_and_nowhere_else(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    assert_contains(tty->raw.bytes, "?2004h");
    assert_contains(tty_press(tty, ESC "[200~2lq\r" ESC "[201~l", "] 6.6 px"), "[1 Tune]");
    tty_press(tty, ENTER ESC "[200~15/2\n" ESC "[201~", "New force: 15/2");
    tty_press(tty, ENTER, "] 7.5 px");
}

static void it_is_ascii_on_the_default_background_and_reads_the_same_without_colour(void **state) {
    (void)state;
    Tty *colour = tty_start((TtyOptions){0}, "LC_ALL=C.UTF-8 exec jumptune --preset mario");
    Tty *plain = tty_start((TtyOptions){0}, "NO_COLOR=1 exec jumptune --preset mario");
    assert_string_equal(tty_await(colour, "q quit"), tty_await(plain, "q quit"));
    assert_contains(colour->raw.bytes, ESC "[36m");
    assert_lacks(plain->raw.bytes, ESC "[36m");
    assert_lacks(colour->raw.bytes, ESC "(0");
    assert_lacks(colour->raw.bytes, ESC "]104");
    for (const char *at = colour->raw.bytes; *at; at++)
        assert_true((unsigned char)*at < 0x80);
    for (int background = 40; background < 48; background++)
        assert_lacks(colour->raw.bytes, phrase(ESC "[%dm", background).text);
}

static void every_way_out_restores_the_terminal(void **state) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    (void)state;
    for (int i = 0; i < COUNT_OF(SIGNALS); i++) {
        Tty *tty = tty_jumptune("");
        if (SIGNALS[i] == SIGINT)
            tty_send(tty, "\003");
        else
            kill(tty->child, SIGNALS[i]);
        assert_int_equal(tty_await_exit(tty), 128 + SIGNALS[i]);
        assert_terminal_restored(tty);
        assert_contains(tty_picture(tty), "jumptune --force 6.5");
    }
    Tty *tty = tty_jumptune("--save none/a.jump");
    tty_send(tty, "q");
    assert_int_equal(tty_await_exit(tty), 1);
    assert_terminal_restored(tty);
    assert_contains(tty_picture(tty), "cannot write none/a.jump");

    tty = tty_start((TtyOptions){0}, "ulimit -c 0; exec jumptune");
    tty_await(tty, "q quit");
    kill(tty->child, SIGABRT);
    assert_int_equal(tty_await_exit(tty), 128 + SIGABRT);
    assert_terminal_restored(tty);
}

static void ctrl_z_gives_the_terminal_back_and_fg_redraws(void **state) {
    (void)state;
    Tty *tty = tty_start((TtyOptions){0}, "set -m; jumptune; echo in the shell; read line; fg");
    tty_await(tty, "q quit");
    tty_press(tty, "l\032", "in the shell");
    assert_terminal_restored(tty);
    tty_resize(tty, 100, 30);
    assert_contains(tty_press(tty, ENTER, "q quit"), "Force");
    tty_select(tty, "Gravity");
    tty_press(tty, RIGHT, "] 0.22 px");
    assert_int_equal(tty_find(tty, "q quit").row, 29);
}

static void control_characters_in_names_stay_text(void **state) {
    (void)state;
    write_file("a\033[2J'\n.py", "V = 7\n");
    Tty *tty = tty_jumptune("--link force=\"$(ls -d a*.py | cat)\":V");
    assert_contains(tty_press(tty, "lw", "Write these"), "a\\x1B[2J'\\x0A.py:1");
    tty_press(tty, "y", "Wrote 1 constant to a\\x1B[2J");
    tty_send(tty, "q");
    tty_await_exit(tty);
    assert_lacks(tty->raw.bytes, "a\033[2J");

    skip_without("bash");
    const char *line = strstr(tty->raw.bytes, "jumptune --link");
    if (!line)
        FAIL_TEST("no command line was printed");
    write_file("again", phrase("%.*s calc", (int)strcspn(line, "\r"), line).text);
    assert_contains(output_of("bash again"), "frame 33");
}

static void a_flood_of_random_keys_clicks_and_resizes_is_survived(void **state) {
    static const char *const KEYS[] = {
        UP,  DOWN, DOWN, LEFT, RIGHT, "H", "L", ",", ".", "u", "U", "\t",  "n", "b",     "]",
        "[", "p",  "t",  "e",  "z",   "m", "P", "=", "?", "!", " ", ENTER, "7", "\033x", "\033[9~"};
    Random random = {13};
    (void)state;
    Tty *tty = tty_jumptune("");
    for (int i = 1; i <= 100000; i++) {
        if (i % 100 == 0) {
            const int rows = random_int(&random, 5, 45);
            tty_resize(tty, random_int(&random, 20, 140), rows);
            tty_send(tty, ESC "xr");
        } else if (random_chance(&random, 15)) {
            const int button = 32 * random_int(&random, 0, 2), row = random_int(&random, 0, 12),
                      column = random_int(&random, 0, 90);
            tty_mouse(tty, button, (VTermPos){row, column}, random_chance(&random, 70));
        } else {
            tty_send(tty, KEYS[random_int(&random, 0, COUNT_OF(KEYS) - 1)]);
        }
    }
    tty_send(tty, "q");
    assert_int_equal(tty_await_exit(tty), 0);
    assert_terminal_restored(tty);
}

static void zsh_completes_from_the_tables(void **state) {
    (void)state;
    skip_without("zsh");
    output_of("jumptune --completion zsh >_jumptune");
    write_file(".zshrc", "fpath=($PWD $fpath); autoload compinit; compinit -u; PS1='ready> '\n");
    Tty *tty = tty_start((TtyOptions){0}, "ZDOTDIR=$PWD exec zsh -di");
    tty_await(tty, "ready>");
    tty_press(tty, "jumptune ret\t--pres\tcel\t--max-\t",
              "jumptune retime --preset=celeste --max-fall=");
}

static void fg_works_when_a_parent_stops_first(void **state) {
    (void)state;
    Tty *tty = tty_start((TtyOptions){0},
                         "set -m; sh -c 'jumptune; true'; "
                         "for round in 1 2 3 4 5; do echo stopped $round; read line; fg; done");
    tty_await(tty, "q quit");
    for (int round = 1; round <= 5; round++) {
        tty_send(tty, "\032");
        tty_await_gone(tty, "q quit");
        // The shell's line may have gone to the screen that has just been left.
        while (!strstr(tty->raw.bytes, phrase("stopped %d", round).text))
            assert_true(tty_read(tty, 5000));
        tty_press(tty, ENTER, "q quit");
        tty_press(tty, "l", phrase("] %g px", 6.5 + round / 10.0).text);
    }
}

static void a_signal_ends_it_though_the_terminal_is_not_read(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    tty_press(tty, "l", "] 6.6 px");
    tcflow(tty->slave, TCOOFF);
    tty_send(tty, "\t");
    tty_read(tty, 100);
    kill(tty->child, SIGTERM);
    assert_int_equal(tty_await_exit(tty), 128 + SIGTERM);
    struct termios modes;
    tcgetattr(tty->slave, &modes);
    assert_true(modes.c_lflag & ECHO);
    assert_contains(output_of("cat state/jumptune/*"), "force = 6.6\n");
}

static void a_signal_does_not_wait_for_queued_keys(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    int status;
    tty_press(tty, "l", "] 6.6 px");
    kill(tty->child, SIGSTOP);
    waitpid(tty->child, &status, WUNTRACED);
    tty_send(tty, "llllllllll");
    kill(tty->child, SIGTERM);
    kill(tty->child, SIGCONT);
    assert_int_equal(tty_await_exit(tty), 128 + SIGTERM);
    assert_contains(output_of("cat state/jumptune/*"), "force = 6.6\n");
}

static void shift_tab_goes_back_on_the_linux_console(void **state) {
    (void)state;
    Tty *tty = tty_start((TtyOptions){.term = "linux"}, "exec jumptune");
    tty_await(tty, "q quit");
    tty_press(tty, "\t\t", "[3 ");
    tty_press(tty, ESC "\t", "[2 ");
}

static void copying_under_gnu_screen_reaches_the_terminal_outside(void **state) {
    (void)state;
    skip_without("screen");
    Tty *tty = tty_start((TtyOptions){0},
                         "mkdir -m 700 sockets; SCREENDIR=$PWD/sockets exec "
                         "screen -c /dev/null jumptune --preset celeste --drag 0.1 --mass 2");
    tty_await(tty, "q quit");
    assert_lacks(tty_press(tty, "y", "Copied"), "Ly8g");
    // libvterm shows nothing of the sequence, so its end is awaited in the bytes.
    const char *start;
    while (!(start = strstr(tty->raw.bytes, ESC "]52;c;")) || !strchr(start, '\a'))
        assert_true(tty_read(tty, 5000));
    start += strlen(ESC "]52;c;");
    assert_contains(output_of("echo %.*s | base64 -d", (int)strcspn(start, "\a"), start),
                    "DT = 1.0f / 60.0f;");
    tty_send(tty, "qq");
    tty_await_exit(tty);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tty_test(a_dropped_connection_ends_it_with_or_without_sighup),
        tty_test(an_unknown_term_falls_back_and_says_so),
        tty_test(without_a_terminal_it_prints_the_plot),
        tty_test(split_and_unknown_sequences_switch_no_view),
        tty_test(every_terminals_keys_work),
        tty_test(piled_up_keys_are_drawn_once),
        tty_test(pasted_text_goes_into_the_field_and_nowhere_else),
        tty_test(it_is_ascii_on_the_default_background_and_reads_the_same_without_colour),
        tty_test(every_way_out_restores_the_terminal),
        tty_test(ctrl_z_gives_the_terminal_back_and_fg_redraws),
        tty_test(control_characters_in_names_stay_text),
        tty_test(a_flood_of_random_keys_clicks_and_resizes_is_survived),
        tty_test(zsh_completes_from_the_tables),
        tty_test(fg_works_when_a_parent_stops_first),
        tty_test(a_signal_ends_it_though_the_terminal_is_not_read),
        tty_test(a_signal_does_not_wait_for_queued_keys),
        tty_test(shift_tab_goes_back_on_the_linux_console),
        tty_test(copying_under_gnu_screen_reaches_the_terminal_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
