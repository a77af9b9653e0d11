// The commands that read a log: fit, check, and --log with a game.
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

#define LOGS "\"$JUMPTUNE_SOURCE\"/tests/logs/"

// With force 4 and gravity 0.5 the moves are 4, 3.5 and so on, which add up to 18.
static void write_plain_log(const char *path, const char *row_format, double force,
                            double gravity) {
    output_of("awk 'BEGIN { for (i = 0; i < 4; i++) printf \"%s\\n\", 100; v = %g; y = 0;"
              "while ((y += v) > 0) { printf \"%s\\n\", 100 - y; v -= %g }"
              "for (i = 0; i < 4; i++) printf \"%s\\n\", 100 }' >%s",
              row_format, force, row_format, gravity, row_format, path);
}

static void write_game(const char *gravity) {
    Text script = {0};
    text_printf(&script,
                "HOP = 4\nfunction love.update()\n  if love.keyboard.isDown(\"space\") and "
                "grounded then dy, grounded = -HOP, false end\n"
                "  y = y + dy\n  %s\nend\ny, dy, grounded = 0, 0, true\n",
                gravity);
    output_of("mkdir -p game");
    write_file("game/main.lua", script.bytes);
    text_free(&script);
}

static const char *next_cell(char **row) {
    char *cell = *row;
    *row += strcspn(*row, "\t");
    if (**row)
        *(*row)++ = '\0';
    return cell;
}

static void assert_row_holds(char *row) {
    const char *name = next_cell(&row), *expect = next_cell(&row), *height = next_cell(&row);
    const double within = strtod(next_cell(&row), NULL), gravity = strtod(next_cell(&row), NULL);
    const Run fit = run("jumptune fit " LOGS "%s --units frame --format json", name);
    if (strcmp(expect, "none") == 0) {
        assert_refused(fit, 1, "there is no jump in it");
    } else if (strcmp(expect, "choose") == 0) {
        assert_refused(fit, 2, "choose with --column player");
        const char *json = output_of("jumptune fit " LOGS "%s --column player --format json", name);
        assert_near(json_number(json, "height"), strtod(height, NULL), within);
    } else if (strcmp(expect, "no match") == 0) {
        assert_int_equal(fit.status, 1);
        assert_contains(fit.out, "\"matches\": false");
        assert_contains(fit.err, "no settings give this log; against the best fit, frame ");
    } else {
        assert_int_equal(fit.status, 0);
        assert_contains(fit.out, "\"matches\": true");
        assert_near(json_number(fit.out, "height"), strtod(height, NULL), within);
        if (gravity > 0)
            assert_near(json_number(fit.out, "gravity"), gravity, 0.02 * gravity);
    }
}

static void every_row_of_the_table_holds(void **state) {
    (void)state;
    char *table = strdup(read_project_file("tests/logs/expected.tsv")), *rest;
    int rows = 0;
    strtok_r(table, "\n", &rest);
    for (char *row; (row = strtok_r(NULL, "\n", &rest)); rows++)
        assert_row_holds(row);
    assert_int_equal(rows, 16);
    free(table);
}

// A jump of 5.5 and 0.25 every two seconds, cut to a speed of 2 after each of the holds.
static void write_play(const char *path, const char *holds) {
    output_of("awk 'BEGIN { for (n = split(\"%s\", hold); n > 0; n--) for (t = 0; t < 120; t++) {"
              "if (t == 20) v = 5.5; if (t == 20 + hold[n] && v > 2) v = 2;"
              "y += v; v -= 0.25; if (y <= 0) y = v = 0; print 300 - y } }' >%s",
              holds, path);
}

static void a_second_short_jump_tells_the_kind_of_cut(void **state) {
    (void)state;
    write_play("one.log", "30 4 4");
    assert_contains(output_of("jumptune fit one.log"), "one short jump cannot tell");
    write_play("two.log", "30 4 9");
    const char *out = output_of("jumptune fit two.log");
    assert_contains(out, "cut-speed       2 px/frame\n");
    // 22 moves, from 5.5 down to 0.25.
    assert_contains(out, "\nheight          63.25 px\n");
    assert_null(strstr(out, "one short jump cannot tell"));
}

