// The commands for a level: reach, sweep with a ledge, and solve --like.
#include "settings/preset.h"
#include "support/shell.h"

// Its heights are 4, 7.5, 10.5, 13, 15, 16.5, 17.5, 18, 18, and back down to 0 on frame 17; then
// -4.5, -9.5, -15, -21, -27.5, -34.5.
#define SMALL "--force 4 --gravity 0.5 --run 2"

static void reach_lists_each_ledge_from_four_tiles_below(void **state) {
    (void)state;
    assert_string_equal(output_of("jumptune reach " SMALL " --tile 8 --format csv"),
                        "ledge,gap,air_gap,standing_gap\n-32,44,,\n-24,42,,\n-16,40,,\n-8,36,,\n0,"
                        "34,,\n8,28,,\n16,22,,\n");
    const char *json =
        output_of("jumptune reach " SMALL " --tile 9 --air-jumps 1 --accel 1 --format json");
    // From rest the first frame runs 1 and not 2. Two jumps reach 36 on frames 16 to 18.
    assert_contains(json, "{\"ledge\": 18, \"gap\": 18, \"air_gap\": ");
    assert_contains(json, "\"standing_gap\": 17}");
    assert_contains(json,
                    "{\"ledge\": 36, \"gap\": null, \"air_gap\": 36, \"standing_gap\": null}\n]");
}

static void reach_says_what_it_lacks(void **state) {
    (void)state;
    assert_refused(run("jumptune reach"), 2, "reach needs the run speed");
    assert_contains(run("jumptune reach " SMALL).err, "tile is not set; assuming 5 px");
    assert_refused(run("jumptune reach " SMALL " --tile 0.0001"), 1, "too many ledges");
    assert_refused(run("jumptune reach --force 900 --gravity 0.01 --run 1 --air-jumps 9"), 1,
                   "too long");
    assert_refused(run("jumptune calc --format svg"), 2, "only plot, reach and levels have svg");
}

static void calc_and_sweep_give_the_gap_that_reach_does(void **state) {
    (void)state;
    // In move-first the first frame of a fall does not move, so it adds a frame's run.
    assert_near(
        json_number(output_of("jumptune calc " SMALL " --ledge 8 --coyote 1 --format json"), "gap"),
        30, 0);
    assert_contains(output_of("jumptune reach " SMALL " --tile 8 --coyote 1 --format csv"),
                    "\n8,30,,\n");
    assert_string_equal(
        output_of("jumptune sweep ledge=8,19 " SMALL " --coyote 1 --format csv"),
        "ledge,height,apex_frame,air_frames,clears,gap\n8,18,8,17,true,30\n19,18,8,17,false,\n");
    assert_contains(output_of("jumptune sweep force=4 --gravity 0.5 --ledge 18 --format json"),
                    "\"air_frames\": 17, \"clears\": true, \"gap\": null}");
    assert_lacks(output_of("jumptune sweep force=4 --format csv"), "clears");
}

static void the_svg_is_well_formed_and_has_a_bar_for_each_ledge(void **state) {
    (void)state;
    skip_without("python3");
    output_of("jumptune reach " SMALL " --tile 8 --format svg >reach.svg");
    // A gap of 44 holds five empty tiles, so six blocks can be landed on.
    assert_string_equal(
        output_of("python3 -c \"import xml.etree.ElementTree as x; "
                  "print([round(float(r.get('width')) / float(r.get('height'))) for r in "
                  "x.parse('reach.svg').getroot() if r.get('fill') == '#5b9bd5'][1:])\""),
        "[6, 6, 6, 5, 5, 4, 3]\n");
}

static void a_jump_like_celeste_keeps_its_timing_at_any_height(void **state) {
    (void)state;
    const char *json = output_of(
        "jumptune solve --like celeste --tile 16 --height 3.5tiles --run 3 --format json");
    assert_near(json_number(json, "height"), 56, 1e-9);
    assert_near(json_number(json, "apex_frame"), 20, 0);
    assert_near(json_number(json, "air_frames"), 39, 0);
    assert_near(json_number(json, "run"), 3, 0);
    assert_near(json_number(json, "tile"), 16, 0);
    assert_contains(json, "\"units\": \"frame\"");
}

static void every_preset_keeps_its_time_in_seconds_in_any_engine(void **state) {
    static const char *const GAMES[] = {"", "--rate 144 --units second",
                                        "--engine unity2d --mass 2", "--subpixels 256 --rate 50"};
    (void)state;
    for (int i = 0; preset_at(i); i++) {
        const Study preset = study_from(phrase("--preset %s", preset_name_at(i)).text);
        for (int game = 0; game < COUNT_OF(GAMES); game++) {
            const char *json = output_of("jumptune solve --like %s --height 40 %s --format json",
                                         preset_name_at(i), GAMES[game]);
            const double frames = json_number(json, "rate") / preset.jump.rate;
            // On a grid, a small gravity has few values to choose from.
            const double slack = game == 3 ? 0.03 * preset.outcome.air_frames * frames : 0;
            assert_near(json_number(json, "height"), 40, game == 3 ? 0.5 : 1e-6);
            assert_near(json_number(json, "apex_frame"), preset.outcome.apex_frame * frames,
                        0.5 + slack);
            assert_near(json_number(json, "air_frames"), preset.outcome.air_frames * frames,
                        1 + slack);
        }
    }
}

static void in_a_game_only_its_own_constants_move(void **state) {
    (void)state;
    write_file(
        "main.lua",
        "HOP, SINK, WALK = 4, 0.5, 2\nfunction love.update()\n"
        "  if love.keyboard.isDown(\"space\") and grounded then dy, grounded = -HOP, false end\n"
        "  y = y + dy\n  dy = dy + SINK\nend\ny, dy, grounded = 0, 0, true\n");
    const char *out = output_of("jumptune solve main.lua --like celeste --height 56 --write");
    assert_contains(out, "celeste would also have model sustain");
    assert_contains(read_file("main.lua"), ", 2\nfunction");
    out = output_of("jumptune scan main.lua --format json");
    assert_near(json_number(out, "height"), 56, 1e-6);
    assert_near(json_number(out, "apex_frame"), 20, 0);
    assert_contains(out, "\"model\": \"impulse\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(reach_lists_each_ledge_from_four_tiles_below),
        scratch_test(reach_says_what_it_lacks),
        scratch_test(calc_and_sweep_give_the_gap_that_reach_does),
        scratch_test(the_svg_is_well_formed_and_has_a_bar_for_each_ledge),
        scratch_test(a_jump_like_celeste_keeps_its_timing_at_any_height),
        scratch_test(every_preset_keeps_its_time_in_seconds_in_any_engine),
        scratch_test(in_a_game_only_its_own_constants_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
