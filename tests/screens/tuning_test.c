// Keys in, picture out: the views, through a real pty.
#include "base/memory.h"
#include "support/tty.h"

#include <stdlib.h>
#include <string.h>

static void it_opens_at_sonic_and_the_order_slider_changes_the_height(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    const char *picture = tty_picture(tty);
    assert_contains(picture, "> Force");
    assert_contains(picture, "99.84375 px");
    assert_contains(picture, "frame 30");
    assert_contains(picture, "ceil(6.5 / 0.21875) = ceil(29.714) = 30");
    assert_contains(picture, "xxxx====");
    assert_contains(picture, "Sonic's jump. Open yours: jumptune FOLDER");
    tty_select(tty, "Order");
    tty_press(tty, RIGHT, "96.5625 px");
    assert_contains(tty_press(tty, "l", "93.34375 px"), "frame 29");
    tty_send(tty, "q");
    assert_int_equal(tty_await_exit(tty), 0);
    assert_contains(tty_picture(tty),
                    "jumptune --force 6.5 --gravity 0.21875 --order gravity-first\n");
    assert_terminal_restored(tty);
}

static void steps_undo_redo_and_reset(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    tty_press(tty, RIGHT, "] 6.6 px");
    tty_press(tty, "\033[1;2C", "] 7.6 px");
    tty_press(tty, ",", "] 7.59 px");
    tty_press(tty, "uu", "] 6.6 px");
    tty_press(tty, "U", "] 7.6 px");
    tty_press(tty, "r", "] 6.5 px");
    tty_select(tty, "Gravity");
    tty_press(tty, RIGHT, "] 0.22 px");
    assert_contains(tty_press(tty, LEFT, "] 0.21875 px"), "99.84375 px");
}

static void the_axes_hold_still_while_the_arc_changes(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    VTermPos label = tty_find(tty, "100|");
    VTermPos apex = tty_find(tty, "apex 9");
    tty_press(tty, "H", "] 5.5 px");
    assert_int_equal(tty_find(tty, "100|").row, label.row);
    assert_true(tty_find(tty, "apex 7").row > apex.row);
}

static void a_bad_value_stays_open_and_loses_nothing(void **state) {
    static const char *const CASES[][2] = {{"0", "must be above 0"},
                                           {"nan", "not a number"},
                                           {"1/0", "divides by zero"},
                                           {"1e-9", "1,000,000"}};
    (void)state;
    Tty *tty = tty_jumptune("");
    tty_select(tty, "Gravity");
    tty_send(tty, ENTER);
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *picture = tty_press(tty, phrase("\025%s\r", CASES[i][0]).text, CASES[i][1]);
        assert_contains(picture, phrase("New gravity: %s\n", CASES[i][0]).text);
        assert_contains(picture, "99.84375 px");
    }
    tty_press(tty, ESC, "q quit");
    // 6.5 and 0.5 climb 0.5 * 13 * 14 / 2.
    tty_press(tty, ENTER "1/2" ENTER, "45.5 px");
}

static void ghosts_come_and_go(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("--force 4 --gravity 1");
    tty_press(tty, "t", "textbook 8  ");
    tty_press(tty, "tplow" ENTER "L", "low 10");
    assert_lacks(tty_press(tty, "ap", "Pin removed"), "low 1");
}

static void the_mouse_moves_sliders_and_picks_views(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    VTermPos bar = tty_find(tty, "[=====");
    tty_mouse(tty, 64, bar, true);
    tty_await(tty, "] 6.6 px");
    tty_mouse(tty, 0, (VTermPos){bar.row, bar.col + 3}, true);
    tty_mouse(tty, 32, (VTermPos){bar.row, bar.col + 40}, true);
    tty_mouse(tty, 0, (VTermPos){bar.row, bar.col + 40}, false);
    tty_await(tty, "o] 10 px");
    tty_press(tty, "u", "] 6.6 px");
    tty_mouse(tty, 0, tty_find(tty, "gravity-first"), true);
    tty_await(tty, "(gravity-first)");
    tty_mouse(tty, 0, tty_find(tty, "Frames"), true);
    tty_await(tty, "[4 Frames]");
    assert_lacks(tty_jumptune("--no-mouse")->raw.bytes, "?1000h");
}

