// The Level view on a terminal: playing with and without key releases, and leaving the keyboard as
// it was.
#include "support/tty.h"

#include <signal.h>
#include <string.h>

#define QUERY "\033[?u"
#define ANSWER "\033[?0u"
#define PUSH "\033[>14u"
#define POP "\033[<u"

// 4 + 3.5 + ... + 0.5 is 18, or 2.25 tiles. A tap is cut to nothing after its first 4.
#define SMALL "--view 6 --force 4 --gravity 0.5 --model cut --run 1 --tile 8"

static void await_bytes(Tty *tty, const char *bytes, int count) {
    while (count_of(text_string(&tty->raw), bytes) < count)
        if (!tty_read(tty, 10000))
            FAIL_TEST("it never sent %s:\n%s", bytes + 1, tty_picture(tty));
}

static Tty *play_with_releases(Tty *tty) {
    tty_press(tty, " ", "You are @");
    await_bytes(tty, QUERY, 1);
    tty_press(tty, ANSWER, "hold Space to jump");
    await_bytes(tty, PUSH, 1);
    return tty;
}

static void assert_keyboard_restored(Tty *tty) {
    assert_int_equal(count_of(tty->raw.bytes, POP), count_of(tty->raw.bytes, PUSH));
    // Each of the terminal's two screens has its own keyboard mode.
    const char *last = tty->raw.bytes;
    for (const char *next; (next = strstr(last + 1, POP));)
        last = next;
    assert_contains(last, "\033[?1049l");
}

static void the_shading_follows_the_sliders(void **state) {
    (void)state;
    Tty *tty = tty_jumptune(SMALL);
    // Frame 11 is the last at 16 or more, and frame 17 at 0.
    assert_contains(tty_picture(tty), "+2     [  ][  ]   ");
    assert_contains(tty_picture(tty), " 0 ####[  ][  ][  ]   ");
    assert_lacks(tty_picture(tty), "+3");
    // 5 + 4.5 + ... + 0.5 is 27.5.
    tty_press(tty, ENTER "5" ENTER, "+3     [  ][  ]   ");
}

static void without_key_releases_there_is_a_full_jump_a_tap_and_the_mouse(void **state) {
    (void)state;
    Tty *tty = tty_jumptune(SMALL);
    tty_press(tty, " ", "Down stop");
    tty_press(tty, " ", "2.25 tiles high, 17 frames in the air");
    tty_press(tty, "t", "0.5 tiles high");
    tty_mouse(tty, 0, (VTermPos){12, 30}, true);
    tty_await(tty, "2.25 tiles high");
    tty_press(tty, RIGHT, "Fell");
    assert_lacks(tty->raw.bytes, PUSH);
    while (tty_read(tty, 300))
        continue;
    assert_false(tty_read(tty, 500));
    tty_press(tty, ESC, "Blocks you can land on");
}

static void with_key_releases_the_jump_lasts_while_the_key_is_down(void **state) {
    (void)state;
    Tty *tty = play_with_releases(tty_jumptune(SMALL " --air-jumps 1"));
    // A repeat is no second press.
    tty_press(tty, "\033[32u\033[32;1:2u", "2.25 tiles high");
    tty_press(tty, "\033[32;1:3u\033[32u\033[32;1:3u", "0.5 tiles high");
    tty_press(tty, "\033[27u", "Blocks you can land on");
    await_bytes(tty, POP, 1);
    assert_contains(tty_press(tty, "\033[27;1:3u\033[1;1:3Cm", "model"), "] 4 px/frame");
}

// Shift and 1, with the shifted key after the colon.
static void a_shifted_key_is_read_as_the_terminal_names_it(void **state) {
    (void)state;
    Tty *tty = play_with_releases(tty_jumptune(SMALL " --apex-scale 0.3"));
    tty_press(tty, "\033[49:33;2u", "apex-scale has no effect");
}