// Without a fraction a row has no comma, so those rows must not be taken as a log of their own.
static void rows_with_and_without_a_decimal_comma_are_one_log(void **state) {
    (void)state;
    static const char *const ROWS[] = {"y=%g", "x=7.5 y=%g", "x=7 y=%g"};
    for (int i = 0; i < COUNT_OF(ROWS); i++) {
        write_plain_log("points.log", ROWS[i], 8, 0.5);
        const char *out = output_of("tr . , <points.log | jumptune fit - --format json");
        // 16 moves, from 8 down to 0.5.
        assert_near(json_number(out, "height"), 68, 1e-9);
        assert_near(json_number(out, "gravity"), 0.5, 1e-9);
    }
}

static void a_fit_says_what_the_log_cannot_tell(void **state) {
    (void)state;
    write_plain_log("run.log", "%g", 4, 0.5);
    const char *out = output_of("jumptune fit run.log");
    assert_contains(out, "force           4 px/frame\n");
    // Gravity-first has lost one gravity by its first move, and average half of one.
    assert_contains(out,
                    "average with force 4.25 or gravity-first with force 4.5 gives the same arc");
    assert_contains(out, "shows no cut");
    assert_contains(out, "too short to show any max-fall");
    // 440 px/s is 24 frames of 1100 px/s^2, and in gravity-first the last of them does not climb.
    out = output_of("jumptune fit " LOGS "godot-print.txt");
    assert_contains(out, "apex            frame 23 ");
    assert_contains(out, "collision margin");
    assert_contains(output_of("jumptune fit " LOGS "whole-pixels.txt"),
                    "a rounded log or a game that rounds");
}

static void a_known_force_or_a_speed_column_settles_the_order(void **state) {
    (void)state;
    write_plain_log("run.log", "%g", 4, 0.5);
    const char *out = output_of("jumptune fit run.log --force 4.5");
    assert_contains(out, "order           gravity-first");
    assert_lacks(out, "cannot tell the order");
    output_of("awk 'BEGIN { print \"y,vy\\n0,0\\n0,0\"; v = 4; y = 0; while ((y += v) > 0) { v -= "
              "0.5; print y \",\" v }"
              "print \"0,0\\n0,0\" }' >speeds.csv");
    out = output_of("jumptune fit speeds.csv");
    assert_contains(out, "order           move-first");
    assert_lacks(out, "cannot tell the order");
}

static void a_time_column_gives_the_rate_and_options_stay_fixed(void **state) {
    (void)state;
    const char *json = output_of("jumptune fit " LOGS "spreadsheet.csv --format json");
    assert_near(json_number(json, "rate"), 50, 0);
    assert_near(json_number(json, "gravity"), 32, 1e-9);
    json = output_of("jumptune fit " LOGS "love-damped.txt --engine love --format json");
    assert_near(json_number(json, "force"), 510, 0.01);
    assert_near(json_number(json, "drag"), 1.1, 1e-4);
    assert_near(
        json_number(run("jumptune fit " LOGS "onto-a-ledge.txt --gravity 0.4 --format json").out,
                    "gravity"),
        0.4, 0);
}

static void a_fit_can_be_saved_and_then_checks(void **state) {
    (void)state;
    output_of("jumptune fit - --save hero.jump <" LOGS "three-jumps.log");
    assert_contains(output_of("jumptune check hero.jump --log " LOGS "three-jumps.log"),
                    "ok     the log: 3 jumps");
    assert_int_equal(run("jumptune fit " LOGS "squared-counter.txt --save wrong.jump").status, 1);
    assert_int_equal(run("test -e wrong.jump").status, 1);
}

static void an_ambiguous_column_is_refused_with_the_candidates(void **state) {
    (void)state;
    write_plain_log("a", "%g", 4, 0.5);
    write_plain_log("b", "%g", 6, 1);
    output_of("(echo hero,enemy; (cat b; yes 100 | head -4) | paste -d, a -) >two.csv");
    assert_refused(run("jumptune fit two.csv"), 2,
                   "column 1 (hero) from line 2, or 2 (enemy) from line 2; choose with --column");
    assert_near(
        json_number(output_of("jumptune fit two.csv --column hero --format json"), "height"), 18,
        0);
    assert_near(json_number(output_of("jumptune fit two.csv --column 2 --format json"), "height"),
                21, 0);
    assert_refused(run("jumptune fit two.csv --column z"), 2, "no column \"z\"");
}

