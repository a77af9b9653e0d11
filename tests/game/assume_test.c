// Guesses that are tried the other way, the doubts that they give, and settling those.
#include "support/shell.h"

// With a speed of 8 the height is 8 + 7 + ... + 1 = 36, and with 10 it is 55.
static void write_game(const char *more) {
    Text script = {0};
    text_printf(
        &script,
        "x, y, dy, grounded = 0, 0, 0, true\nJUMP, RUN = 8, 2\n"
        "function love.update()\n"
        "  if love.keyboard.isDown('space') and grounded then dy, grounded = -JUMP, false end\n"
        "  %s\n"
        "  if love.keyboard.isDown('right') then x = x + RUN end\n"
        "  y = y + dy\n  dy = dy + 1\nend\n",
        more);
    output_of("mkdir -p game");
    write_file("game/main.lua", script.bytes);
    text_free(&script);
}

static void a_doubt_gives_the_other_figure_and_how_to_settle_it(void **state) {
    (void)state;
    write_game("if is_charged then JUMP = 10 end");
    assert_contains(output_of("jumptune scan game"),
                    "doubt: game/main.lua:5: is `is_charged` true in a normal jump? If so the "
                    "height is 55, not 36;");
    assert_contains(output_of("jumptune scan game"),
                    "Settle it with --assume is_charged=true, or =false.");
    const char *scan = output_of("jumptune scan game --assume is_charged=true");
    assert_contains(scan, "height          55 px");
    assert_contains(scan, "No doubts.");
    scan = output_of("jumptune scan game --assume is_charged=false");
    assert_contains(scan, "height          36 px");
    assert_contains(scan, "No doubts.");
}

static void a_guess_that_changes_no_figure_is_no_doubt(void **state) {
    (void)state;
    write_game("if is_charged then glow = 1 end");
    assert_contains(output_of("jumptune scan game"), "No doubts.");
}

static void a_guess_behind_another_is_tried_too(void **state) {
    (void)state;
    write_game("if is_hidden then glow = 1 elseif is_charged then JUMP = 10 end");
    assert_contains(output_of("jumptune scan game"), "--assume is_charged=true");
}

static void only_a_doubt_about_its_own_figures_stops_a_check_or_a_write(void **state) {
    (void)state;
    write_game("if is_tired then RUN = 1 end");
    // The jump lasts 17 frames.
    assert_contains(output_of("jumptune scan game"), "If so the distance is 17, not 34.");
    output_of("jumptune check game --expect 'height >= 36' --expect 'gap >= 17'");
    assert_int_equal(run("jumptune check game --expect 'gap >= 30'").status, 1);
    assert_refused(run("jumptune solve game --distance 51 --write"), 1, "is_tired");
    output_of("jumptune solve game --height 55 --write");
    assert_contains(read_file("game/main.lua"), "JUMP, RUN = 10, 2");
}

static void a_write_uses_the_assumption(void **state) {
    (void)state;
    write_game("if is_charged then JUMP = 10 end");
    output_of("jumptune solve game --assume is_charged=true --height 66 --write");
    assert_contains(read_file("game/main.lua"), "then JUMP = 11 end");
}

static void a_missing_number_can_be_given(void **state) {
    (void)state;
    write_game("JUMP = server.leap");
    assert_contains(output_of("jumptune scan game"), "--assume leap=NUMBER");
    assert_contains(output_of("jumptune scan game --assume leap=10"), "height          55 px");
}

static void an_assumption_is_saved_and_read_back(void **state) {
    (void)state;
    write_game("if is_charged then JUMP = 10 end");
    output_of("jumptune calc game --assume is_charged=true --save a.jump");
    assert_contains(output_of("jumptune scan a.jump"), "height          55 px");
    output_of("jumptune calc a.jump --assume is_charged=false --save a.jump");
    assert_int_equal(count_of(read_file("a.jump"), "assume = "), 1);
    assert_contains(read_file("a.jump"), "assume = is_charged=false\n");
}

static void a_bad_assumption_is_refused_and_an_idle_one_is_noted(void **state) {
    (void)state;
    write_game("");
    assert_refused(run("jumptune scan game --assume is_charged"), 2, "NAME=VALUE");
    assert_refused(run("jumptune scan game --assume is_charged=maybe"), 2, "true, false");
    assert_refused(run("jumptune calc --assume is_charged=true"), 2, "needs a game");
    write_file("a.jump", "game = game\nassume = is_charged\n");
    assert_refused(run("jumptune scan a.jump"), 2, "a.jump:2");
    assert_contains(output_of("jumptune scan game --assume is_chargd=true"),
                    "is_chargd is assumed, but");
}

