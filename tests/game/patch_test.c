// A fixed jump gets another model by a patch, which is read back and run in the game's own engine.
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

static const char *const MODELS[] = {"cut", "sustain", "thrust", "fade"};

typedef struct {
    const char *game;
    double height, tap;
    const char *tool;    // that runs it; NULL for none
    const char *keys;    // a shell command that makes the game hold its button for $HOLD frames
    const char *command; // prints "height H"
    double margin;       // that the engine adds
} Case;

static double height_when_held(const Case *game, int frames) {
    const Run played = run(
        "cd game && HOME=$PWD HOLD=%d SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy timeout 60 %s",
        frames, game->command);
    const char *line = strstr(played.out, "height ");
    if (!line)
        FAIL_TEST("the game printed no height:\n%s%s", played.out, played.err);
    return strtod(line + strlen("height "), NULL) - game->margin;
}

static void assert_patched(const Case *game) {
    for (int i = 0; i < COUNT_OF(MODELS); i++) {
        copy_game(phrase("playable/%s", game->game).text);
        output_of("jumptune solve game --model %s --height %g --min-height %g --despite-doubts "
                  "--format diff >model.diff",
                  MODELS[i], game->height, game->tap);
        assert_game_is_unchanged();
        output_of("git apply model.diff");
        const char *read = output_of("jumptune scan game --format json");
        assert_near(json_number(read, "height"), game->height, 2e-4 * game->height);
        assert_near(json_number(read, "min_height"), game->tap, 1e-3 * game->tap);
        if (!game->tool)
            continue;
        output_of("cd game && %s", game->keys);
        assert_near(height_when_held(game, 200), game->height, 3e-4 * game->height);
        assert_near(height_when_held(game, 1), game->tap, 2e-3 * game->tap);
    }
}

static void a_patch_for_gdscript_works_in_godot_3(void **state) {
    (void)state;
    skip_without("git");
    skip_without("godot3-server");
    assert_patched(&(Case){
        "godot3", 90, 12, "godot3-server",
        "printf '\\tif frame == 15 + "
        "int(OS.get_environment(\"HOLD\")):\\n\\t\\tInput.action_release(\"jump\")\\n' >>level.gd",
        "godot3-server --fixed-fps 50", 0.08});
}

static void a_patch_for_lua_works_in_love(void **state) {
    (void)state;
    skip_without("git");
    skip_without("love");
    assert_patched(&(Case){"love", 70, 10, "love",
                           "echo 'love.keyboard = {isDown = function() return frame < 60 + "
                           "os.getenv(\"HOLD\") end}' >>main.lua",
                           "love .", 0});
}

static void a_patch_for_python_works_in_pygame(void **state) {
    (void)state;
    skip_without("git");
    if (run("/usr/bin/python3 -c 'import pygame'").status != 0)
        skip_without("pygame");
    write_file("keys.py",
               "import collections, os, pygame\n"
               "game, heights = {}, []\n"
               "def flip():\n"
               "    heights.append(400 - game['hero'].y)\n"
               "    if len(heights) == 1:\n"
               "        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_SPACE))\n"
               "    elif heights[-1] < heights[-2]:\n"
               "        print('height', max(heights))\n"
               "        raise SystemExit\n"
               "pygame.display.flip = flip\n"
               "pygame.key.get_pressed = lambda: {pygame.K_SPACE: len(heights) <= "
               "int(os.environ['HOLD'])}\n"
               "exec(open('game.py').read(), game)\n");
    assert_patched(
        &(Case){"pygame-keys", 100, 16, "pygame", "true", "/usr/bin/python3 -B ../keys.py", 0});
}

