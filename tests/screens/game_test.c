// A game on the screen: where its numbers came from, correcting them, and following its files.
#include "support/tty.h"

#include <string.h>

static void write_game(const char *launch, const char *fall) {
    Text script = {0};
    text_printf(&script,
                "HOP, SINK, DRIFT = 4, 0.5, 0.25\n"
                "function love.update()\n"
                "  if love.keyboard.isDown(\"space\") and grounded then %s end\n"
                "  y = y + dy\n  %s\nend\n"
                "y, dy, grounded = 0, 0, true\n",
                launch, fall);
    output_of("mkdir -p game");
    write_file("game/main.lua", script.bytes);
    text_free(&script);
}

// 4 + 3.5 + ... + 0.5 is 18.
static Tty *open_game(void) {
    write_game("dy, grounded = -HOP, false", "dy = dy + SINK");
    Tty *tty = tty_jumptune("game");
    assert_contains(tty_picture(tty), "] 18 px");
    return tty;
}

static void any_number_on_a_line_can_be_made_a_setting(void **state) {
    (void)state;
    Tty *tty = open_game();
    const char *origins = tty_press(tty, "o", "Where the jump's numbers came from");
    assert_contains(origins, "from game/main.lua:1");
    assert_contains(origins, "HOP, SINK, DRIFT = 4, 0.5, 0.25");
    tty_select(tty, "gravity");
    assert_contains(tty_press(tty, ENTER, "Which number is the gravity"),
                    ">     1  HOP, SINK, DRIFT = 4, [0.5], 0.25");
    tty_press(tty, DOWN ENTER, "> gravity         0.25");
    // 4 + 3.75 + ... + 0.25
    tty_press(tty, "o", "] 34 px");
    tty_select(tty, "Gravity");
    tty_press(tty, ENTER "0.2" ENTER "w" ENTER, "Wrote 1 constant");
    assert_contains(read_file("game/main.lua"), "HOP, SINK, DRIFT = 4, 0.5, 0.2\n");
}

static void a_changed_file_is_read_again_and_the_tuning_is_kept(void **state) {
    (void)state;
    Tty *tty = open_game();
    tty_press(tty, ENTER "5" ENTER, "] 27.5 px");
    write_game("dy, grounded = -HOP, false", "dy = dy + DRIFT -- floatier");
    // 5 + 4.75 + ... + 0.25
    assert_contains(tty_await(tty, "main.lua has changed"), "] 52.5 px");
    tty_press(tty, "r", "] 34 px");
}

static void an_assumed_value_is_marked_until_it_is_given(void **state) {
    (void)state;
    write_game("dy, grounded = -HOP, false", "fall()");
    Tty *tty = tty_start((TtyOptions){0}, "exec jumptune game --preset sonic");
    assert_contains(tty_await(tty, "The game's jump was not found"), "assumed");
    const char *arc = tty_press(tty, "o", "?Gravity");
    assert_contains(arc, "gravity not found; assuming");
    assert_lacks(arc, "?Force");
    tty_press(tty, "o", "was not found");
    tty_select(tty, "gravity");
    assert_lacks(tty_press(tty, "t0.5" ENTER, "as you set it"), "Point force and gravity");
    assert_lacks(tty_press(tty, "o", "] 18 px"), "?Gravity");
}

static void a_write_with_a_doubt_needs_a_y(void **state) {
    (void)state;
    write_game("dy, grounded = -HOP, false",
               "dy = dy + SINK if love.heavy() then dy = dy + SINK end");
    Tty *tty = tty_start((TtyOptions){0}, "exec jumptune game");
    tty_await(tty, "Doubt: game/main.lua:5");
    tty_press(tty, "o" ENTER "5" ENTER "w", "despite the doubts?");
    tty_press(tty, ENTER ESC, "> Force");
    assert_contains(read_file("game/main.lua"), "= 4, 0.5");
    tty_press(tty, "wy", "Wrote");
    assert_contains(read_file("game/main.lua"), "= 5, 0.5");
}

// With twice the gravity it rises 4 + 3 + 2 + 1.
static void a_doubt_is_answered_in_the_origins(void **state) {
    (void)state;
    write_game("dy, grounded = -HOP, false", "dy = dy + SINK if heavy then dy = dy + SINK end");
    Tty *tty = tty_start((TtyOptions){0}, "exec jumptune game");
    tty_await(tty, "Press 1 for heavy=false, or 2 for =true.");
    tty_send(tty, "2");
    tty_await_gone(tty, "Doubt:");
    tty_press(tty, "o", "] 10 px");
    tty_press(tty, "q", "jumptune game --assume heavy=true");
}

// Each of the moves of 4, 3.5, 3 and 2.5 is cut to 2, which leaves 13 of the 18.
static void the_games_own_jump_is_drawn_where_the_sliders_miss_it(void **state) {
    (void)state;
    write_game("dy, grounded = -HOP, false", "dy = dy + SINK");
    output_of("sed -i 's/y = y + dy$/y = y + math.max(dy, -2)/' game/main.lua");
    const char *picture = tty_picture(tty_jumptune("game"));
    assert_contains(picture, "The sliders only come near the game's jump (x) of 13 px");
    assert_contains(picture, "x game 13");
}

// The key is typed before the program starts, so it is waiting when the reading begins.
static void the_screen_says_that_it_is_reading_and_takes_a_key(void **state) {
    (void)state;
    write_game("dy, grounded = -HOP, false", "dy = dy + SINK");
    Tty *tty = tty_jumptune("game");
    assert_true(strstr(tty->raw.bytes, "Reading game") < strstr(tty->raw.bytes, "Force"));
    assert_non_null(strstr(tty->raw.bytes, "Reading game"));
    tty = tty_start(
        (TtyOptions){0},
        "stty raw; echo ready; while [ ! -e go ]; do sleep 0.05; done; exec jumptune game");
    tty_await(tty, "ready");
    tty_send(tty, "q");
    write_file("go", "");
    assert_int_equal(tty_await_exit(tty), 0);
    assert_lacks(tty->raw.bytes, "Force");
}

static void a_written_value_has_few_digits(void **state) {
    (void)state;
    Tty *tty = open_game();
    // Over 9 frames the height is 9 f - 18. It is 21 at 13/3, and 0.01 % of it more is 0.00023 of
    // force.
    tty_select(tty, "Height");
    tty_press(tty, ENTER "21" ENTER "w", "Write these changes?");
    assert_contains(tty_picture(tty), "+ HOP, SINK, DRIFT = 4.3334, 0.5, 0.25");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tty_test(any_number_on_a_line_can_be_made_a_setting),
        tty_test(a_changed_file_is_read_again_and_the_tuning_is_kept),
        tty_test(an_assumed_value_is_marked_until_it_is_given),
        tty_test(a_write_with_a_doubt_needs_a_y),
        tty_test(a_written_value_has_few_digits),
        tty_test(a_doubt_is_answered_in_the_origins),
        tty_test(the_games_own_jump_is_drawn_where_the_sliders_miss_it),
        tty_test(the_screen_says_that_it_is_reading_and_takes_a_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
