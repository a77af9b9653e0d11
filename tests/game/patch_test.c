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

static const char IN_PYGAME[] = "/usr/bin/python3 -B ../keys.py";

static void prepare_pygame(void) {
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
}

static void a_patch_for_python_works_in_pygame(void **state) {
    (void)state;
    prepare_pygame();
    assert_patched(&(Case){"pygame-keys", 100, 16, "pygame", "true", IN_PYGAME, 0});
}

// Copies the game in pygame, and changes it with a sed script.
static void make_pygame_with(const char *edit) {
    copy_game("playable/pygame-keys");
    output_of("sed -i '%s' game/game.py", edit);
}

static double height_in_pygame(int frames) {
    return height_when_held(&(Case){.command = IN_PYGAME}, frames);
}

// No setting lifts the player at the launch, so the settings' jump is 10 lower than the game's.
static const char WITH_LIFT[] =
    "s/^            self.on_ground = False/&\\n            self.y -= 10/";

static void a_patch_keeps_the_games_height_where_the_settings_only_come_near(void **state) {
    (void)state;
    prepare_pygame();
    for (int i = 0; i < COUNT_OF(MODELS); i++) {
        make_pygame_with(WITH_LIFT);
        const double height = height_in_pygame(200);
        output_of("jumptune solve game --model %s --min-height 40 --format diff | git apply",
                  MODELS[i]);
        assert_near(height_in_pygame(200), height, 2e-4 * height);
        assert_near(height_in_pygame(1), 40, 2e-4 * 40);
    }
}

static void a_write_keeps_the_games_height_where_the_settings_only_come_near(void **state) {
    (void)state;
    prepare_pygame();
    make_pygame_with(WITH_LIFT);
    const double height = height_in_pygame(200);
    output_of("jumptune solve game --apex 14 --write");
    assert_near(height_in_pygame(200), height, 3e-4 * height);
}

// A tap, and then a spring on any frame of its rise. From there 16 - 0.55 k for k = 1..29 adds
// 224.75.
static void a_spring_during_the_rise_is_not_cut(void **state) {
    (void)state;
    prepare_pygame();
    write_file("springs.py", "import pygame\n"
                             "pygame.key.get_pressed = lambda: {pygame.K_SPACE: frame == 0}\n"
                             "exec(open('game/game.py').read().split('pygame.init')[0])\n"
                             "climbs = set()\n"
                             "for spring in range(20):\n"
                             "    hero, heights = Hero(), [-FLOOR]\n"
                             "    hero.jump()\n"
                             "    for frame in range(60):\n"
                             "        if frame == spring:\n"
                             "            hero.speed = -16\n"
                             "        hero.update()\n"
                             "        heights.append(-hero.y)\n"
                             "    climbs.add(round(max(heights) - heights[spring], 6))\n"
                             "print(climbs)\n");
    for (int i = 0; i < COUNT_OF(MODELS); i++) {
        copy_game("playable/pygame-keys");
        output_of("jumptune solve game --model %s --min-height 40 --format diff | git apply",
                  MODELS[i]);
        assert_contains(output_of("/usr/bin/python3 springs.py"), "{224.75}");
    }
}

static void letting_go_never_gives_a_higher_jump_than_holding_on(void **state) {
    (void)state;
    prepare_pygame();
    copy_game("playable/pygame-keys");
    output_of("jumptune solve game --model thrust --apex 6 --height 30 --min-height 9 --format "
              "diff | git apply");
    for (int frames = 1; frames <= 6; frames++)
        assert_true(height_in_pygame(frames) <= height_in_pygame(200));
}

