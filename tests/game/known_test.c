// The engines' own rules: what they read from a project, and what is in doubt.
#include "support/shell.h"

#include "base/common.h"

static void anything_unknown_that_is_done_to_the_body_or_the_world_is_a_doubt(void **state) {
    (void)state;
    static const struct {
        const char *game, *file, *edit, *name;
    } CASES[] = {
        {"godot4-rigid-force", "player.gd", "s/^\tif Input/\\tadd_buoyancy(2)\\n&/",
         "add_buoyancy"},
        {"godot4-rigid-force", "player.gd", "s/^\tif Input/\\tbuoyancy = 2\\n&/", "buoyancy"},
        {"godot4-rigid-force", "player.tscn", "s/^script = /buoyancy = 2.0\\n&/", "buoyancy"},
        {"godot4-gravity-vector", "project.godot", "s/^2d.default_gravity_vector/2d\\/wind=3\\n&/",
         "2d/wind"},
        {"unity-formerly", "Assets/Player.cs", "s/^ *rb = .*/& rb.buoyancy = 2;/", "buoyancy"},
        {"unity-formerly", "Assets/Player.cs", "s/^ *rb = .*/& rb.AddLift(2);/", "AddLift"},
        {"unity-formerly", "Assets/Level1.unity", "s/^  m_Mass/  m_Buoyancy: 2\\n&/", "m_Buoyancy"},
        {"unity-formerly", "ProjectSettings/Physics2DSettings.asset",
         "s/^  m_Gravity/  m_Wind: 2\\n&/", "m_Wind"},
        {"gamemaker-game-set-speed", "objects/obj_player/Create_0.gml",
         "s/^jump_speed/phy_buoyancy = 2; &/", "phy_buoyancy"},
        {"phaser-fps120", "game.js", "s/^  cursors = /  player.setBuoyancy(2);\\n&/",
         "setBuoyancy"},
        {"phaser-fps120", "game.js", "s/^  cursors = /  this.physics.world.timeScale = 2;\\n&/",
         "timeScale"},
        {"matter-gravity-option", "game.js", "s/^Composite.add/Body.setBuoyancy(player, 2);\\n&/",
         "setBuoyancy"},
        {"matter-gravity-option", "game.js", "s/^Composite.add/engine.timing.timeScale = 2;\\n&/",
         "timeScale"},
        {"love-cap-meter1", "main.lua",
         "s/^  player.body:setFixed/  player.body:setBuoyancy(2)\\n&/", "setBuoyancy"},
        {"love-cap-meter1", "main.lua", "s/^  player.body:setFixed/  world:setWind(2)\\n&/",
         "setWind"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        output_of("rm -rf game original");
        copy_game(phrase("reading/%s", CASES[i].game).text);
        assert_contains(output_of("jumptune scan game"), "No doubts.");
        output_of("sed '%s' original/%s >game/%s", CASES[i].edit, CASES[i].file, CASES[i].file);
        assert_contains(output_of("jumptune scan game"),
                        phrase("`%s` acts on the", CASES[i].name).text);
    }
}

static void an_unknown_call_on_a_pymunk_body_is_a_doubt(void **state) {
    (void)state;
    write_file("main.py",
               "import pygame, pymunk\nspace = pymunk.Space()\nspace.gravity = (0, 900)\n"
               "body = pymunk.Body(1, 10)\nbody.add_lift(2)\nwhile True:\n"
               "    if pygame.key.get_pressed()[pygame.K_SPACE] and on_ground:\n"
               "        body.apply_impulse_at_local_point((0, -300))\n    space.step(1 / 60)\n");
    assert_contains(output_of("jumptune scan ."), "`add_lift` acts on the player's body");
}

// Run in pygame 2.6.1 the game reaches 95, and in 2.1.2 it reaches 103.
static void a_rect_rounds_or_truncates_as_the_projects_pygame_does(void **state) {
    (void)state;
    static const struct {
        const char *file, *text;
        double height;
    } CASES[] = {{"requirements.txt", "pygame==2.1.2\n", 103},
                 {"requirements.txt", "# not pygame-ce\r\nPygame>=2.5\r\n", 95},
                 {"requirements.txt", "pygame-ce\n", 103},
                 {"pyproject.toml", "pygame = \"^2.6.1\"\n", 95}};
    copy_game("reading/rect-rounds-to-nearest");
    assert_contains(output_of("jumptune scan game"), "If so the height is 103, not 95");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        write_file(phrase("game/%s", CASES[i].file).text, CASES[i].text);
        const char *json = output_of("jumptune scan game --format json");
        assert_near(json_number(json, "height"), CASES[i].height, 0);
        assert_contains(json, "\"doubts\": []");
        output_of("rm game/%s", CASES[i].file);
    }
}