static void hex_and_skipped_frames_are_seen_for_what_they_are(void **state) {
    (void)state;
    write_plain_log("hex.log", "y=$%02X", 9, 1);
    assert_near(json_number(output_of("jumptune fit hex.log --format json"), "height"), 45, 0);
    write_plain_log("a", "%g", 9, 0.5);
    output_of("awk 'NR %% 2 { print \"frame=\" NR, \"y=\" $1 }' a >skips.log");
    assert_refused(run("jumptune fit skips.log"), 1, "not one to a frame");
}

static void a_log_past_a_limit_is_refused(void **state) {
    (void)state;
    output_of("dd if=/dev/zero bs=1024 count=1100 2>/dev/null | tr '\\0' 7 >long.log; dd "
              "of=large.log bs=1048576 seek=65 count=0 2>/dev/null");
    assert_refused(run("jumptune fit long.log"), 1, "line 1 is past the limit of 1 MiB");
    assert_refused(run("jumptune fit large.log"), 1, "64 MiB");
    assert_refused(run("jumptune fit"), 2, "fit needs a log");
}

static void check_names_the_first_frame_that_departs_and_what_would_explain_it(void **state) {
    (void)state;
    write_plain_log("run.log", "%g", 4, 0.5);
    output_of("jumptune check --log run.log --force 4 --gravity 0.5");
    // The first move is the force alone, and the second is 3.5 in the log and 3.6 here.
    Run check = run("jumptune check --log run.log --force 4 --gravity 0.4");
    assert_int_equal(check.status, 1);
    assert_contains(check.err, "gravity 0.5 would explain it");
    write_plain_log("fine.log", "%.4f", 4, 0.5);
    assert_contains(run("jumptune check --log fine.log --force 4 --gravity 0.4").err,
                    "frame 2 (line 6) is 0.1 lower in the log");
    assert_contains(run("jumptune check --log run.log --force 4.5 --gravity 0.5").err,
                    "order gravity-first would explain it");
}

static void expectations_hold_to_the_digits_typed(void **state) {
    (void)state;
    // Force 4 and gravity 0.5 rise for 8 frames to 18, and land on frame 17.
    static const struct {
        const char *text;
        int status;
    } CASES[] = {{"height >= 18", 0},      {"height >= 18.01", 1},    {"height<=1.5tiles", 0},
                 {"height = 1.1tiles", 0}, {"height = 1.10tiles", 1}, {"height = 1_9", 1},
                 {"height = 2e1", 1},      {"apex = 8", 0},           {"apex = 0.13s", 0},
                 {"airtime <= 16", 1},     {"min-height = 18", 0},    {"gap >= 34", 0},
                 {"gap >= 35", 1},         {"height > 17", 0},        {"height > 18", 1},
                 {"height < 19", 0},       {"height < 18", 1},        {"height != 3", 2},
                 {"speed = 3", 2},         {"height = tall", 2}};
    for (int i = 0; i < COUNT_OF(CASES); i++)
        if (run("jumptune check --force 4 --gravity 0.5 --tile 16 --run 2 --expect '%s'",
                CASES[i].text)
                .status != CASES[i].status)
            FAIL_TEST("\"%s\" should end with %d", CASES[i].text, CASES[i].status);
    assert_refused(run("jumptune check"), 2, "nothing to check");
}

static void a_settings_file_guards_linked_constants(void **state) {
    (void)state;
    write_file("hero.h", "#define JUMP 4.0\n#define GRAVITY 0.5\n");
    output_of("jumptune check --link force=hero.h:JUMP --link gravity=hero.h:GRAVITY --expect "
              "'height >= 18' --expect 'apex <= 8' --save hero.jump");
    output_of("jumptune calc hero.jump --save hero.jump; jumptune calc hero.jump --save copy.jump");
    assert_int_equal(count_of(read_file("hero.jump"), "expect = "), 2);
    assert_int_equal(count_of(output_of("jumptune check copy.jump"), "ok  "), 2);
    write_file("hero.h", "#define JUMP 3.5\n#define GRAVITY 0.5\n");
    const Run check = run("jumptune check hero.jump --format json");
    assert_int_equal(check.status, 1);
    assert_contains(check.out, "{\"expect\": \"height >= 18\", \"holds\": false}");
    assert_contains(check.err, "expected height >= 18, but found 14 px");
}