static void a_swaps_with_the_pinned_tuning_in_the_same_room(void **state) {
    (void)state;
    Tty *tty = tty_jumptune(SMALL);
    tty_press(tty, "a", "Nothing is pinned");
    tty_press(tty, "p" ENTER ENTER "3" ENTER " ", "You are @");
    // 3 + 2.5 + ... + 0.5 is 10.5.
    tty_press(tty, " ", "1.31 tiles high");
    tty_press(tty, "a", "Now on the sliders: pin 1");
    assert_contains(tty_press(tty, " ", "2.25 tiles high"), "+1");
    tty_press(tty, "a", "] 3 px/frame");
}

static void the_keyboard_is_restored_on_quit_and_on_signals(void **state) {
    static const struct {
        const char *keys;
        int signal_number, status;
    } WAYS[] = {{"\033[113u", 0, 0},
                {"\033[99;5u", 0, 128 + SIGINT},
                {"", SIGTERM, 128 + SIGTERM},
                {"", SIGHUP, 128 + SIGHUP}};
    (void)state;
    for (int i = 0; i < COUNT_OF(WAYS); i++) {
        Tty *tty = play_with_releases(tty_jumptune(SMALL));
        tty_send(tty, WAYS[i].keys);
        kill(tty->child, WAYS[i].signal_number);
        assert_int_equal(tty_await_exit(tty), WAYS[i].status);
        assert_keyboard_restored(tty);
        assert_terminal_restored(tty);
    }
}

static void the_keyboard_is_restored_while_suspended(void **state) {
    (void)state;
    Tty *tty = tty_start((TtyOptions){0}, "PS1='ready> ' exec bash --norc -i");
    tty_await(tty, "ready>");
    tty_press(tty, "jumptune " SMALL ENTER, "Blocks you can land on");
    tty_press(play_with_releases(tty), "\033[122;5u", "Stopped");
    assert_keyboard_restored(tty);
    tty_press(tty, "fg" ENTER, "You are @");
    await_bytes(tty, PUSH, 2);
    tty_press(tty, "\033[32u", "2.25 tiles high");
}

static void with_a_game_open_a_preset_gives_its_timing_and_nothing_else(void **state) {
    (void)state;
    write_file("hero.h", "#define JUMP 400.0\n#define GRAVITY 1000.0\n");
    Tty *tty = tty_jumptune(
        "--units second --rate 30 --run 90 --link force=hero.h:JUMP --link gravity=hero.h:GRAVITY");
    // Sonic peaks after half a second. 400 and 1000 at 30 Hz rise for 12 frames, to 86.67.
    const char *picture = tty_press(tty, "P" ENTER, "Like sonic");
    assert_contains(picture, "] frame 15");
    assert_contains(picture, "] 86.67 px");
    assert_contains(picture, "rate 30, run 90");
    assert_contains(picture, " px/s ");
}

static void play_goes_on_while_the_terminal_takes_no_pictures(void **state) {
    (void)state;
    Tty *tty = tty_jumptune(SMALL);
    tty_press(tty, " ", "You are @");
    // Ctrl-S stops the terminal's output. Had play waited for it, the tap would come in mid-air.
    tty_send(tty, "\023 ");
    assert_false(tty_read(tty, 1500));
    tty_send(tty, "t");
    assert_false(tty_read(tty, 500));
    const size_t before = tty->raw.length;
    tty_press(tty, "\021", "0.5 tiles high");
    assert_lacks(tty->raw.bytes + before, "2.25");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tty_test(the_shading_follows_the_sliders),
        tty_test(without_key_releases_there_is_a_full_jump_a_tap_and_the_mouse),
        tty_test(with_key_releases_the_jump_lasts_while_the_key_is_down),
        tty_test(a_shifted_key_is_read_as_the_terminal_names_it),
        tty_test(a_swaps_with_the_pinned_tuning_in_the_same_room),
        tty_test(the_keyboard_is_restored_on_quit_and_on_signals),
        tty_test(the_keyboard_is_restored_while_suspended),
        tty_test(with_a_game_open_a_preset_gives_its_timing_and_nothing_else),
        tty_test(play_goes_on_while_the_terminal_takes_no_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
