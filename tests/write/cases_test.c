// The projects of tests/writes, and the options that may come with a write.
#include "support/shell.h"

// A Godot jump that moves first at 60 Hz and rises for t frames reaches (t f - g t (t - 1) / 120)
// / 60. With g = 1000 that is 100 at t = 27 and f = 3950 / 9, which is 438.89 to within 0.01 %.
#define FORCE_FOR_100 "438.9"

static const char *solve(const char *options) {
    return output_of("cd game && jumptune solve . %s", options);
}

static void an_option_that_the_files_contradict_is_refused(void **state) {
    static const char *const CLAIMS[] = {"mass 2", "order average", "model thrust", "drag 0.5"};
    (void)state;
    copy_game("games/godot-project-settings");
    for (int i = 0; i < COUNT_OF(CLAIMS); i++) {
        assert_refused(
            run("jumptune solve game --height 100 --write --despite-doubts --%s", CLAIMS[i]), 1,
            "the game has no");
        assert_game_is_unchanged();
    }
}

static void a_settings_file_that_contradicts_the_game_needs_despite_doubts(void **state) {
    (void)state;
    copy_game("writes/literal-twice");
    write_file("a.jump", "game = game\nmass = 2\n");
    assert_refused(run("jumptune solve a.jump --height 100 --write"), 1, "says mass 2");
    assert_game_is_unchanged();
    // Twice the force rises for 53 frames: (53 * 7900 / 9 - 1000 * 53 * 52 / 120) / 60.
    assert_contains(
        output_of("jumptune solve a.jump --height 100 --write --despite-doubts"),
        "the game's jump is 392.5926 px high. With the settings that you gave, it is 100 px");
}

static void a_fact_about_the_button_is_not_in_the_height_that_is_read_again(void **state) {
    (void)state;
    copy_game("games/godot-project-settings");
    const Phrase report = phrase(
        "%s",
        output_of("jumptune solve game --tile 16 --hold 5 --height 3tiles --write | tail -1"));
    const double height = json_number(output_of("jumptune scan game --format json"), "height");
    assert_true(height > 60);
    assert_contains(
        report.text,
        phrase("jump is %.7g px high. With the settings that you gave, it is 48 px", height).text);
}

static void an_assumed_rate_can_be_given(void **state) {
    (void)state;
    copy_game("games/units-second-literals");
    solve("--rate 30 --height 64 --write");
    assert_near(json_number(output_of("jumptune calc game --rate 30 --format json"), "height"), 64,
                1e-6);
}

static void the_same_override_changes_in_every_level(void **state) {
    (void)state;
    copy_game("writes/three-levels");
    assert_contains(solve("--height 100 --short --write"), "level3.tscn:8 (force, copy 2)");
    assert_string_equal(changed_lines(), "level1.tscn\njump_speed = " FORCE_FOR_100 "\n"
                                         "level2.tscn\njump_speed = " FORCE_FOR_100 "\n"
                                         "level3.tscn\njump_speed = " FORCE_FOR_100 "\n");
}

static void a_copy_can_be_left_out(void **state) {
    (void)state;
    copy_game("writes/three-levels");
    assert_refused(run("cd game && jumptune calc . --force 500 --write --leave-out level3.tscn:7"),
                   2, "not one of the copies");
    const char *report = solve("--height 100 --short --write --leave-out ./level3.tscn:8");
    assert_contains(report, "level3.tscn:8 (force, copy 2) is left as it is");
    assert_contains(report, "doubt after the change: level3.tscn:8 gives force 400");
    assert_lacks(changed_lines(), "level3");
}

static void a_clamp_in_the_way_is_named_and_nothing_changes(void **state) {
    static const char *const COMMANDS[] = {"solve . --height 100", "calc . --force 500"};
    (void)state;
    copy_game("writes/speed-clamp");
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_refused(run("cd game && jumptune %s --write", COMMANDS[i]), 1, "player.gd:10");
        assert_contains(output_of("cd game && jumptune %s", COMMANDS[i]), "--write would refuse");
        assert_game_is_unchanged();
    }
    assert_refused(
        run("jumptune solve game --link force=game/player.gd:jump_speed --height 100 --write"), 1,
        "player.gd:10");
}

static void the_buffered_launch_changes_too(void **state) {
    (void)state;
    copy_game("writes/literal-twice");
    solve("--height 100 --short --write");
    assert_string_equal(changed_lines(), "player.gd\nvelocity.y = -" FORCE_FOR_100
                                         "\nvelocity.y = -" FORCE_FOR_100 "\n");
}

