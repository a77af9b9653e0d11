// A check passes only if no doubt could overturn it.
#include "support/shell.h"

// Prints a jump from rest at the rate, with times that count `rows_a_second`.
static void write_log(double speed, double gravity, double rate, double rows_a_second) {
    Text log = {0};
    double height = 0;
    for (int row = 0; row < 200; row++) {
        text_printf(&log, "t=%.4f y=%.6f\n", row / rows_a_second, height);
        speed -= row >= 3 ? gravity / rate : 0;
        height = row >= 3 ? fmax(0, height + speed / rate) : 0;
    }
    write_file("run.log", log.bytes);
    text_free(&log);
}

// Marsh reaches 3.26 and Moor 4.18.
static void another_scene_overturns_only_what_fails_there(void **state) {
    (void)state;
    copy_game("games/unity-scenes-disagree");
    const Run unsure = run("jumptune check game --expect 'height <= 3.5'");
    assert_int_equal(unsure.status, 1);
    assert_contains(unsure.out, "UNSURE height <= 3.5");
    assert_contains(unsure.err, "Moor.unity, which reaches 4.177");
    assert_contains(run("jumptune check game --expect 'height <= 3.5' --format json").out,
                    "\"holds\": true, \"in_doubt\": true");
    assert_contains(output_of("jumptune check game --expect 'height >= 3'"), "ok  ");
    assert_int_equal(run("jumptune check game --expect 'apex <= 30'").status, 1);
    output_of("jumptune check game --expect 'height <= 3.5' --despite-doubts");
    assert_int_equal(run("jumptune check game --expect 'height <= 3' --despite-doubts").status, 1);
}

static void settings_that_only_come_near_the_game_vouch_for_no_other_jump(void **state) {
    (void)state;
    copy_game("games/motion-speed-clamp");
    output_of("jumptune check game --expect 'height = 71'");
    output_of("jumptune check game --expect 'airtime >= 1'");
    const Run changed = run("jumptune check game --force 25 --expect 'height >= 1'");
    assert_int_equal(changed.status, 1);
    assert_contains(changed.err, "only come near");
}

static void a_log_of_one_scene_leaves_the_doubt_about_another(void **state) {
    (void)state;
    copy_game("games/unity-scenes-disagree");
    write_log(11.5, 2 * 9.81, 50, 50);
    assert_contains(output_of("jumptune check game --log run.log"),
                    "doubt: game/Assets/Moor.unity");
    assert_int_equal(run("jumptune check game --log run.log --expect 'height <= 3.5'").status, 1);
    assert_refused(run("jumptune solve game --log run.log --height 3 --write"), 1, "Moor.unity");
}

static void a_log_at_another_rate_does_not_pass(void **state) {
    (void)state;
    copy_game("games/scene-override");
    const char *scan = output_of("jumptune scan game --format json");
    const double force = json_number(scan, "force"), gravity = json_number(scan, "gravity");
    write_log(force, gravity, 50, 50);
    output_of("jumptune check game --log run.log");
    write_log(force, gravity, 50, 25);
    const Run slow = run("jumptune check game --log run.log");
    assert_int_equal(slow.status, 1);
    assert_contains(slow.err, "25 rows a second, and rate is 50");
    output_of("jumptune check game --log run.log --despite-doubts");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(another_scene_overturns_only_what_fails_there),
        scratch_test(settings_that_only_come_near_the_game_vouch_for_no_other_jump),
        scratch_test(a_log_of_one_scene_leaves_the_doubt_about_another),
        scratch_test(a_log_at_another_rate_does_not_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