static void help_lists_the_keys(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    assert_contains(tty_press(tty, "?", "Keys"), "Up Down k j");
    tty_press(tty, "n", "Mouse:");
    tty_press(tty, ESC, "> Force");
    assert_contains(tty_press(tty, ESC ESC "l", "] 6.6 px"), "q quit");
}

static void the_lesson_has_its_own_example_on_the_sliders(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    assert_lacks(tty_press(tty, RIGHT "2", "Can he reach the ledge?"), "51");
    tty_press(tty, "g5" ENTER, "as floor or round would");
    tty_press(tty, "51" ENTER, "Right: h = 51");
    tty_press(tty, "nnnnnn", "only 1 is left");
    tty_press(tty, "l", "only 2 is left");
    tty_press(tty, "le", "the last whole g");
    assert_contains(tty_press(tty, "r3", "4 of 13"), "[3 Derive]");
    tty_press(tty, "nnn", "6*5/2 = 15");
    tty_select(tty, "Order");
    tty_press(tty, RIGHT RIGHT, "t*(t+1)/2 = 5*6/2 = 15");
    tty_press(tty, "z", "Drawn to scale");
    assert_contains(tty_press(tty, "z1", "] 6.6 px"), "(move-first)");
    tty_press(tty, "u", "] 6.5 px");
}

static void the_tap_has_a_slider_and_the_plot_can_have_the_whole_width(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    tty_select(tty, "Tap");
    assert_contains(tty_press(tty, ENTER "40" ENTER, "tap 40"), "] 99.84375 px");
    assert_contains(tty_picture(tty), "release-gravity");
    tty_send(tty, "f");
    assert_contains(tty_await_gone(tty, "speed stack"), "tap 40");
}

static void the_cursor_marks_one_frame_in_table_arc_and_stack(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("--view 4");
    const char *picture = tty_press(tty, "]]]]]]]]", "@   8    45.875");
    assert_contains(picture, "@8 x");
    assert_int_equal(count_of(picture, "@"), 3);
    tty_press(tty, "\033[F", "@  61");
}

static void compare_sweeps_the_selected_setting(void **state) {
    (void)state;
    Tty *tty = tty_jumptune(
        "--view 5 --units second --order gravity-first --force 20 --gravity 50 --model cut");
    assert_contains(tty_select(tty, "Order"), "4.167 px");
    assert_contains(tty_select(tty, "model"), "jetpack");
    assert_contains(tty_select(tty, "hold"), "Height against frames held");
    const char *picture = tty_select(tty, "rate");
    assert_contains(picture, "3.667 px");
    assert_contains(picture, "3.931 px");
    assert_contains(picture, "0.767 s");
}

static void further_settings_appear_only_when_they_apply(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    assert_lacks(tty_picture(tty), "fall-gravity");
    assert_lacks(tty_press(tty, "m", "fall-gravity"), "cut-speed");
    assert_contains(tty_picture(tty), "The button");
    assert_contains(tty_press(tty, RIGHT, "hold-time"), "99.84375 px");
    assert_lacks(tty_press(tty, RIGHT RIGHT, "cut-speed"), "hold-time");
    tty_press(tty, ESC, "m more");
    tty_press(tty, "P", "Presets");
    tty_select(tty, "mario");
    assert_contains(tty_press(tty, ENTER, "66 px"), "tap ");
    assert_contains(tty_picture(tty), "($400)");
    tty_press(tty, "!", "terminal speed");
}