static void the_source_changes_and_not_its_build(void **state) {
    (void)state;
    copy_game("writes/built-output");
    // 7.5 + 7 + ... + 0.5 is 60.
    solve("--height 60 --write");
    assert_string_equal(changed_lines(), "game.ts\nconst JUMP: number = 8.0;\n");
    assert_refused(run("jumptune solve game/game.js --height 60 --write --despite-doubts"), 1,
                   "output of a build");
}

static void folders_that_the_project_calls_output_are_left(void **state) {
    static const char *const CASES[][2] = {
        {"dist", "true"},
        {"web/out", "true"},
        {"lib", "echo '{\"compilerOptions\": {\"outDir\": \"./lib\"}}' >tsconfig.json"},
        {"gen", "printf '*.map\\r\\n/gen/\\r\\n' >.gitignore"},
        {"a/gen", "echo gen >a/.gitignore"}};
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        copy_game("writes/built-output");
        output_of("cd game && mkdir -p %s source && mv game.js %s/player.js && mv game.ts source "
                  "&& %s && "
                  "rm -r ../original && cp -R . ../original",
                  CASES[i][0], CASES[i][0], CASES[i][1]);
        solve("--height 60 --write");
        assert_string_equal(changed_lines(), "source/game.ts\nconst JUMP: number = 8.0;\n");
    }
}

static void the_preview_names_who_inherits_a_number_and_writes_nothing(void **state) {
    (void)state;
    copy_game("writes/inherited-gravity");
    const char *preview = solve("--height 100 --apex 0.3s");
    assert_contains(preview, "The same gravity is used by slime.gd:1");
    assert_contains(preview, "apex            frame 24        frame 18");
    assert_game_is_unchanged();
    output_of("echo 'gravity = 500.0' >>game/slime.tscn");
    assert_lacks(solve("--height 100 --apex 0.3s"), "slime");
}

static void the_line_that_restores_a_number_changes_too(void **state) {
    (void)state;
    copy_game("writes/reset-by-timer");
    output_of("jumptune calc game --force 390 --write");
    assert_string_equal(changed_lines(), "elf.gd\nvar jump_kick = -390.0\njump_kick = -390.0\n");
}

static void a_whole_number_takes_the_lowest_step_that_reaches_the_target(void **state) {
    (void)state;
    copy_game("writes/whole-number");
    // The speeds are 7 - n / 3 for n from 1 to 20, and their sum over 60 is 7 / 6.
    assert_contains(solve("--height 1 --write"), "1.166667, which is 0.1667 (16.7%) over");
    assert_string_equal(changed_lines(), "player.gd\n@export var jump_kick = 7\n");
}

static void a_direction_is_not_changed(void **state) {
    (void)state;
    copy_game("writes/direction");
    // 2 * 100 / 0.5^2 is 800.
    solve("--height 100 --apex 0.5s --write");
    assert_contains(changed_lines(), "Vector2(2400.0, 800.0)");
    assert_lacks(changed_lines(), "get_axis");
}

static void the_games_code_corrects_a_jump_that_the_settings_only_approach(void **state) {
    static const char *const GAMES[] = {"games/motion-speed-clamp", "games/motion-hang-curve"};
    (void)state;
    for (int i = 0; i < COUNT_OF(GAMES); i++) {
        copy_game(GAMES[i]);
        solve("--height 110 --write --despite-doubts");
        assert_near(json_number(output_of("jumptune scan game --format json"), "height"), 110.01,
                    0.0121);
    }
}

static void a_save_that_fails_takes_the_write_back(void **state) {
    (void)state;
    copy_game("writes/three-levels");
    const Run result = run("jumptune calc game --force 500 --write --save none/a.jump");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "the write was taken back");
    assert_game_is_unchanged();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(an_option_that_the_files_contradict_is_refused),
        scratch_test(a_settings_file_that_contradicts_the_game_needs_despite_doubts),
        scratch_test(a_fact_about_the_button_is_not_in_the_height_that_is_read_again),
        scratch_test(an_assumed_rate_can_be_given),
        scratch_test(the_same_override_changes_in_every_level),
        scratch_test(a_copy_can_be_left_out),
        scratch_test(a_clamp_in_the_way_is_named_and_nothing_changes),
        scratch_test(the_buffered_launch_changes_too),
        scratch_test(the_source_changes_and_not_its_build),
        scratch_test(folders_that_the_project_calls_output_are_left),
        scratch_test(the_preview_names_who_inherits_a_number_and_writes_nothing),
        scratch_test(the_line_that_restores_a_number_changes_too),
        scratch_test(a_whole_number_takes_the_lowest_step_that_reaches_the_target),
        scratch_test(a_direction_is_not_changed),
        scratch_test(the_games_code_corrects_a_jump_that_the_settings_only_approach),
        scratch_test(a_save_that_fails_takes_the_write_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
