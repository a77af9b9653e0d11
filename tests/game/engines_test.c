// The games of tests/playable are retuned, and then run in their own engines.
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

static double printed_number(const Run *game, const char *label) {
    const char *line = strstr(game->out, label);
    if (!line)
        FAIL_TEST("the game printed no %s:\n%s%s", label, game->out, game->err);
    return strtod(line + strlen(label), NULL);
}

static double height_when_run(const char *command) {
    const Run game = run("cd game && %s", command);
    return printed_number(&game, "height ");
}

// Godot and LÖVE keep positions in 32-bit floats.
static void assert_retuned(const char *name, const char *command, double target, double margin) {
    output_of("cp -R \"$JUMPTUNE_SOURCE\"/tests/playable/%s game && chmod -R u+w game", name);
    double before = json_number(output_of("jumptune scan game --format json"), "height");
    assert_near(height_when_run(command), before + margin, 2e-5 * before);
    assert_true(fabs(before - target) > 10);
    output_of("jumptune solve game --height %g --write", target);
    assert_near(height_when_run(command), target + margin, 2e-5 * target);
}

static void a_godot_3_project_reaches_the_target(void **state) {
    (void)state;
    skip_without("godot3-server");
    // Godot lifts a body by its safe margin, 0.08, as it leaves the floor.
    assert_retuned("godot3", "HOME=$PWD timeout 60 godot3-server --fixed-fps 50", 112, 0.08);
    assert_contains(read_file("game/hero.gd"), "jump_speed = 200.0\n");
}

static void a_pygame_game_reaches_the_target(void **state) {
    (void)state;
    // Debian's pygame belongs to Debian's Python, which may not be first on the path.
    const char *python = run("python3 -c 'import pygame'").status == 0 ? "" : "/usr/bin/";
    if (run("%spython3 -c 'import pygame'", python).status != 0)
        skip_without("pygame");
    assert_retuned("pygame",
                   phrase("SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy timeout 60 "
                          "%spython3 -B game.py",
                          python)
                       .text,
                   96, 0);
}

static void a_love_game_reaches_the_target(void **state) {
    (void)state;
    skip_without("love");
    assert_retuned("love", "HOME=$PWD SDL_VIDEODRIVER=dummy timeout 60 love .", 80, 0);
}

static void a_javascript_game_reaches_the_target(void **state) {
    (void)state;
    skip_without("node");
    assert_retuned("javascript", "echo | timeout 60 node game.js", 128, 0);
}

// The spring is tuned to five bodies of 32 px, and then the ground jump is made snappier.
static void assert_spring_is_kept(const char *name, const char *command, double margin) {
    copy_game(phrase("playable/%s", name).text);
    output_of("jumptune solve game --jump bounce --body 32 --height 5body --write");
    output_of("jumptune solve game --height 70 --apex 14 --write");
    const Run game = run("cd game && %s", command);
    assert_near(printed_number(&game, "height "), 70 + margin, 0.002);
    assert_near(printed_number(&game, "spring "), 160.016, 0.018); // up to 0.02 % over
}

static void a_godot_3_spring_keeps_its_height(void **state) {
    (void)state;
    skip_without("godot3-server");
    assert_spring_is_kept("godot3-spring", "HOME=$PWD timeout 60 godot3-server --fixed-fps 60",
                          0.08);
}

static void a_love_spring_keeps_its_height(void **state) {
    (void)state;
    skip_without("love");
    assert_spring_is_kept("love-spring", "HOME=$PWD SDL_VIDEODRIVER=dummy timeout 60 love .", 0);
}

static void a_javascript_spring_keeps_its_height(void **state) {
    (void)state;
    skip_without("node");
    assert_spring_is_kept("javascript-spring", "echo | timeout 60 node game.js", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_godot_3_project_reaches_the_target),
        scratch_test(a_pygame_game_reaches_the_target),
        scratch_test(a_love_game_reaches_the_target),
        scratch_test(a_javascript_game_reaches_the_target),
        scratch_test(a_godot_3_spring_keeps_its_height),
        scratch_test(a_love_spring_keeps_its_height),
        scratch_test(a_javascript_spring_keeps_its_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
