// Where a fixed jump gets no patch: lines for a person to place, a doubt, or a refusal.
#include "support/shell.h"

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

static void lines_do_not_take_a_press_for_a_hold(void **state) {
    (void)state;
    copy_game("playable/unity-keys");
    output_of(
        "sed -i 's/Input.GetButtonDown(\"Jump\")/jumpPressed/; "
        "s/bool isGrounded;/bool isGrounded, jumpPressed; void OnJump() { jumpPressed = true; }/; "
        "s/body.velocity = .*/&\\n        jumpPressed = false;/' game/Hero.cs");
    const Run lines =
        run("jumptune solve game --model cut --min-height 1 --despite-doubts --format diff");
    assert_int_equal(lines.status, 1);
    assert_contains(lines.out, "FixedUpdate");
    assert_contains(lines.out, "For JUMP_BUTTON_IS_DOWN, put");
    assert_lacks(lines.out, "jumpPressed");
}

static void lines_do_not_take_a_copy_of_the_speed_for_the_speed(void **state) {
    (void)state;
    copy_game("playable/love");
    output_of(
        "sed -i 's/^  if key == \"space\" then/  local vx, vy = hero:getLinearVelocity()\\n&/; "
        "s/hero:setLinearVelocity.*/vy = -JUMP_SPEED\\n    hero:setLinearVelocity(vx, vy)/' "
        "game/main.lua");
    const Run lines = run("jumptune solve game --model cut --min-height 16 --format diff");
    assert_lacks(lines.out, "vy.y");
    assert_contains(lines.out, "jump_is_rising");
}

// The engine moves the body, with a speed that the game keeps itself.
static void the_launch_is_not_given_as_the_place_of_the_move(void **state) {
    (void)state;
    write_file("main.lua", "local world = love.physics.newWorld(0, 0)\n"
                           "local body = love.physics.newBody(world, 0, 0, 'dynamic')\n"
                           "hero = {yVel = 0, grounded = true}\n"
                           "function love.keypressed(key)\n"
                           "  if key == 'space' and hero.grounded then\n"
                           "    hero.yVel = -500\n"
                           "    hero.grounded = false\n"
                           "  end\n"
                           "end\n"
                           "function love.update(dt)\n"
                           "  world:update(dt)\n"
                           "  body:setLinearVelocity(0, hero.yVel)\n"
                           "  if not hero.grounded then\n"
                           "    hero.yVel = hero.yVel + 1000 * dt\n"
                           "  end\n"
                           "end\n");
    const Run lines = run("jumptune solve main.lua --model fade --min-height 36 --format diff");
    assert_contains(lines.out, "After the launch, at main.lua:6");
    assert_lacks(lines.out, "the move, at main.lua:6");
}

static void a_jump_that_is_charged_is_refused(void **state) {
    (void)state;
    copy_game("playable/love");
    output_of("sed -i 's/love.keypressed/love.keyreleased/' game/main.lua");
    assert_refused(run("jumptune solve game --model cut --min-height 16 --format diff"), 1,
                   "when the button is let go");
}

// A push of under three frames at 60 Hz has one step at 30 Hz, in which it does not push at all.
static void a_patch_whose_height_depends_on_the_frame_rate_has_a_doubt(void **state) {
    (void)state;
    write_file("main.lua", "hero = {y = 0, vy = 0}\n"
                           "function love.update(dt)\n"
                           "  if love.keyboard.isDown('space') and hero.y == 0 then\n"
                           "    hero.vy = -500\n"
                           "  end\n"
                           "  hero.vy = hero.vy + 1000 * dt\n"
                           "  hero.y = hero.y + hero.vy * dt\n"
                           "  if hero.y >= 0 then hero.y, hero.vy = 0, 0 end\n"
                           "end\n");
    const Run fade = run("jumptune solve main.lua --model fade --min-height 36 --format diff");
    assert_int_equal(fade.status, 1);
    assert_contains(fade.err, "with the patch the height depends on the frame rate");
    assert_contains(output_of("jumptune solve main.lua --model cut --min-height 36 --format diff"),
                    "@@");
}

// It rises by 5 on each of 6 frames.
static void a_rise_that_gravity_does_not_slow_gets_a_whole_jump(void **state) {
    static const char *const MODELS[] = {"cut", "sustain", "thrust", "fade"};
    (void)state;
    skip_without("lua5.4");
    write_file("game.p8", "pico-8 cartridge\n__lua__\n"
                          "p={x=8,y=100,jump=false,jump_height=0,grounded=true}\n"
                          "function _update()\n"
                          " if btnp(4) and p.grounded then p.jump=true end\n"
                          " if p.jump and p.jump_height<30 then\n"
                          "  p.y-=5\n"
                          "  p.jump_height+=5\n"
                          " else\n"
                          "  p.jump=false\n"
                          "  p.jump_height=0\n"
                          " end\n"
                          " if not p.grounded and not p.jump then p.y+=2 end\n"
                          "end\n");
    for (int i = 0; i < COUNT_OF(MODELS); i++) {
        const Run lines = run(
            "jumptune solve game.p8 --model %s --min-height 12 --format diff >lines", MODELS[i]);
        assert_int_equal(lines.status, 1);
        assert_contains(read_file("lines"), "in place of the rise at game.p8:7");
        const char *heights = output_of(
            "{ tail -n +4 lines; echo 'for _, hold in ipairs{1, 99} do local jump, top = "
            "jump_start(), 0 "
            "for frame = 1, 40 do jump_step(jump, frame <= hold) top = math.max(top, -jump.y) end "
            "print(string.format(\"%%.4f\", top)) end'; } | lua5.4 -");
        assert_string_equal(heights, "12.0000\n30.0000\n");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(lines_that_cannot_be_placed_are_printed_with_where_they_go),
        scratch_test(lines_do_not_take_a_press_for_a_hold),
        scratch_test(lines_do_not_take_a_copy_of_the_speed_for_the_speed),
        scratch_test(the_launch_is_not_given_as_the_place_of_the_move),
        scratch_test(a_jump_that_is_charged_is_refused),
        scratch_test(a_patch_whose_height_depends_on_the_frame_rate_has_a_doubt),
        scratch_test(a_rise_that_gravity_does_not_slow_gets_a_whole_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
