// Projects that are odd or too large get an answer or a clear refusal.
#include "support/shell.h"

// Move-first, so 4 + 3.5 + ... + 0.5.
enum { HEIGHT = 18 };

static void write_hero(const char *path, const char *before, const char *force) {
    Text script = {0};
    text_printf(&script,
                "%s\nlet y = 0, vy = 0, grounded = true;\n"
                "function update() {\n"
                "  if (keys.space && grounded) { vy = -%s; grounded = false; }\n"
                "  y += vy;\n  vy += 0.5;\n}\n",
                before, force);
    output_of("mkdir -p \"$(dirname %s)\"", path);
    write_file(path, script.bytes);
    text_free(&script);
}

static void assert_read(const char *path) {
    assert_near(json_number(output_of("jumptune scan %s --format json", path), "height"), HEIGHT,
                0);
}

static void definitions_in_a_cycle_give_no_force(void **state) {
    (void)state;
    write_hero("game/hero.js", "const A = B * 2, B = A / 2;", "A");
    assert_int_equal(run("jumptune scan game").status, 1);
    write_hero("game/hero.js", "function leap() { return leap() + leap(); }", "leap()");
    assert_int_equal(run("jumptune scan game").status, 1);
    write_hero("game/hero.js", "import { A } from './a.js';", "A");
    write_file("game/a.js", "import { B } from './b.js';\nexport const A = B;\n");
    write_file("game/b.js", "import { A } from './a.js';\nexport const B = A;\n");
    assert_int_equal(run("jumptune scan game").status, 1);
}

static void endless_loops_and_classes_that_extend_each_other_end(void **state) {
    (void)state;
    write_hero("game/hero.js",
               "class A extends B {}\nclass B extends A {}\nnew A().run();\n"
               "let n = 0; while (n >= 0) n++;",
               "4");
    assert_read("game");
}

static void a_symlink_is_not_followed_round_a_loop_or_out_of_the_project(void **state) {
    (void)state;
    write_hero("game/src/hero.js", "", "4");
    output_of("ln -s .. game/src/up && ln -s a game/b && ln -s b game/a && mkfifo game/pipe.js");
    assert_read("game");
    output_of("mkdir other && ln -s ../game/src other/src && ln -s ../game/src/hero.js other/");
    assert_int_equal(run("jumptune scan other").status, 1);
}

static void minified_binary_and_vendored_files_are_left_out(void **state) {
    (void)state;
    write_hero("game/hero.js", "", "4");
    write_hero("game/node_modules/demo/player.js", "", "9");
    write_hero("player.js", "", "9");
    output_of("for i in $(seq 300); do tr -d '\\n' <player.js; done >game/player.js && "
              "head -c 100000 \"$JUMPTUNE_BUILD\"/jumptune >game/jump.js");
    assert_read("game");
    assert_contains(output_of("jumptune scan game"), "No doubts");
    assert_refused(run("jumptune scan game/jump.js"), 2, "jump.js");
}

static void deep_nesting_does_not_hide_the_rest_of_a_file(void **state) {
    Text nest = {0};
    (void)state;
    for (int i = 0; i < 40000; i++)
        text_add(&nest, i < 20000 ? "(\n" : ")\n");
    write_hero("game/hero.js", nest.bytes, "4");
    text_free(&nest);
    assert_read("game");
    write_hero("game/hero.js", "let odd = @@ => ?? <T> # ;\nif if else;", "4");
    assert_read("game");
}

static void a_folder_past_the_limits_is_refused(void **state) {
    (void)state;
    write_hero("game/hero.js", "", "4");
    output_of("for i in $(seq 40); do truncate -s 1000000 game/$i.js; done");
    assert_refused(run("jumptune scan game"), 1, "32 MiB");
    output_of("rm game/[0-9]*.js && mkdir -p game/$(seq -s / 40)");
    assert_refused(run("jumptune scan game"), 1, "32 folders deep");
}

static void the_home_folder_is_never_a_projects_root(void **state) {
    (void)state;
    write_hero("hero.js", "import { A } from './a.js';", "A");
    write_file("a.js", "export const A = 4;\n");
    assert_refused(run("HOME=$PWD jumptune scan ."), 1, "home");
    assert_int_equal(run("HOME=$PWD jumptune scan hero.js").status, 1);
    output_of("mkdir game && mv hero.js a.js game");
    assert_read("game/hero.js");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(definitions_in_a_cycle_give_no_force),
        scratch_test(endless_loops_and_classes_that_extend_each_other_end),
        scratch_test(a_symlink_is_not_followed_round_a_loop_or_out_of_the_project),
        scratch_test(minified_binary_and_vendored_files_are_left_out),
        scratch_test(deep_nesting_does_not_hide_the_rest_of_a_file),
        scratch_test(a_folder_past_the_limits_is_refused),
        scratch_test(the_home_folder_is_never_a_projects_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
