// A game's other jumps on the screen, and picking numbers in a disassembly.
#include "support/tty.h"

static void six_jumps_are_listed_and_each_can_be_tuned(void **state) {
    static const char *const LISTED[] = {"> HOP",   "a air",  "b toadstool", "c WALL_KICK",
                                         "d STOMP", "e hurt", "228.2"};
    (void)state;
    copy_game("jumps/six");
    Tty *tty = tty_jumptune("game");
    const char *picture = tty_await(tty, "J next jump");
    for (int i = 0; i < COUNT_OF(LISTED); i++)
        assert_contains(picture, LISTED[i]);
    assert_contains(tty_press(tty, "JJ", "> toadstool"), "] 750 px/s");
    tty_press(tty, ENTER "800" ENTER "J", "tuning would be lost");
    tty_press(tty, "w", "Write these changes?");
    tty_press(tty, "y", "Read again, toadstool is");
    assert_string_equal(changed_lines(), "meadow.tscn\nlift = 800.0\n");
}

static void a_key_in_the_preview_leaves_the_others(void **state) {
    (void)state;
    copy_game("jumps/spring-in-another-file");
    Tty *tty = tty_jumptune("game");
    assert_contains(tty_press(tty, DOWN ENTER "2400" ENTER "w", "o leave other jumps"),
                    "(to keep toadstool)");
    assert_lacks(tty_press(tty, "o", "o keep other jumps"), "to keep toadstool");
    tty_press(tty, "y", "Wrote 1 constant");
}

static void a_game_with_one_jump_shows_no_list(void **state) {
    (void)state;
    copy_game("writes/three-levels");
    Tty *tty = tty_jumptune("game");
    assert_lacks(tty_press(tty, "J", "There is no other jump"), "J next jump");
}

static void a_disassembly_is_picked_from_its_likely_lines(void **state) {
    (void)state;
    output_of("mkdir rom");
    write_file("rom/Hero.asm",
               "Hero_Jump:\n\tcmpi.w #$600,d1\n\tmove.b #9,width(a0)\n\tmove.w #$680,d2\n"
               "Hero_Roll:\n\tmove.w #$800,d0\n");
    write_file("rom/Objects.asm",
               "Waterfall:\n\taddq.b #2,routine(a0)\nObjectFall:\n\taddi.w #$38,obVelY(a0)\n"
               "Spring_Power:\tdc.w -$1000\n");
    Tty *tty = tty_jumptune("rom");
    tty_await(tty, "Likely lines for the force");
    assert_contains(tty_press(tty, ENTER ENTER, "Likely lines for the gravity"), "6.5 ($680)");
    tty_press(tty, ENTER ENTER, "from rom/Objects.asm:4");
    tty_press(tty, "n" ENTER ENTER, "16 ($1000)");
    tty_press(tty, "q", "The numbers that you picked are not saved");
    tty_press(tty, "srom.jump" ENTER, "Saved rom.jump");
    const char *csv = output_of("jumptune jumps rom.jump --format csv");
    assert_contains(csv, "ground,ground,99.84375,");
    assert_contains(csv, "spring,other,593.15625,"); // 74 * 16 - 0.21875 * 74 * 73 / 2
}

static void a_lost_connection_keeps_the_subject(void **state) {
    (void)state;
    write_file("hero.jump", "force = 6\ngravity = 2\njump = spring=10\n");
    Tty *tty = tty_jumptune("hero.jump --jump spring");
    tty_press(tty, ENTER "12" ENTER, "] 12 px/frame");
    tty_hang_up(tty);
    tty_await_exit(tty);
    const char *csv = output_of("jumptune jumps --resume --format csv");
    assert_contains(csv, "ground,ground,12,"); // 6 + 4 + 2
    assert_contains(csv, "spring,other,42,");  // 12 + 10 + ... + 2
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tty_test(six_jumps_are_listed_and_each_can_be_tuned),
        tty_test(a_key_in_the_preview_leaves_the_others),
        tty_test(a_game_with_one_jump_shows_no_list),
        tty_test(a_disassembly_is_picked_from_its_likely_lines),
        tty_test(a_lost_connection_keeps_the_subject),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
