// Writing and undoing on the screen, and games whose files come and go.
#include "support/tty.h"

// At 400 px/s and 1000 px/s^2 the jump reaches 83.33333 px.
static Tty *open_levels(void) {
    copy_game("writes/three-levels");
    Tty *tty = tty_jumptune("game");
    tty_press(tty, ENTER "500" ENTER, "] 500 px/s");
    return tty;
}

static void a_copy_is_left_out_and_the_write_is_taken_back(void **state) {
    (void)state;
    Tty *tty = open_levels();
    assert_contains(tty_press(tty, "w", "x leave out a copy"), "level3.tscn:8 (force, copy 2)");
    tty_press(tty, "x2" ENTER, "copy 2) is left as it is");
    tty_press(tty, "y", "Wrote 2 constants");
    assert_lacks(changed_lines(), "level3");
    assert_contains(tty_press(tty, RIGHT "r", "as the files were last read"), "] 500 px/s");
    assert_contains(tty_press(tty, "W", "Take back this write?"), "level2.tscn:8  400.0 to 500.0");
    assert_contains(tty_press(tty, ENTER, "was taken back"), "] 400 px/s");
    assert_game_is_unchanged();
    tty_press(tty, "u", "] 500 px/s");
}

static void the_tuning_outlasts_a_game_that_cannot_be_read_for_a_moment(void **state) {
    static const char *const BREAKS[] = {"sed -i '/-jump_speed/s/velocity.*/pass/' game/player.gd",
                                         "rm game/player.gd"};
    (void)state;
    Tty *tty = open_levels();
    for (int i = 0; i < COUNT_OF(BREAKS); i++) {
        output_of("%s", BREAKS[i]);
        assert_contains(tty_await(tty, "cannot be read just now"), "] 500 px/s");
        assert_contains(tty_press(tty, "w", "Your tuning is still here"), "1000 px/s^2");
        assert_contains(tty_press(tty, ESC, "] 500 px/s"), "cannot be read just now");
        output_of("cp original/player.gd game");
        assert_contains(tty_await(tty, "was read again"), "] 500 px/s");
    }
}

static void a_new_file_is_noticed(void **state) {
    (void)state;
    Tty *tty = open_levels();
    output_of("mkdir game/more && sed s/400/450/ game/level1.tscn >game/more/level4.tscn");
    tty_await(tty, "level4.tscn has changed");
    assert_contains(tty_press(tty, "!", "Doubt:"), "gives force 450");
}

static void a_changed_model_is_asked_about_on_quitting(void **state) {
    (void)state;
    copy_game("writes/three-levels");
    Tty *tty = tty_jumptune("game");
    tty_select(tty, "model");
    tty_send(tty, ENTER "cut" ENTER);
    assert_contains(tty_press(tty, "q", "Quit without saving?"), "no number for model cut");
}

static Tty *open_game_with_rect(void) {
    write_file("game.py",
               "import pygame\n"
               "class Player:\n"
               "    def __init__(self):\n"
               "        self.rect = pygame.Rect(0, 400, 16, 16)\n"
               "        self.vel_y = 0\n"
               "        self.on_ground = True\n"
               "    def update(self):\n"
               "        if pygame.key.get_pressed()[pygame.K_SPACE] and self.on_ground:\n"
               "            self.vel_y = -22\n"
               "            self.on_ground = False\n"
               "        self.vel_y += 1\n"
               "        self.rect.y += self.vel_y\n");
    Tty *tty = tty_jumptune("game.py");
    // 21 + 20 + ... + 1
    assert_contains(tty_picture(tty), "] 231 px");
    return tty;
}

static void a_lock_that_whole_numbers_miss_says_so(void **state) {
    (void)state;
    Tty *tty = open_game_with_rect();
    tty_press(tty, "=", "locked");
    // 26 + 25 + ... + 1 is 351, and a gravity of 2 would give 169.
    const char *picture = tty_press(tty, ENTER "27" ENTER, "231 px cannot be kept");
    assert_contains(picture, "missed");
    assert_contains(picture, "] 351 px");
    assert_lacks(picture, "locked");
}

static void another_model_keeps_the_height_of_a_game_with_whole_numbers(void **state) {
    (void)state;
    Tty *tty = open_game_with_rect();
    tty_select(tty, "model");
    assert_contains(tty_press(tty, ENTER "thrust" ENTER, "px/frame^2  "), "] 231 px");
    assert_contains(tty_press(tty, ENTER "impulse" ENTER, "] 22 px/frame"), "] 231 px");
}

static void names_in_other_scripts_show_as_they_are_in_a_utf8_terminal(void **state) {
    (void)state;
    write_file("a.py", "V = 6.5 # \xD1\x81\xD0\xB8\xD0\xBB\xD0\xB0 \xE8\xB7\xB3 end \xFF\n");
    Tty *tty = tty_start((TtyOptions){0}, "LC_ALL=C.UTF-8 exec jumptune --link force=a.py:V");
    tty_await(tty, "> Force");
    assert_contains(tty_press(tty, RIGHT "w", "Write these"),
                    "+ V = 6.6 # \xD1\x81\xD0\xB8\xD0\xBB\xD0\xB0 \xE8\xB7\xB3 end \\xFF");
    tty = tty_start((TtyOptions){0}, "LC_ALL=C exec jumptune --link force=a.py:V");
    tty_await(tty, "> Force");
    assert_contains(tty_press(tty, RIGHT "w", "Write these"), "# \\xD1\\x81");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tty_test(a_copy_is_left_out_and_the_write_is_taken_back),
        tty_test(the_tuning_outlasts_a_game_that_cannot_be_read_for_a_moment),
        tty_test(a_new_file_is_noticed),
        tty_test(a_changed_model_is_asked_about_on_quitting),
        tty_test(a_lock_that_whole_numbers_miss_says_so),
        tty_test(another_model_keeps_the_height_of_a_game_with_whole_numbers),
        tty_test(names_in_other_scripts_show_as_they_are_in_a_utf8_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
