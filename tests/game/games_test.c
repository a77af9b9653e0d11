// The projects of tests/games: each is read, from its folder and its entry file, and retuned.
#include "support/shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char name[64], entry[64], expect[16];
    double height;
} Game;

enum { MAX_GAMES = 64 };

// Copies the games into the scratch folder, where no folder above them is a project's root.
static int copy_games(Game *games) {
    output_of("cp -R \"$JUMPTUNE_SOURCE\"/tests/games/* . && chmod -R u+w .");
    int count = 0;
    for (const char *line = strchr(read_file("expected.tsv"), '\n'); line && line[1];
         line = strchr(line + 1, '\n')) {
        Game *game = &games[count++];
        int length = 0;
        assert_true(count < MAX_GAMES);
        assert_int_equal(
            sscanf(line, "%63s %63s %15s%n", game->name, game->entry, game->expect, &length), 3);
        game->height = strtod(line + length, NULL);
    }
    assert_int_equal(count, 40);
    return count;
}

static void check_reading(const Game *game, const char *path) {
    Run scan = run("jumptune scan %s --format json", path);
    if (strcmp(game->expect, "none") == 0) {
        assert_int_equal(scan.status, 1);
        assert_lacks(scan.out, "\"height\"");
        assert_refused(run("jumptune calc %s", path), 2, "--link");
        return;
    }
    if (scan.status != 0)
        FAIL_TEST("%s: %s", path, scan.err);
    bool has_doubt = !strstr(scan.out, "\"doubts\": []");
    bool wants_height = strcmp(game->expect, "doubt") != 0;
    if (has_doubt != !wants_height ||
        (wants_height && fabs(json_number(scan.out, "height") / game->height - 1) > 1e-5))
        FAIL_TEST("%s should give %s %g:\n%s", path, game->expect, game->height, scan.out);
}

static void every_game_is_read_from_its_folder_and_its_entry_file(void **state) {
    Game games[MAX_GAMES];
    (void)state;
    for (int i = copy_games(games) - 1; i >= 0; i--) {
        check_reading(&games[i], games[i].name);
        check_reading(&games[i], phrase("%s/%s", games[i].name, games[i].entry).text);
    }
}

static void every_game_is_retuned_unless_there_is_a_doubt(void **state) {
    Game games[MAX_GAMES];
    (void)state;
    for (int i = copy_games(games) - 1; i >= 0; i--) {
        const char *name = games[i].name;
        double target = games[i].height * 1.25;
        if (strcmp(games[i].expect, "none") == 0)
            continue;
        Run solve = run("jumptune solve %s --height %.9g --write", name, target);
        // A limited jump ends at a set height, whatever its force.
        const bool is_limited = strcmp(games[i].expect, "limited") == 0;
        if (is_limited || strcmp(games[i].expect, "doubt") == 0) {
            assert_contains(solve.err, is_limited ? "the game would reach" : "--despite-doubts");
            output_of("diff -r %s \"$JUMPTUNE_SOURCE\"/tests/games/%s", name, name);
            continue;
        }
        assert_contains(solve.out, "Read again");
        // A float is rounded so that the jump is no lower, by a few of its last digits.
        const char *json = output_of("jumptune calc %s --format json", name);
        if (strstr(json, "\"round-move\": \"off\""))
            assert_near(json_number(json, "height"), target * (1 + 5e-5), 5.001e-5 * target);
        else
            assert_near(json_number(json, "height"), target + 1, 1);
    }
}

static const char *changes_after(const char *game, const char *options) {
    copy_game(phrase("games/%s", game).text);
    output_of("jumptune calc game %s --write", options);
    return changed_lines();
}

static void a_write_changes_the_number_that_the_game_uses(void **state) {
    (void)state;
    assert_string_equal(changes_after("scene-override", "--force 9.5"),
                        "Assets/Otter.prefab\njumpSpeed: 9.5\n");
    assert_string_equal(changes_after("unity-instance-override", "--force 12.5"),
                        "Assets/Marsh.unity\nvalue: 12.5\n");
    assert_string_equal(changes_after("other-file-godot-resource", "--force 500"),
                        "feel.tres\njump_speed = 500.0\n");
    assert_string_equal(changes_after("godot-vector-export", "--force 450"),
                        "marten.tscn\npace = Vector2( 135, 450 )\n");
    // A force for one step of 0.02 s on a mass of 1.5: 8 * 1.5 / 0.02.
    assert_string_equal(changes_after("unity-force-for-one-step", "--force 8"),
                        "Assets/Shrew.prefab\nshove: 600\n");
    // force = 2 * height / time and gravity = force / time, so 100 and 0.5 give these.
    assert_string_equal(changes_after("derived-height-time", "--force 400 --gravity 800"),
                        "ibex.gd\nconst JUMP_HEIGHT = 100.0\nconst RISE_TIME = 0.5\n");
    // The multiplier changes, and not the world's 980.
    assert_contains(changes_after("gravity-multiplier", "--gravity 1960"), "* 2.0 *");
}