static void a_log_that_agrees_settles_doubts_and_one_that_departs_raises_one(void **state) {
    (void)state;
    write_plain_log("run.log", "%.3f", 4, 0.5);
    write_game("dy = dy + 0.5\n  dy = wind.adjust(dy)");
    assert_contains(output_of("jumptune scan game"), "doubt: ");
    const char *out = output_of("jumptune scan game --log run.log");
    assert_lacks(out, "doubt: ");
    assert_contains(out, "doubts are cleared");
    write_game("dy = dy + 0.25");
    assert_contains(
        output_of("jumptune scan game --log run.log"),
        "doubt: run.log: frame 2 (line 6) is 0.25 lower in the log; gravity 0.5 would explain it");
    assert_int_equal(run("jumptune solve game --log run.log --height 40 --write").status, 1);
    out = output_of("jumptune fit run.log game");
    assert_contains(out, "4 px/frame              as in the source");
    assert_contains(out, "0.5 px/frame^2          but the source has 0.25");
}

static void a_log_of_taps_does_not_confirm_the_height(void **state) {
    (void)state;
    output_of("jumptune trace --model cut --cut-speed 2 --hold 4 --format csv >tap.csv");
    assert_contains(output_of("jumptune calc --model cut --cut-speed 2 --log tap.csv"),
                    "does not confirm the height");
}

static void plot_marks_the_logged_jump(void **state) {
    (void)state;
    write_plain_log("run.log", "%g", 4, 0.5);
    assert_contains(output_of("jumptune plot --force 5 --gravity 0.5 --log run.log"),
                    "x logged 18");
}

static void a_link_does_not_lift_the_doubts_about_the_rest_of_a_game(void **state) {
    (void)state;
    write_game("fall()");
    output_of("echo 'SINK = 0.5' >>game/main.lua; cp game/main.lua before");
    assert_refused(run("jumptune solve game --link gravity=game/main.lua:SINK --height 40 --write"),
                   1, "there is a doubt");
    assert_refused(
        run("jumptune solve game/main.lua --link gravity=game/main.lua:SINK --height 40 --write"),
        1, "there is a doubt");
    write_plain_log("run.log", "%.3f", 4, 0.25);
    assert_refused(run("jumptune solve --link force=game/main.lua:HOP --gravity 0.5 --log run.log "
                       "--height 40 --write"),
                   1, "gravity 0.25 would explain it");
    output_of("cmp game/main.lua before");
    assert_contains(output_of("jumptune fit run.log game"), "the source was not compared");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_row_of_the_table_holds),
        scratch_test(a_fit_says_what_the_log_cannot_tell),
        scratch_test(a_second_short_jump_tells_the_kind_of_cut),
        scratch_test(rows_with_and_without_a_decimal_comma_are_one_log),
        scratch_test(a_known_force_or_a_speed_column_settles_the_order),
        scratch_test(a_time_column_gives_the_rate_and_options_stay_fixed),
        scratch_test(a_fit_can_be_saved_and_then_checks),
        scratch_test(an_ambiguous_column_is_refused_with_the_candidates),
        scratch_test(hex_and_skipped_frames_are_seen_for_what_they_are),
        scratch_test(a_log_past_a_limit_is_refused),
        scratch_test(check_names_the_first_frame_that_departs_and_what_would_explain_it),
        scratch_test(expectations_hold_to_the_digits_typed),
        scratch_test(a_settings_file_guards_linked_constants),
        scratch_test(a_log_that_agrees_settles_doubts_and_one_that_departs_raises_one),
        scratch_test(a_log_of_taps_does_not_confirm_the_height),
        scratch_test(plot_marks_the_logged_jump),
        scratch_test(a_link_does_not_lift_the_doubts_about_the_rest_of_a_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
