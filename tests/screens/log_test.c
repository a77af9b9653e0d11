// A log on the screen: from a file that grows, a FIFO, and a running game.
#include "log/tail.h"
#include "support/tty.h"

#include <stdlib.h>
#include <string.h>

// The height is force * (force / gravity + 1) / 2.
static void append_jump(const char *path, double force, double gravity, int rows_at_rest) {
    output_of("awk 'BEGIN { print \"y=0.000\\ny=0.000\"; v = %g; y = 0; while ((y += v) > 0) { "
              "printf \"y=%%.3f\\n\", y; v -= %g }"
              "for (i = 0; i < %d; i++) print \"y=0.000\" }' >>%s",
              force, gravity, rows_at_rest, path);
}

static double wake_ups(const Tty *tty) {
    static const char NAME[] = "\nvoluntary_ctxt_switches:";
    const char *line = strstr(read_file(phrase("/proc/%ld/status", (long)tty->child).text), NAME);
    assert_non_null(line);
    return strtod(line + strlen(NAME), NULL);
}

static void a_growing_file_shows_each_jump_and_one_key_adopts_the_fit(void **state) {
    (void)state;
    write_file("run.log", "");
    Tty *tty = tty_jumptune("--log run.log");
    tty_await(tty, "log: waiting for a jump");
    append_jump("run.log", 4, 0.5, 5);
    assert_contains(tty_await(tty, "x logged 18"), "F fits it");
    assert_contains(tty_press(tty, "F", "] 18 px"), "Fitted to the log");
    assert_contains(tty_select(tty, "Gravity"), "log: matches this jump; largest error 0");
    tty_press(tty, ENTER "0.25" ENTER, "gravity 0.5 would explain it");
    append_jump("run.log", 4, 0.25, 5);
    assert_contains(tty_await(tty, "x logged 34"), "log: matches this jump");
    write_file("run.log", "");
    append_jump("run.log", 3, 0.5, 5);
    tty_await(tty, "x logged 10.5");
}

static void the_screen_sleeps_on_a_quiet_fifo_and_outlives_its_writers(void **state) {
    (void)state;
    output_of("mkfifo run.log");
    Tty *tty = tty_jumptune("--log run.log");
    append_jump("run.log", 4, 0.5, 5);
    tty_await(tty, "x logged 18");
    while (tty_read(tty, 400))
        continue;
    if (run("test -d /proc/self").status == 0) {
        const double before = wake_ups(tty);
        assert_false(tty_read(tty, 800));
        assert_near(wake_ups(tty), before, 0);
    }
    append_jump("run.log", 3, 0.5, 5);
    tty_await(tty, "x logged 10.5");
    tty_send(tty, "q");
    assert_int_equal(tty_await_exit(tty), 0);
}

static void a_running_godot_game_is_piped_into_the_screen(void **state) {
    (void)state;
    skip_without("godot3-server");
    output_of("cp -R \"$JUMPTUNE_SOURCE\"/tests/playable/godot3 game && chmod -R u+w game && "
              "printf '\\tprint(position)\\n' >>game/hero.gd");
    const double height = json_number(output_of("jumptune scan game --format json"), "height");
    Tty *tty = tty_start(
        (TtyOptions){0},
        "cd game; (HOME=$PWD timeout 60 godot3-server 2>&1; : >../ended) | jumptune --log - .");
    const char *picture = tty_await(tty, "log: matches this jump");
    assert_non_null(strstr(picture, "x logged "));
    // Godot lifts a body by its safe margin, 0.08.
    assert_near(strtod(strstr(picture, "x logged ") + strlen("x logged "), NULL), height + 0.08,
                0.02);
    output_of("while [ ! -e ended ]; do sleep 0.1; done");
    tty_press(tty, ENTER "300" ENTER, "would explain it");
    tty_press(tty, "u", "log: matches this jump");
    tty_send(tty, "q");
    assert_int_equal(tty_await_exit(tty), 0);
    assert_terminal_restored(tty);
}

static void a_followed_log_keeps_only_its_last_lines_and_its_headings(void **state) {
    (void)state;
    Tail tail;
    Error error;
    write_file("run.csv", "");
    assert_ok(tail_open("run.csv", "hero", &tail, &error), error);
    // Jumps of 4 and 0.5 beside a rival's, and last a jump of 3 and 0.5 and a long rest.
    output_of("awk 'function fly(v) { y = 0; while ((y += v) > 0) { print y \",\" 2 * y; v -= 0.5 "
              "} print \"0,0\\n0,0\\n0,0\" }"
              "BEGIN { print \"hero,rival\\n0,0\\n0,0\"; for (n = 0; n < 20000; n++) fly(4); "
              "fly(3); for (n = 0; n < 90000; n++) print \"0,0\" }' >>run.csv");
    while (tail_read(&tail))
        assert_true(tail.window.length <= TAIL_KIBIBYTES << 10 && tail.log.count <= TAIL_KIBIBYTES
                                                                                        << 10);
    assert_true(tail.offset > 20 * (TAIL_KIBIBYTES << 10));
    assert_int_equal(tail.error.status, STATUS_OK);
    assert_near(tail.log.jumps.items[tail.log.jumps.count - 1].height, 10.5, 0);
    tail_close(&tail);
}

static void a_log_that_cannot_be_opened_is_refused_before_the_screen(void **state) {
    (void)state;
    Tty *tty = tty_start((TtyOptions){0}, "exec jumptune --log -");
    assert_int_equal(tty_await_exit(tty), 2);
    assert_contains(tty->raw.bytes, "standard input is a terminal");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tty_test(a_growing_file_shows_each_jump_and_one_key_adopts_the_fit),
        tty_test(the_screen_sleeps_on_a_quiet_fifo_and_outlives_its_writers),
        tty_test(a_running_godot_game_is_piped_into_the_screen),
        tty_test(a_followed_log_keeps_only_its_last_lines_and_its_headings),
        tty_test(a_log_that_cannot_be_opened_is_refused_before_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