// At 7 m/s the probe's 0.2 m takes two steps to leave, and each of them launches again.
static void the_reach_of_a_ground_probe_is_a_choice(void **state) {
    (void)state;
    copy_game("reading/ground-probe-relaunch");
    assert_contains(output_of("jumptune scan game"), "the ground probe CheckSphere");
    const char *json = output_of("jumptune scan game --assume ground-probe=0.2 --format json");
    assert_near(json_number(json, "height"), 1.526667, 1e-5);
    assert_lacks(json, "ground probe");
}

static void any_other_doubt_of_the_reading_can_be_accepted(void **state) {
    (void)state;
    write_file("hero.py",
               "class Hero:\n    def __init__(self):\n        self.y = self.vy = 0\n"
               "    def jump(self):\n        self.vy = -200\n"
               "    def update(self):\n        self.y += self.vy\n        self.vy += 1\n");
    assert_contains(output_of("jumptune scan ."), "--assume hero.py:5=guess");
    const char *scan = output_of("jumptune scan . --assume hero.py:5=guess");
    assert_contains(scan, "No doubts.");
    assert_lacks(scan, "is assumed, but");
}

static void a_missing_gravity_is_named_after_the_force(void **state) {
    (void)state;
    write_file(
        "main.lua",
        "y, dy, grounded = 0, 0, true\nfunction love.update()\n"
        "  if love.keyboard.isDown('space') and grounded then dy, grounded = -lift, false end\n"
        "  y = y + dy\n  dy = dy + weight\nend\n");
    assert_refused(run("jumptune scan ."), 1, "--assume lift=NUMBER");
    assert_refused(run("jumptune scan . --assume lift=8"), 1, "--assume weight=NUMBER");
    assert_contains(output_of("jumptune scan . --assume lift=8 --assume weight=1"),
                    "height          36 px");
}

// The impulse gives 600 / 2 = 300 px/s. Box2D takes 10 a step first: (290 + 280 + ... + 10) / 60.
static void a_mass_that_is_not_in_the_code_can_be_given(void **state) {
    (void)state;
    write_file("main.lua", "function love.load()\n  world = love.physics.newWorld(0, 600)\n"
                           "  player = {body = love.physics.newBody(world, 0, 0, 'dynamic')}\nend\n"
                           "function love.keypressed(key)\n  if key == 'space' then "
                           "player.body:applyLinearImpulse(0, -600) end\nend\n"
                           "function love.update(dt)\n  world:update(dt)\nend\n");
    assert_refused(run("jumptune scan ."), 1, "--assume mass=NUMBER");
    assert_contains(output_of("jumptune scan . --assume mass=2"), "height          72.5 px");
}

static void a_force_that_was_not_seen_to_move_the_player_is_in_doubt(void **state) {
    (void)state;
    write_file("main.lua", "dy = 0\nfunction love.update()\n  if love.keyboard.isDown('space') "
                           "then dy = -8 end\nend\n");
    const char *scan = "jumptune scan . --gravity 1 --order move-first --units frame";
    assert_contains(output_of("%s", scan), "was not seen to move the player");
    assert_contains(output_of("%s --assume main.lua:3=guess", scan), "No doubts.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_doubt_gives_the_other_figure_and_how_to_settle_it),
        scratch_test(a_guess_that_changes_no_figure_is_no_doubt),
        scratch_test(a_guess_behind_another_is_tried_too),
        scratch_test(only_a_doubt_about_its_own_figures_stops_a_check_or_a_write),
        scratch_test(a_write_uses_the_assumption),
        scratch_test(a_missing_number_can_be_given),
        scratch_test(a_missing_gravity_is_named_after_the_force),
        scratch_test(a_mass_that_is_not_in_the_code_can_be_given),
        scratch_test(a_force_that_was_not_seen_to_move_the_player_is_in_doubt),
        scratch_test(an_assumption_is_saved_and_read_back),
        scratch_test(a_bad_assumption_is_refused_and_an_idle_one_is_noted),
        scratch_test(the_reach_of_a_ground_probe_is_a_choice),
        scratch_test(any_other_doubt_of_the_reading_can_be_accepted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
