// Tuning a game on the screen: tiles, the list of settings, pins, the models and its own level.
#include "support/tty.h"

// Its tiles are 16 px. 6 + 5.75 + ... + 0.25 is 75 px, or 4.69 tiles.
static Tty *open_game(void) {
    copy_game("playable/godot3-level");
    Tty *tty = tty_jumptune("game");
    tty_await(tty, "4.6875 tiles");
    return tty;
}

static void a_jump_is_set_in_tiles_and_written_in_under_30_keys(void **state) {
    static const char KEYS[] =
        "jjj" ENTER "4.5tiles" ENTER "j" ENTER "20" ENTER "j" ENTER "1tile" ENTER "w" ENTER;
    _Static_assert(sizeof KEYS - 1 < 30, "under 30 keys");
    (void)state;
    copy_game("playable/godot3-level");
    output_of("sed -i 's/^\\tvelocity = move/\\tif Input.is_action_just_released(\"jump\") and "
              "velocity.y < 0:\\n\\t\\tvelocity.y *= 0.5\\n&/' game/player.gd");
    tty_press(tty_jumptune("game"), KEYS, "Wrote 3 constants");
    const char *json = output_of("jumptune scan game --format json");
    assert_near(json_number(json, "height"), 72, 0.01);
    assert_near(json_number(json, "apex_frame"), 20, 0);
    assert_near(json_number(json, "min_height"), 16, 0.01);
}

static void a_value_in_tiles_asks_for_the_tile(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    tty_select(tty, "Height");
    tty_press(tty, ENTER "3tiles" ENTER, "tile");
    tty_press(tty, "20" ENTER, "] 60 px");
}

static void a_setting_is_found_by_typing_its_name(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("--max-fall 16");
    assert_contains(tty_press(tty, "m", "In use"), "max-fall");
    tty_press(tty, "coy", "> coyote");
    tty_press(tty, ESC, "> Force");
}

static void three_named_pins_survive_saving_and_opening(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("--force 4 --gravity 1");
    tty_press(tty, "plow" ENTER ENTER "5" ENTER "pa <mid> one" ENTER, "Pinned");
    tty_press(tty, ENTER "6" ENTER "phigh" ENTER "sa.jump" ENTER, "Saved a.jump");
    // 4 + 3 + 2 + 1, and so on.
    tty = tty_jumptune("a.jump");
    assert_contains(tty_press(tty, "a", "Now on the sliders: low"), "] 10 px");
    assert_contains(tty_press(tty, "a", "Now on the sliders: a <mid> one"), "] 15 px");
    assert_contains(tty_press(tty, "a", "Now on the sliders: high"), "] 21 px");
    assert_contains(tty_press(tty, "5", "[5 Compare]"), "a <mid> one");
    assert_contains(output_of("jumptune plot a.jump --format svg"), "a &#60;mid&#62; one");
}

static void compare_has_a_page_of_the_five_models(void **state) {
    (void)state;
    const char *picture = tty_press(tty_jumptune("--view 5"), "n", "jetpack");
    for (int i = 0; model_name_at(i); i++)
        assert_contains(picture, model_name_at(i));
}

static void the_games_level_follows_the_sliders(void **state) {
    (void)state;
    Tty *tty = open_game();
    tty_press(tty, "6", "level.tscn");
    tty_press(tty, ENTER "300" ENTER, "1 lost");
    tty_press(tty, "]", "0.72 tiles too high"); // (64 - 52.5) / 16
}

static void export_points_y_as_the_game_does(void **state) {
    (void)state;
    copy_game("playable/godot3-level");
    output_of("jumptune export game --lang c >default && jumptune export game --lang c --y up >up");
    output_of("jumptune export game --lang c --y down | cmp - default && ! cmp -s up default");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tty_test(a_jump_is_set_in_tiles_and_written_in_under_30_keys),
        tty_test(a_value_in_tiles_asks_for_the_tile),
        tty_test(a_setting_is_found_by_typing_its_name),
        tty_test(three_named_pins_survive_saving_and_opening),
        tty_test(compare_has_a_page_of_the_five_models),
        tty_test(the_games_level_follows_the_sliders),
        tty_test(export_points_y_as_the_game_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
