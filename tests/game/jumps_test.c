// Listing a game's jumps, tuning one of them, and keeping the others' heights.
#include "base/memory.h"
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

// The sum of a rise's moves at 60 Hz. `first` is 0 where the move comes first, and 1 where gravity
// does.
static double rise(double speed, double gravity, int first) {
    double height = 0;
    for (int frame = first; speed - frame * gravity / 60 > 0; frame++)
        height += (speed - frame * gravity / 60) / 60;
    return height;
}

static double number_after(const char *path, const char *label) {
    const char *at = strstr(read_file(path), label);
    assert_non_null(at);
    return fabs(strtod(at + strlen(label), NULL));
}

static double listed_height(const char *arguments, const char *name) {
    const char *row = strstr(output_of("jumptune jumps %s --format json", arguments),
                             phrase("\"name\": \"%s\"", name).text);
    assert_non_null(row);
    return json_number(row, "height");
}

static void every_row_of_the_table_holds(void **state) {
    (void)state;
    char *table = memory_copy_string(read_project_file("tests/jumps/expected.tsv"));
    char *rest = NULL;
    strtok_r(table, "\n", &rest);
    for (char *row; (row = strtok_r(NULL, "\n", &rest));) {
        char *cells = NULL;
        const char *game = strtok_r(row, "\t", &cells), *kind = strtok_r(NULL, "\t", &cells);
        const double height = strtod(strtok_r(NULL, "\t", &cells), NULL);
        const int rows =
            count_of(read_project_file("tests/jumps/expected.tsv"), phrase("\n%s\t", game).text);
        const char *json =
            output_of("jumptune jumps \"$JUMPTUNE_SOURCE\"/tests/jumps/%s --format json", game);
        const char *listed = strstr(json, phrase("\"kind\": \"%s\"", kind).text);
        assert_non_null(listed);
        assert_near(json_number(listed, "height"), height, 1e-4 * height);
        assert_int_equal(count_of(json, "\"kind\""), rows);
    }
    free(table);
}

// From 240 px/s away, 30 px/s come back on each frame, so the moves cancel after 15.
static void a_wall_jump_says_whether_one_wall_can_be_climbed(void **state) {
    (void)state;
    copy_game("jumps/wall-kick");
    assert_contains(output_of("jumptune jumps game"),
                    "on frame 15, 65 px higher, so one wall can be climbed");
    output_of("sed -i s/1800.0/600.0/ game/hero.gd");
    assert_contains(output_of("jumptune jumps game"), "lower, so one wall cannot be climbed");
}

static void a_launch_that_adds_to_the_speed_has_no_height(void **state) {
    (void)state;
    copy_game("jumps/spring-in-another-file");
    output_of("sed -i 's/y = -lift/y -= lift/' game/toadstool.gd");
    assert_contains(output_of("jumptune jumps game --format json"), "\"bounce\", \"height\": null");
    assert_refused(run("jumptune calc game --jump toadstool"), 1, "builds on the speed");
    assert_contains(output_of("jumptune calc game --gravity 2400"),
                    "NOT KEPT: it has no one height");
}

static void add_springs(void) {
    copy_game("jumps/spring-in-another-file");
    output_of("printf '\\n[node name=\"%%s\" type=\"Area2D\" parent=\".\"]\\nscript = "
              "ExtResource(\"2\")\\n%%s\\n' "
              "Twin 'lift = 750.0' Plain '' >>game/meadow.tscn");
}

static void springs_with_other_values_are_other_rows(void **state) {
    (void)state;
    add_springs();
    const double first = listed_height("game", "toadstool"),
                 second = listed_height("game", "toadstool-2");
    assert_near(fmax(first, second), rise(750, 1200, 1), 1e-6);
    assert_near(fmin(first, second), rise(600, 1200, 1), 1e-6);
    assert_int_equal(count_of(output_of("jumptune jumps game --format csv"), "\n"), 1 + 4);
    assert_refused(run("jumptune calc game --jump toadstool.gd:6"), 2, "more than one jump");
}

static void a_change_of_gravity_keeps_each_springs_height(void **state) {
    (void)state;
    add_springs();
    assert_contains(output_of("jumptune calc game --gravity 2400 --write"), "a multiple of HOP");
    const double lift = number_after("game/meadow.tscn", "lift = ");
    assert_near(rise(lift, 2400, 1) / rise(750, 1200, 1), 1.0001, 0.000101);
    assert_int_equal(count_of(read_file("game/meadow.tscn"), phrase("lift = %g", lift).text), 2);
    assert_near(rise(number_after("game/toadstool.gd", ":= "), 2400, 1) / rise(600, 1200, 1),
                1.0001, 0.000101);
    assert_contains(read_file("game/vole.gd"), "HOP * 0.75\n");
    output_of("jumptune undo game");
    assert_contains(read_file("game/toadstool.gd"), ":= 600.0");
}

static void the_others_can_be_left(void **state) {
    (void)state;
    copy_game("jumps/spring-in-another-file");
    assert_contains(output_of("jumptune calc game --gravity 2400 --others leave --write"),
                    "left, as asked");
    assert_lacks(changed_lines(), "lift");
    assert_near(listed_height("game", "toadstool"), rise(750, 2400, 1), 1e-6);
}

