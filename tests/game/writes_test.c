// A write goes to the right number and gives the jump that was promised, or is refused.
#include "support/random.h"
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

static double linked_force(const char *path, const char *text, const char *target) {
    write_file(path, text);
    return json_number(output_of("jumptune calc --link force=%s%s --format json", path, target),
                       "force");
}

static void assert_write_refused(const char *path, const char *text, const char *options,
                                 const char *reason) {
    write_file(path, text);
    Run result = run("jumptune calc --gravity 100 --write --link force=%s%s", path, options);
    assert_int_not_equal(result.status, 0);
    assert_contains(result.err, reason);
    assert_string_equal(read_file(path), text);
}

static void each_languages_numbers_mean_what_it_means_by_them(void **state) {
    (void)state;
    assert_near(linked_force("a.s", ".equ JUMP, 0700\n", ":JUMP --subpixels 64"), 7, 0);
    assert_near(linked_force("a.s", ".text\n movl $1664, %eax\n", "@2 --subpixels 256"), 6.5, 0);
    assert_near(linked_force("a.asm", "DEF JUMP EQU 2.5\n", ":JUMP"), 2.5, 0);
    assert_near(
        linked_force("a.js", "const r = /[/*]/;\nconst jump = 4; /* jump = 5 */\n", ":jump"), 4, 0);
    assert_near(linked_force("a.p8", "__lua__\njump=4 // 2\n", ":jump"), 4, 0);
}

static void what_assemblers_or_casts_leave_unsure_is_refused(void **state) {
    (void)state;
    assert_write_refused("a.asm", "JUMP = 128 + 6 << 8\n", ":JUMP --force 7", "<<");
    assert_write_refused("a.rs", "const JUMP: f32 = 13 as f32 / 2.0;\n", ":JUMP --force 7", "JUMP");
}

static void narrow_operands_of_the_68000_do_not_overflow(void **state) {
    (void)state;
    assert_write_refused("a.asm", " moveq #7,d0\n", "@1 --subpixels 1 --force 128", "127");
    assert_write_refused("a.asm", " dc.b -7\n", "@1 --subpixels 1 --force 129", "128");
    assert_write_refused("a.asm", " dc.w 7\n", "@1 --subpixels 1 --force 65536", "65535");
}

static void a_type_declared_elsewhere_keeps_the_number_whole(void **state) {
    (void)state;
    write_file("a.c", "int jump;\nvoid start(void) {\n    jump = 7;\n}\n");
    output_of("jumptune calc --link force=a.c@3 --force 8.4 --write");
    assert_contains(read_file("a.c"), "jump = 8;");
}

static void a_value_set_by_an_event_is_not_taken_for_the_declaration(void **state) {
    (void)state;
    assert_write_refused("a.gd", "var jump = BASE * 2\nfunc _on_water_entered():\n\tjump = 200\n",
                         ":jump --force 7", "a.gd:1");
}

static void a_saved_line_is_followed_when_lines_are_added(void **state) {
    (void)state;
    write_file("a.gd", "func f():\n\tif velocity.y < 0.0:\n\t\tvelocity.y *= 0.5\n");
    output_of("jumptune calc --model cut --link cut-scale=a.gd@3 --save a.jump");
    write_file("a.gd", "# new\nfunc f():\n\tif velocity.y < 0.0:\n\t\tvelocity.y *= 0.5\n");
    output_of("jumptune calc a.jump --cut-scale 0.48 --write");
    assert_contains(read_file("a.gd"), "< 0.0:\n\t\tvelocity.y *= 0.48\n");
    assert_near(json_number(output_of("jumptune calc a.jump --format json"), "cut-scale"), 0.48, 0);
}