// From -6 in steps of 0.5, the speed is exactly 4 for a frame before the limit acts.
static void a_speed_limit_that_is_reached_exactly_is_its_own_number(void **state) {
    (void)state;
    write_file("main.lua", "y, dy, grounded = 400, 0, true\n"
                           "jump_speed = 6\ngravity = 0.5\nmax_fall = 4\n"
                           "function love.update()\n"
                           "  if grounded and love.keyboard.isDown('space') then\n"
                           "    dy, grounded = -jump_speed, false\n"
                           "  end\n"
                           "  dy = math.min(dy + gravity, max_fall)\n"
                           "  y = y + dy\n"
                           "end\n");
    output_of("jumptune calc main.lua --force 7 --write");
    output_of("jumptune calc main.lua --max-fall 5 --write");
    assert_contains(read_file("main.lua"), "jump_speed = 7\ngravity = 0.5\nmax_fall = 5\n");
}

static void whole_numbers_stay_whole_where_the_game_rounds(void **state) {
    (void)state;
    write_file("hero.lua", "HOP = 10\ny, dy = 0, 0\nfunction love.update()\n"
                           "  if love.keyboard.isDown('space') and grounded then dy = -HOP end\n"
                           "  y = y + math.floor(dy)\n  dy = dy + 1\nend\n");
    // 11 + 10 + ... + 1 is 66, the first such sum to reach 60.
    assert_contains(output_of("jumptune solve . --height 60 --write"), "is 66 px high");
    assert_contains(read_file("hero.lua"), "HOP = 11\n");
}

static void short_writes_the_fewest_digits_that_reach_the_target(void **state) {
    (void)state;
    write_file("player.gd", "extends CharacterBody2D\nconst JUMP_VELOCITY = -400.0\n"
                            "func _physics_process(delta):\n"
                            "\tif not is_on_floor():\n\t\tvelocity += get_gravity() * delta\n"
                            "\tif Input.is_action_just_pressed(\"jump\") and is_on_floor():\n"
                            "\t\tvelocity.y = JUMP_VELOCITY\n\tmove_and_slide()\n");
    // Over 22 frames the height is 22 f / 60 - 231 * 980 / 3600. It is 64 at f = 346.04545, and
    // 0.01 % of it is 0.01745 of force, which leaves out 346.0 and 346.1.
    output_of("jumptune solve . --height 64 --write --short");
    assert_contains(read_file("player.gd"), "= -346.05\n");
}

static void scan_says_where_each_number_came_from(void **state) {
    Game games[MAX_GAMES];
    (void)state;
    copy_games(games);
    const char *scan = output_of("cd godot-project-settings && jumptune scan . | tr -s ' '");
    assert_contains(scan, "force 690 px/s from heron/heron.gd:4\n const LEAP = -690.0\n");
    assert_contains(scan, "gravity 1850 px/s^2 from project.godot:6\n");
    assert_contains(scan, "model cut from heron/heron.gd:21\n");
    assert_contains(scan, "cut-scale 0.45 from heron/heron.gd:21\n");
    assert_contains(scan, "max-fall 640 px/s from heron/heron.gd:5\n");
    assert_contains(scan, "run 210 px/s from heron/heron.gd:3\n");
    assert_contains(scan, "rate 90 Hz from project.godot:5\n");
    assert_contains(scan, "heron/heron.gd:29 velocity.y = -150.0");
    scan = output_of("jumptune scan godot-3d --force 7 --format json | tr -d ' \n'");
    assert_contains(scan, "\"force\":{\"from\":\"option\"");
    assert_contains(scan, "\"gravity\":{\"from\":\"engine\"");
}

static void an_option_settles_the_doubt_about_its_setting(void **state) {
    Game games[MAX_GAMES];
    (void)state;
    copy_games(games);
    assert_lacks(output_of("jumptune scan unity-scenes-disagree"), "No doubts");
    assert_contains(output_of("jumptune scan unity-scenes-disagree --force 12"), "No doubts");
}

static void a_saved_reading_follows_the_game(void **state) {
    Game games[MAX_GAMES];
    (void)state;
    copy_games(games);
    output_of("jumptune scan other-file --save crab.jump");
    assert_near(json_number(output_of("jumptune calc crab.jump --format json"), "height"), 81.6,
                1e-9);
    output_of("cd scene-value && jumptune calc ../crab.jump --force 11 --write");
    assert_contains(read_file("other-file/tuning.py"), "JUMP_SPEED = 11");
    output_of("sed -i 's/JUMP_SPEED = 11/JUMP_SPEED = 12/' other-file/tuning.py");
    assert_near(json_number(output_of("jumptune calc crab.jump --format json"), "force"), 12, 0);
}