static void a_write_goes_to_the_number_that_unity_uses(void **state) {
    (void)state;
    copy_game("reading/unity-stale-private");
    output_of("jumptune solve game --height 3 --write");
    assert_contains(changed_lines(), "private float jumpForce");
    assert_contains(read_file("game/Assets/Level1.unity"), "jumpForce: 10\n");
}

// The scene's 10 reaches 4.9969, as in the unedited game.
static void a_name_that_unity_escapes_is_read(void **state) {
    (void)state;
    copy_game("reading/unity-formerly");
    output_of("sed 's/jumpPower/\\o321\\o217/' original/Assets/Player.cs >game/Assets/Player.cs");
    output_of(
        "sed 's/jumpPower/\"\\\\u044F\"/' original/Assets/Level1.unity >game/Assets/Level1.unity");
    assert_near(json_number(output_of("jumptune scan game --format json"), "height"), 4.9969, 1e-4);
}

static void a_3d_game_is_in_metres(void **state) {
    (void)state;
    copy_game("reading/godot4-rigid3d-jolt");
    assert_contains(output_of("jumptune scan game"), " m/s ");
}

// $A4 is -92, so the moves are 92, 88, ... 4 sixteenths, which add up to 69.
static void a_speed_in_a_signed_byte_is_read_and_limited(void **state) {
    (void)state;
    write_file("byte.jump", "subpixels = 16\nforce = $A4\ngravity = $04\n");
    assert_contains(output_of("jumptune calc byte.jump 2>&1"), "give --speed-type int8");
    assert_contains(output_of("jumptune calc byte.jump --speed-type int8"),
                    "height          69 px");
    assert_refused(run("jumptune solve byte.jump --speed-type int8 --height 200"), 1,
                   "holds at most 128");
}

// LOVE divides the speed by 1 + 6/60 before each move. With accel, the speed settles where drag
// takes the 10 that a frame adds: at 110 before drag, and 100 after it.
static void drag_acts_on_the_run_where_the_engine_does_so(void **state) {
    (void)state;
    const char *calc = "jumptune calc --force 400 --gravity 900 --drag 6 --run 220 --format json";
    const char *json = output_of("%s --engine love", calc);
    assert_near(json_number(json, "distance"), 200 * json_number(json, "air_frames") / 60, 1e-9);
    json = output_of("%s --engine love --accel 600", calc);
    assert_near(json_number(json, "distance"), 100 * json_number(json, "air_frames") / 60, 1e-9);
    json = output_of("%s --engine phaser", calc);
    assert_near(json_number(json, "distance"), 220 * json_number(json, "air_frames") / 60, 1e-9);
}

static void sweep_gives_the_notes_that_calc_does(void **state) {
    (void)state;
    assert_contains(output_of("jumptune sweep force=5,6 --cut-speed 2 2>&1"),
                    "note: cut-speed has no effect");
    assert_contains(output_of("jumptune sweep model=cut,impulse --cut-speed 2 2>&1"),
                    "note: at model=impulse: cut-speed has no effect");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(anything_unknown_that_is_done_to_the_body_or_the_world_is_a_doubt),
        scratch_test(an_unknown_call_on_a_pymunk_body_is_a_doubt),
        scratch_test(a_rect_rounds_or_truncates_as_the_projects_pygame_does),
        scratch_test(a_write_goes_to_the_number_that_unity_uses),
        scratch_test(a_name_that_unity_escapes_is_read),
        scratch_test(a_3d_game_is_in_metres),
        scratch_test(a_speed_in_a_signed_byte_is_read_and_limited),
        scratch_test(drag_acts_on_the_run_where_the_engine_does_so),
        scratch_test(sweep_gives_the_notes_that_calc_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