static void an_old_link_opens_but_writes_only_a_threshold_into_a_condition(void **state) {
    (void)state;
    write_file("a.gd", "# new\nfunc f():\n\tif velocity.y < 0.0:\n\t\tvelocity.y *= 0.5\n");
    write_file("a.jump", "version = 1\nmodel = cut\nlink = cut-scale=a.gd@3\n");
    output_of("jumptune calc a.jump");
    Run result = run("jumptune calc a.jump --cut-scale 0.48 --write");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "comparison");
    assert_contains(read_file("a.gd"), "< 0.0:");
    output_of("jumptune calc --model cut --link cut-above=a.gd@3 --cut-above 2 --write");
    assert_contains(read_file("a.gd"), "< 2.0:");
}

static void a_written_float_still_clears_its_ledge(void **state) {
    Random random = {14};
    (void)state;
    for (int i = 0; i < 100; i++) {
        int height = random_int(&random, 20, 400);
        write_file("a.c", "float jump = 6.5f;\n");
        output_of("jumptune solve --link force=a.c:jump --height %d --write", height);
        const char *literal = strchr(read_file("a.c"), '=') + 1;
        const double forces[] = {strtod(literal, NULL), strtof(literal, NULL)};
        for (int k = 0; k < COUNT_OF(forces); k++) {
            double reached = 0;
            for (int frame = 0; forces[k] > frame * 0.21875; frame++)
                reached += forces[k] - frame * 0.21875;
            assert_true(reached >= height - 1e-11 && reached < height * (1 + 1e-5));
        }
    }
}

static void retiming_twice_does_not_compound(void **state) {
    (void)state;
    write_file("a.py", "V = 6.5\nG = 0.21875\n");
    write_file("a.jump", "rate = 60 # NTSC\nlink = force=a.py:V\nlink = gravity=a.py:G\n");
    output_of("jumptune retime a.jump --to 50 --write && cp a.py once");
    assert_contains(read_file("a.jump"), "rate = 50 # NTSC\n");
    assert_lacks(read_file("a.py"), "6.5\n");
    output_of("jumptune retime a.jump --to 50 --write && cmp a.py once");
}

static void part_of_a_jump_is_written_only_on_request(void **state) {
    static const char *const COMMANDS[] = {"solve --height 64 --apex 20", "retime --to 50"};
    (void)state;
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        write_file("a.py", "V = 6.5\n");
        assert_refused(run("jumptune %s --link force=a.py:V --write", COMMANDS[i]), 1,
                       "also needs gravity");
        assert_string_equal(read_file("a.py"), "V = 6.5\n");
        assert_contains(
            output_of("jumptune %s --link force=a.py:V --write --despite-doubts", COMMANDS[i]),
            "not written: gravity");
        assert_lacks(read_file("a.py"), "6.5\n");
    }
}

static void the_solver_moves_the_cut_that_is_linked(void **state) {
    (void)state;
    write_file("a.py", "V = 6.5\nCUT = 0.5\n");
    const char *model = "--model cut --link force=a.py:V --link cut-scale=a.py:CUT";
    output_of("jumptune solve %s --height 96 --min-height 20 --write", model);
    assert_near(json_number(output_of("jumptune calc %s --hold 1 --format json", model), "height"),
                20, 1e-8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(each_languages_numbers_mean_what_it_means_by_them),
        scratch_test(what_assemblers_or_casts_leave_unsure_is_refused),
        scratch_test(narrow_operands_of_the_68000_do_not_overflow),
        scratch_test(a_type_declared_elsewhere_keeps_the_number_whole),
        scratch_test(a_value_set_by_an_event_is_not_taken_for_the_declaration),
        scratch_test(a_saved_line_is_followed_when_lines_are_added),
        scratch_test(an_old_link_opens_but_writes_only_a_threshold_into_a_condition),
        scratch_test(a_written_float_still_clears_its_ledge),
        scratch_test(retiming_twice_does_not_compound),
        scratch_test(part_of_a_jump_is_written_only_on_request),
        scratch_test(the_solver_moves_the_cut_that_is_linked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