static void no_starter_or_preset_value_is_given_as_the_games(void **state) {
    (void)state;
    write_file("hero.py", "import pygame\nclass Hero:\n    def update(self, keys):\n"
                          "        if keys[pygame.K_SPACE]:\n            self.vy = -9\n"
                          "        self.y += self.vy\n");
    Run scan = run("jumptune scan hero.py --preset sonic");
    assert_int_equal(scan.status, 1);
    assert_lacks(scan.out, "height");
    assert_refused(run("jumptune calc hero.py"), 2, "gravity");
    assert_refused(run("jumptune calc hero.py --preset sonic"), 2, "gravity");
}

static const char *scan_of(const char *game) {
    return output_of("jumptune scan %s --format json", game);
}

static void rounding_units_and_substeps_are_read_as_settings(void **state) {
    Game games[MAX_GAMES];
    (void)state;
    copy_games(games);
    assert_contains(scan_of("integer-rectangle"), "\"round-move\": \"up\"");
    assert_contains(scan_of("dt-on-gravity-alone"), "\"units\": \"frame-speed\"");
    assert_contains(scan_of("units-mixed-gravity-unnamed"), "\"engine\": \"godot-character\"");
    assert_near(json_number(scan_of("motion-substeps"), "substeps"), 4, 0);
    assert_near(json_number(scan_of("motion-substeps"), "force"), 4 * 2.9, 1e-9);
    assert_near(json_number(scan_of("godot-project-settings"), "air-jumps"), 1, 0);

    write_file("cast.c", "float vy; int y;\nvoid update(void) {\n"
                         "    if (IsKeyPressed(KEY_SPACE) && on_ground) vy = -13.1f;\n"
                         "    y += (int)vy;\n    vy += 0.75f;\n}\n");
    assert_contains(scan_of("cast.c"), "\"round-move\": \"zero\"");
}

static void air_jumps_coyote_time_and_acceleration_are_read_and_written(void **state) {
    (void)state;
    write_file(
        "hero.gd",
        "extends CharacterBody2D\nconst JUMP = -400.0\nconst AIR_JUMP = -300.0\n"
        "const COYOTE_TIME = 0.1\nconst JUMP_BUFFER = 0.15\nvar left = 0\nvar grace = 0.0\nvar "
        "wish = 0.0\n"
        "func _physics_process(delta):\n\tvelocity.y += 980.0 * delta\n\tgrace -= delta\n\twish -= "
        "delta\n"
        "\tvelocity.x = move_toward(velocity.x, Input.get_axis(\"left\", \"right\") * 200.0, 900.0 "
        "* delta)\n"
        "\tif is_on_floor():\n\t\tleft = 2\n\t\tgrace = COYOTE_TIME\n"
        "\tif Input.is_action_just_pressed(\"jump\"):\n\t\twish = JUMP_BUFFER\n"
        "\tif wish > 0 and grace > 0:\n\t\tvelocity.y = JUMP\n\t\twish = 0\n\t\tgrace = 0\n"
        "\telif wish > 0 and left > 0:\n\t\tvelocity.y = AIR_JUMP\n\t\twish = 0\n\t\tleft -= 1\n"
        "\tmove_and_slide()\n");
    const char *json = scan_of("hero.gd");
    assert_near(json_number(json, "air-jumps"), 2, 0);
    assert_near(json_number(json, "air-force"), 300, 1e-6);
    assert_near(json_number(json, "accel"), 900, 1e-6);
    assert_contains(json, "\"coyote\": \"0.1s\",\n    \"buffer\": \"0.15s\"");
    output_of("jumptune calc hero.gd --air-force 350 --coyote 0.2s --write");
    assert_contains(read_file("hero.gd"),
                    "JUMP = -400.0\nconst AIR_JUMP = -350.0\nconst COYOTE_TIME = 0.2\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_game_is_read_from_its_folder_and_its_entry_file),
        scratch_test(every_game_is_retuned_unless_there_is_a_doubt),
        scratch_test(a_write_changes_the_number_that_the_game_uses),
        scratch_test(a_speed_limit_that_is_reached_exactly_is_its_own_number),
        scratch_test(whole_numbers_stay_whole_where_the_game_rounds),
        scratch_test(short_writes_the_fewest_digits_that_reach_the_target),
        scratch_test(scan_says_where_each_number_came_from),
        scratch_test(an_option_settles_the_doubt_about_its_setting),
        scratch_test(a_saved_reading_follows_the_game),
        scratch_test(no_starter_or_preset_value_is_given_as_the_games),
        scratch_test(rounding_units_and_substeps_are_read_as_settings),
        scratch_test(air_jumps_coyote_time_and_acceleration_are_read_and_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