static void a_number_with_another_use_is_named_and_left(void **state) {
    (void)state;
    copy_game("jumps/spring-in-another-file");
    output_of("printf '\\nfunc price():\\n\\treturn lift * 2\\n' >>game/toadstool.gd");
    assert_contains(output_of("jumptune calc game --gravity 2400 --write"),
                    "NOT KEPT: its number has other uses");
    assert_lacks(changed_lines(), "lift =");
}

static void any_jump_can_be_the_subject(void **state) {
    (void)state;
    copy_game("jumps/spring-in-another-file");
    assert_contains(output_of("jumptune check game --jump toadstool.gd:6 --expect 'height >= 228'"),
                    "ok");
    assert_int_equal(run("jumptune check game --jump air --expect 'height >= 60'").status, 1);
    assert_refused(run("jumptune calc game --jump pad"), 2, "give one of HOP, air, toadstool");
    output_of("jumptune solve game --jump air --height 50 --write");
    assert_near(rise(380 * number_after("game/vole.gd", "HOP * "), 1200, 0), 50, 1e-6);
    assert_contains(read_file("game/vole.gd"), "HOP = -380.0");
    assert_contains(output_of("jumptune scan game | tail -3"), "toadstool  bounce  228.1667 px");
}

static void a_tuning_is_saved_with_its_subject(void **state) {
    (void)state;
    copy_game("jumps/spring-in-another-file");
    output_of("jumptune calc game --jump toadstool --save spring.jump; jumptune calc game --save "
              "hop.jump");
    assert_near(json_number(output_of("jumptune calc spring.jump --format json"), "height"),
                rise(750, 1200, 1), 1e-6);
    assert_near(
        json_number(output_of("jumptune calc spring.jump --jump ground --format json"), "height"),
        rise(380, 1200, 0), 1e-6);
    assert_contains(run("jumptune calc game --jump toadstool --save hop.jump").err,
                    "holds the tuning of the jump ground");
}

static void write_disassembly(void) {
    write_file("hero.asm",
               "Jump:\n\tmove.w #-$680,d2\nFall:\n\taddi.w #$38,d0\nPower:\tdc.w -$1000\n");
    write_file("hero.jump", "subpixels = 256\nlink = force=hero.asm@2\nlink = gravity=hero.asm@4\n"
                            "jump = spring=hero.asm:Power\njump = hop = $400\n");
}

// $921 is the least force in 256ths whose rise at $38 reaches 195 px.
static void a_new_jump_gets_a_number_in_the_games_form(void **state) {
    (void)state;
    write_disassembly();
    assert_true(rise(60 * 0x921, 3600 * 0x38, 0) >= 195 * 256 &&
                rise(60 * 0x920, 3600 * 0x38, 0) < 195 * 256);
    assert_contains(output_of("jumptune solve hero.jump --jump new --body 39 --height 5body"),
                    "-$921, where hero.asm:2 has -$680");
    assert_refused(run("jumptune solve hero.jump --jump new --height 195 --write"), 2,
                   "has no number for the jump");
}

static void a_settings_file_names_further_jumps(void **state) {
    (void)state;
    const double spring = rise(60 * 16, 3600 * 0x38 / 256.0, 0);
    write_disassembly();
    assert_near(listed_height("hero.jump", "spring"), spring, 1e-9);
    assert_near(listed_height("hero.jump --jump spring", "ground"), 99.84375, 1e-9);
    assert_contains(output_of("jumptune calc hero.jump --gravity '$70' --write"),
                    "NOT KEPT: it has no number of its own");
    const double power = (double)strtol(strstr(read_file("hero.asm"), "dc.w -$") + 7, NULL, 16);
    assert_true(rise(60 * power, 3600 * 0x70, 0) >= spring * 256);
    assert_true(rise(60 * (power - 1), 3600 * 0x70, 0) < spring * 256);

    output_of("jumptune calc hero.jump --jump hop --force '$480' --save hero.jump");
    assert_contains(read_file("hero.jump"), "link = force=hero.asm@2\n");
    assert_contains(read_file("hero.jump"), "jump = hop=$480\n");
    write_file("twice.jump", "jump = a=1\njump = a=2\n");
    assert_refused(run("jumptune jumps twice.jump"), 2,
                   "twice.jump:2: jump: there are two named a");
}

static void a_name_stays_text_in_csv(void **state) {
    (void)state;
    write_file("odd.jump", "jump = \"@a,\\x22b=3\"\njump = -x=4\n");
    assert_refused(run("jumptune jumps odd.jump"), 2, "should be NAME=FORCE");
    write_file("odd.jump", "jump = \"a,\\x22b=3\"\njump = -x=4\n");
    const char *csv = output_of("jumptune jumps odd.jump --format csv");
    assert_contains(csv, "\n\"a,\"\"b\",other,");
    assert_contains(csv, "\n'-x,other,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_row_of_the_table_holds),
        scratch_test(a_wall_jump_says_whether_one_wall_can_be_climbed),
        scratch_test(a_launch_that_adds_to_the_speed_has_no_height),
        scratch_test(springs_with_other_values_are_other_rows),
        scratch_test(a_change_of_gravity_keeps_each_springs_height),
        scratch_test(the_others_can_be_left),
        scratch_test(a_number_with_another_use_is_named_and_left),
        scratch_test(any_jump_can_be_the_subject),
        scratch_test(a_tuning_is_saved_with_its_subject),
        scratch_test(a_new_jump_gets_a_number_in_the_games_form),
        scratch_test(a_settings_file_names_further_jumps),
        scratch_test(a_name_stays_text_in_csv),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
