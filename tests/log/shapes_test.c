// Logs as games and consoles really print them.
#include "support/random.h"
#include "support/shell.h"

#include "base/common.h"
#include "log/log.h"

#include <string.h>

// How a row is printed at rest, on the way up and on the way down.
static const char *const LOOKS[][3] = {
    {"y=%g grounded", "y=%g", "y=%g"},
    {"Idle: %g", "Jump: %g", "Fall: %g"},
    {"Idle: %g", "%g", "%g"},
    {"%g on floor", "%g", "%g"},
    {"[floor] y=%g", "y=%g", "y=%g falling"},
    {"{\"y\": %g, \"floor\": 3}", "{\"y\": %g, \"floor\": null}", "{\"y\": %g, \"floor\": null}"},
    {"(10, %g) landed 1", "(10, %g)", "(10, %g)"},
    {"game.js:42 y=%g", "game.js:42 y=%g", "game.js:42 y=%g"}};

static void print_row(Random *random, const char *look, double y, int count, Text *out) {
    static const char *const UNRELATED[] = {"Loaded asset", "picked up coin",
                                            "score:", "camera y="};
    const char *number = strstr(look, "%g");
    if (count > 1)
        text_printf(out, "%d ", count);
    text_printf(out, "%.*s%g%s\n", (int)(number - look), look, y, number + 2);
    if (!random_chance(random, 4))
        return;
    const char *message = UNRELATED[random_int(random, 0, COUNT_OF(UNRELATED) - 1)];
    text_printf(out, "%s %d\n", message, random_int(random, 0, 600));
}

static void print_rest(Random *random, const char *look, double y, bool is_folded, Text *out) {
    const int rows = random_int(random, 3, 12);
    for (int i = 0; i < (is_folded ? 1 : rows); i++)
        print_row(random, look, y, is_folded ? rows : 1, out);
}

static void prefixes_suffixes_folding_and_other_lines_never_change_the_height(void **state) {
    (void)state;
    for (int seed = 1; seed <= 600; seed++) {
        Random random = {(uint64_t)seed};
        const char *const *look = LOOKS[seed % COUNT_OF(LOOKS)];
        const double force = random_int(&random, 60, 140) / 10.0;
        const double gravity = random_int(&random, 5, 12) / 20.0;
        const double ground = random_int(&random, 0, 600);
        const bool is_folded = strcmp(look[0], look[1]) == 0;
        double top = 0;
        Text text = {0};
        for (int i = random_chance(&random, 30) ? 200 : 0; i > 0; i--)
            text_printf(&text, "Loaded asset %d\nBuilt chunk %d of 9\n", i, i);
        for (int jumps = random_int(&random, 1, 3); jumps > 0; jumps--) {
            print_rest(&random, look[0], ground, is_folded, &text);
            double height = 0;
            for (int frame = 0; (height += force - gravity * frame) > 1e-9; frame++) {
                print_row(&random, look[force > gravity * frame ? 1 : 2], ground - height, 1,
                          &text);
                top = fmax(top, height);
            }
        }
        print_rest(&random, look[0], ground, is_folded, &text);
        Log log;
        Error error;
        if (!log_parse(&text, NULL, &log, &error))
            FAIL_TEST("seed %d: %s", seed, error.message);
        if (fabs(log.jumps.items[log_tallest(&log)].height - top) > 0.01)
            FAIL_TEST("seed %d: %g, not %g", seed, log.jumps.items[log_tallest(&log)].height, top);
        log_free(&log);
        text_free(&text);
    }
}

static void a_jump_whose_start_is_missing_says_so(void **state) {
    (void)state;
    write_file("late.log", "4 7.5 10.5 13 15 16.5 17.5 18 18 17.5 16.5 15 13 10.5 7.5 4 0 0 0 0\n");
    assert_contains(output_of("jumptune fit late.log 2>&1"), "the log begins in motion");
    write_file("whole.log",
               "0 4 7.5 10.5 13 15 16.5 17.5 18 18 17.5 16.5 15 13 10.5 7.5 4 0 0 0 0\n");
    assert_lacks(output_of("jumptune fit whole.log 2>&1"), "begins in motion");
}

// The speeds are 240, 210 and so on, each for 1/60 s, which is 4 + 3.5 + ... = 18.
static void speeds_per_second_are_divided_by_the_rate(void **state) {
    (void)state;
    output_of("{ echo 0; echo 0; seq 240 -30 -240; echo 0; echo 0; } >speeds.log");
    assert_near(json_number(output_of("jumptune fit speeds.log --format json"), "height"), 18,
                1e-6);
}

// On paper the speed is exactly 0 after 10 frames, and so falls at twice the gravity. In doubles it
// is still a little above 0.
static void a_tie_may_be_broken_either_way(void **state) {
    (void)state;
    output_of("awk 'BEGIN { print 0; print 0; v = 1; while ((y += v) > 0) { print y; "
              "v -= v > 0 ? 0.1 : 0.2 }; print 0; print 0 }' >tie.log");
    output_of("jumptune check --force 1 --gravity 0.1 --fall-gravity 2x --log tie.log");
}

static void a_body_is_chosen_by_any_word_of_its_lines(void **state) {
    (void)state;
    output_of("sed 's/^/INFO /' \"$JUMPTUNE_SOURCE\"/tests/logs/player-and-slime.log >both.log");
    assert_refused(run("jumptune fit both.log"), 2, "choose with --column player");
    const char *json = output_of("jumptune fit both.log --column player --format json");
    assert_near(json_number(json, "height"), 62.9, 0.01);
}

static void the_rate_is_read_though_the_rows_at_rest_look_different(void **state) {
    (void)state;
    output_of("awk '{ print \"time=\" NR * 0.04, $0 }' "
              "\"$JUMPTUNE_SOURCE\"/tests/logs/grounded-suffix.log >timed.log");
    output_of("jumptune check --force 7.3 --gravity 0.45 --rate 25 --log timed.log");
    const Run check =
        run("jumptune check --force 7.3 --gravity 0.45 --rate 60 --log timed.log 2>&1");
    assert_int_equal(check.status, 1);
    assert_contains(check.out, "25 rows a second");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prefixes_suffixes_folding_and_other_lines_never_change_the_height),
        scratch_test(a_body_is_chosen_by_any_word_of_its_lines),
        scratch_test(the_rate_is_read_though_the_rows_at_rest_look_different),
        scratch_test(a_jump_whose_start_is_missing_says_so),
        scratch_test(speeds_per_second_are_divided_by_the_rate),
        scratch_test(a_tie_may_be_broken_either_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