static void a_tap_between_two_steps_gets_the_one_above(void **state) {
    (void)state;
    prepare_pygame();
    make_pygame_with("s/self.y += self.speed/self.y += int(self.speed)/");
    const double height = height_in_pygame(200);
    const Run patch =
        run("jumptune solve game --model cut --min-height 29.5 --format diff | git apply");
    assert_int_equal(patch.status, 0);
    assert_contains(patch.err, "a tap is 30 px");
    assert_near(height_in_pygame(200), height, 0);
    assert_near(height_in_pygame(1), 30, 0);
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

// From 8 m/s, less 9.81 / 50 before each of 40 moves: (40 * 8 - 0.1962 * 820) / 50.
static const double UNITY_HEIGHT = 3.18232;

// Each model must keep the height of the game in Unity, as a sed script changes it.
static void assert_patched_in_unity(const char *edit) {
    skip_without("git");
    for (int i = 0; i < COUNT_OF(MODELS); i++) {
        copy_game("playable/unity-keys");
        output_of("sed -i '%s' game/Hero.cs", edit);
        output_of("jumptune solve game --model %s --min-height 1 --despite-doubts --format diff | "
                  "git apply",
                  MODELS[i]);
        const char *read = output_of("jumptune scan game --format json");
        assert_near(json_number(read, "height"), UNITY_HEIGHT, 2e-4 * UNITY_HEIGHT);
        assert_near(json_number(read, "min_height"), 1, 2e-4);
    }
}

static void the_lines_numbers_need_not_be_whole_where_the_games_are(void **state) {
    (void)state;
    assert_patched_in_unity("s/float jumpSpeed = 8f/int jumpSpeed = 8/");
}

// 400 N for a step of 1/50 s gives 1 kg the same 8 m/s.
static void a_force_that_acts_in_the_next_step_is_patched(void **state) {
    (void)state;
    assert_patched_in_unity("s/body.velocity = .*/body.AddForce(new Vector2(0, 400f));/");
    // At rest the speed is only nearly 0, so the rise is told by half a step's gravity.
    assert_contains(read_file("game/Hero.cs"), ".y > 0.0981f");
}

static void a_speed_in_y_alone_is_not_taken_for_a_vector(void **state) {
    (void)state;
    assert_patched_in_unity("s/body.velocity = .*/body.linearVelocityY = jumpSpeed;/");
    assert_lacks(read_file("game/Hero.cs"), "bodyVelocity");
}

static void a_statement_after_the_launch_on_its_line_stays_one(void **state) {
    (void)state;
    copy_game("playable/godot3");
    output_of("sed -i 's/= -jump_speed/&;visible=true/' game/hero.gd");
    assert_contains(output_of("jumptune solve game --model cut --min-height 12 --format diff"),
                    "1.01;visible=true");
}

static void a_held_jump_is_not_taken_for_a_launch_that_repeats(void **state) {
    (void)state;
    skip_without("git");
    copy_game("playable/godot3");
    output_of(
        "sed -i 's/and is_on_floor():/and coyote_timer > 0:\\n\\t\\tcoyote_timer = 0/; "
        "s/is_action_pressed/is_action_just_pressed/; s/^var velocity.*/&\\nvar coyote_timer = 0/; "
        "s/^func.*/&\\n\\tcoyote_timer = 0.1 if is_on_floor() else coyote_timer - delta/' "
        "game/hero.gd");
    output_of("jumptune solve game --model sustain --min-height 12 --format diff | git apply");
    assert_contains(output_of("jumptune scan game"), "No doubts.");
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

static void a_launch_that_is_slower_than_the_jump_is_named(void **state) {
    static const char SOLVE[] = "jumptune solve game --model cut --min-height 40 --format diff";
    (void)state;
    copy_game("playable/godot3-spring");
    assert_lacks(run("%s", SOLVE).err, "a slower launch");
    output_of("sed -i 's/JUMP_SPEED = .*/JUMP_SPEED = 2000.0/' game/hero.gd");
    assert_contains(run("%s", SOLVE).err, "a slower launch");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_patch_for_gdscript_works_in_godot_3),
        scratch_test(a_patch_for_lua_works_in_love),
        scratch_test(a_patch_for_python_works_in_pygame),
        scratch_test(a_patch_keeps_the_games_height_where_the_settings_only_come_near),
        scratch_test(a_write_keeps_the_games_height_where_the_settings_only_come_near),
        scratch_test(a_spring_during_the_rise_is_not_cut),
        scratch_test(letting_go_never_gives_a_higher_jump_than_holding_on),
        scratch_test(a_tap_between_two_steps_gets_the_one_above),
        scratch_test(a_patch_for_javascript_works_in_node),
        scratch_test(a_patch_for_csharp_reads_back),
        scratch_test(the_lines_numbers_need_not_be_whole_where_the_games_are),
        scratch_test(a_force_that_acts_in_the_next_step_is_patched),
        scratch_test(a_speed_in_y_alone_is_not_taken_for_a_vector),
        scratch_test(a_statement_after_the_launch_on_its_line_stays_one),
        scratch_test(a_held_jump_is_not_taken_for_a_launch_that_repeats),
        scratch_test(a_patch_keeps_the_other_jumps_and_the_files_line_ends),
        scratch_test(a_launch_that_is_slower_than_the_jump_is_named),
        scratch_test(a_write_adds_no_lines),
        scratch_test(every_button_of_the_jump_is_tested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