static void a_patch_for_javascript_works_in_node(void **state) {
    (void)state;
    skip_without("git");
    skip_without("node");
    write_file(
        "keys.js",
        "const listeners = {};\n"
        "let next, top = 300;\n"
        "globalThis.addEventListener = (name, listener) => { listeners[name] = listener; };\n"
        "globalThis.requestAnimationFrame = (callback) => { next = callback; };\n"
        "const hero = eval(require('fs').readFileSync('game.js') + ';hero');\n"
        "listeners.keydown({code: 'Space'});\n"
        "for (let frame = 1; frame < 60; frame++) {\n"
        "  next();\n"
        "  if (frame == process.env.HOLD) listeners.keyup({code: 'Space'});\n"
        "  top = Math.min(top, hero.y);\n"
        "}\n"
        "console.log('height', 300 - top);\n");
    assert_patched(&(Case){"javascript-keys", 100, 16, "node", "true", "node ../keys.js", 0});
}

static void a_patch_for_csharp_reads_back(void **state) {
    (void)state;
    skip_without("git");
    assert_patched(&(Case){"unity-keys", 3, 0.5, .tool = NULL});
    assert_contains(read_file("game/Hero.cs"), "    void FixedUpdate()\n");
}

static void a_patch_keeps_the_other_jumps_and_the_files_line_ends(void **state) {
    (void)state;
    skip_without("git");
    copy_game("playable/godot3-spring");
    output_of("sed -i 's/$/\\r/' game/hero.gd");
    const char *before = strstr(output_of("jumptune jumps game --format json"), "bounce");
    const double spring = json_number(before, "height");
    output_of(
        "jumptune solve game --model cut --apex 14 --min-height 16 --format diff | git apply");
    assert_string_equal(run("grep -v \"$(printf '\\r')\" game/hero.gd").out, "");
    assert_near(json_number(output_of("jumptune scan game --format json"), "apex_frame"), 14, 0);
    const char *after = strstr(output_of("jumptune jumps game --format json"), "bounce");
    assert_near(json_number(after, "height"), spring, 2e-4 * spring);
    assert_near(json_number(after, "min_height"), spring, 2e-4 * spring);
}

static void a_write_adds_no_lines(void **state) {
    (void)state;
    copy_game("playable/godot3");
    assert_refused(run("jumptune solve game --model cut --min-height 16 --write"), 1,
                   "--format diff");
    assert_game_is_unchanged();
}

static void every_button_of_the_jump_is_tested(void **state) {
    (void)state;
    copy_game("playable/javascript-keys");
    output_of("sed -i 's/keys\\[\"Space\"\\]/(keys[\"Space\"] || keys[\"KeyW\"])/' game/game.js");
    assert_contains(output_of("jumptune solve game --model cut --min-height 20 --format diff"),
                    "!(keys[\"Space\"] || keys[\"KeyW\"])");
}

static void lines_that_cannot_be_placed_are_printed_with_where_they_go(void **state) {
    (void)state;
    copy_game("playable/pygame-keys");
    // A second way to jump would never count as held.
    output_of("sed -i 's/^    hero.update()/    if pygame.mouse.get_pressed()[0]:\\n        "
              "hero.jump()\\n&/; s/event.key == pygame.K_SPACE/is_jump(event.key)/' game/game.py");
    const Run lines =
        run("jumptune solve game --model cut --min-height 20 --despite-doubts --format diff");
    assert_int_equal(lines.status, 1);
    assert_contains(lines.out, "After the launch, at game/game.py:16");
    assert_contains(lines.out, "self.speed = -");
    assert_lacks(lines.out, "@@");
    assert_contains(lines.err, "for you to place");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_patch_for_gdscript_works_in_godot_3),
        scratch_test(a_patch_for_lua_works_in_love),
        scratch_test(a_patch_for_python_works_in_pygame),
        scratch_test(a_patch_for_javascript_works_in_node),
        scratch_test(a_patch_for_csharp_reads_back),
        scratch_test(a_patch_keeps_the_other_jumps_and_the_files_line_ends),
        scratch_test(a_write_adds_no_lines),
        scratch_test(every_button_of_the_jump_is_tested),
        scratch_test(lines_that_cannot_be_placed_are_printed_with_where_they_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
