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

static void every_scene_is_compared_and_written(void **state) {
    (void)state;
    copy_game("writes/three-levels");
    output_of("cd game && for i in $(seq 100 170); do (cat level1.tscn; echo \"lives = $i\") "
              ">level$i.tscn; done");
    output_of("sed s/400/500/ game/level1.tscn >game/the_very_last_level.tscn");
    assert_contains(output_of("jumptune scan game"), "the_very_last_level.tscn:8 gives force 500");
    output_of("jumptune calc game --force 450 --write");
    assert_string_equal(output_of("grep -l 450 game/* | grep -c ."), "74\n");
}

static void an_override_is_found_under_many_nested_scenes(void **state) {
    (void)state;
    copy_game("writes/three-levels");
    output_of(
        "cd game && rm level* && inner=player && for i in $(seq 12); do "
        "printf '%%s\\n' '[gd_scene format=3]' "
        "\"[ext_resource type=\\\"PackedScene\\\" path=\\\"res://$inner.tscn\\\" id=\\\"1\\\"]\" "
        "'[node name=\"Player\" instance=ExtResource(\"1\")]' >n$i.tscn; inner=n$i; done && "
        "echo 'jump_speed = 420.0' >>n12.tscn");
    assert_near(json_number(output_of("jumptune scan game --format json"), "force"), 420, 0);
    write_file("game/n1.tscn",
               "[gd_scene format=3]\n"
               "[ext_resource type=\"PackedScene\" path=\"res://player.tscn\" id=\"1\"]\n"
               "[ext_resource type=\"PackedScene\" path=\"res://n12.tscn\" id=\"2\"]\n"
               "[node name=\"Player\" instance=ExtResource(\"1\")]\n"
               "[node name=\"Again\" parent=\".\" instance=ExtResource(\"2\")]\n");
    assert_contains(output_of("jumptune scan game"), "nested more than 32 deep");
}

static void a_long_list_is_kept_whole(void **state) {
    Text list = {0};
    (void)state;
    text_add(&list, "const KICKS = [");
    for (int i = 0; i < 200; i++)
        text_add(&list, "9, ");
    text_add(&list, "4];");
    write_hero("game/hero.js", list.bytes, "KICKS[200]");
    text_free(&list);
    assert_read("game");
}

static void code_that_a_limit_cuts_short_is_a_doubt_if_it_could_change_the_jump(void **state) {
    static const char *const CASES[][2] = {
        {"let kick = 0; for (let i = 0; i < 400; i++) kick += 0.01;", "goes round too many times"},
        {"let kick = 0; function add() { kick += 0.01; }\nfor (let i = 0; i < 400; i++) add();",
         "goes round too many times"},
        {"let kick; function set(a, b, c, d, e, f, g, h, i, j, k, l, m = 9) { kick = m; }\n"
         "set(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4);",
         "too many arguments"},
        {"let kick = 4, tiles = 0; for (let i = 0; i < 400; i++) tiles += 1;", "No doubts"}};
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        write_hero("game/hero.js", CASES[i][0], "(kick + 1)");
        assert_contains(output_of("jumptune scan game"), CASES[i][1]);
    }
}

static void players_that_are_too_many_to_try_are_a_doubt(void **state) {
    (void)state;
    for (int i = 1; i <= 7; i++)
        write_hero(phrase("game/%d/hero.js", i).text, "", i < 7 ? "4" : "9");
    assert_contains(output_of("jumptune scan game"), "too many to try");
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
        scratch_test(every_scene_is_compared_and_written),
        scratch_test(an_override_is_found_under_many_nested_scenes),
        scratch_test(a_long_list_is_kept_whole),
        scratch_test(code_that_a_limit_cuts_short_is_a_doubt_if_it_could_change_the_jump),
        scratch_test(players_that_are_too_many_to_try_are_a_doubt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