static void height_and_apex_solve_and_the_lock_keeps_the_height(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    tty_select(tty, "Height");
    assert_contains(tty_press(tty, "\r195\r", "] 195 px"), "9.127232");
    tty_press(tty, RIGHT, "] 196 px");
    tty_select(tty, "Apex");
    assert_contains(tty_press(tty, "\r14\r", "frame 14"), "] 2 px/frame^2");
    tty_press(tty, "=", "locked");
    tty_select(tty, "Order");
    assert_contains(tty_press(tty, "ll", "(gravity-first)"), "] 196 px");
    tty_select(tty, "Gravity");
    assert_contains(tty_press(tty, "L", "] 2.5 px/frame^2"), "] 196 px");

    tty = tty_jumptune("--engine box2d --force 400 --gravity 980");
    tty_select(tty, "Height");
    assert_contains(tty_press(tty, "\r100\r", "out of reach"), "] 400 m/s");
}

static void space_plays_and_the_mouse_holds_the_button(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("--preset sonic --rate 0.01");
    tty_press(tty, " ", "@ frame 0");
    tty_press(tty, " ", "@ frame 9, as in the stack");
    // At this rate the release falls within frame 1: a tap, of 6.5 and then 4 falling by 0.21875.
    VTermPos plot = tty_find(tty, "apex 9");
    tty_mouse(tty, 0, plot, true);
    tty_mouse(tty, 0, plot, false);
    tty_await(tty, "Held 1 frame: reached 45.09375 px");

    tty = tty_jumptune("--preset sonic --rate 600");
    tty_mouse(tty, 0, plot, true);
    tty_await(tty, "Held all 61 frames: reached 99.84375 px");
}

static void it_lays_itself_out_for_any_size(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    tty_resize(tty, 160, 50);
    assert_contains(tty_await(tty, "[g] speed lost"), " 30 ggggggggggggggggggggggggggggg.  ");
    tty_resize(tty, 60, 20);
    assert_contains(tty_await(tty, "30 climbs make h"), "apex 99.84");
    tty_resize(tty, 30, 8);
    tty_await(tty, "needs 40x12");
    tty_resize(tty, 40, 12);
    tty_await(tty, "99.84375 px");
    assert_contains(tty_press(tty, RIGHT, "] 6.6 px"), "frames");
    tty_press(tty, "2", "part 1 of");
    tty_press(tty, "n", "part 2 of");
}

static void rounding_is_explained_in_frames_and_in_the_lesson(void **state) {
    (void)state;
    // Unrounded, 15 and 0.75 rise for 20 frames: 15*20 - 0.75*190 = 157.5.
    Tty *tty = tty_jumptune("--force 15 --gravity 0.75 --round-move up");
    assert_contains(tty_picture(tty), "Rounding adds 7.5 px: the triangle formula gives 157.5");
    assert_contains(tty_press(tty, "4", "rounding"), "Rounding adds 7.5 px");
    assert_contains(tty_press(tty, "3nnnnnnnnnnnn", "The jump in the Tune view"), "7.5 px");
}

static void a_tie_is_noted_only_where_a_height_hangs_on_it(void **state) {
    (void)state;
    assert_lacks(tty_picture(tty_jumptune("--force 5 --gravity 0.1")), " tie");
    assert_contains(tty_picture(tty_jumptune("--force 5 --gravity 0.1 --ledge 127.5")), " tie");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tty_test(it_opens_at_sonic_and_the_order_slider_changes_the_height),
        tty_test(steps_undo_redo_and_reset),
        tty_test(the_axes_hold_still_while_the_arc_changes),
        tty_test(a_bad_value_stays_open_and_loses_nothing),
        tty_test(ghosts_come_and_go),
        tty_test(the_mouse_moves_sliders_and_picks_views),
        tty_test(help_lists_the_keys),
        tty_test(the_lesson_has_its_own_example_on_the_sliders),
        tty_test(the_tap_has_a_slider_and_the_plot_can_have_the_whole_width),
        tty_test(the_cursor_marks_one_frame_in_table_arc_and_stack),
        tty_test(compare_sweeps_the_selected_setting),
        tty_test(further_settings_appear_only_when_they_apply),
        tty_test(height_and_apex_solve_and_the_lock_keeps_the_height),
        tty_test(space_plays_and_the_mouse_holds_the_button),
        tty_test(it_lays_itself_out_for_any_size),
        tty_test(rounding_is_explained_in_frames_and_in_the_lesson),
        tty_test(a_tie_is_noted_only_where_a_height_hangs_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
