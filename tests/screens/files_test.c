// Opening, saving, writing and resuming, on the screen.
#include "support/tty.h"

#include <signal.h>
#include <string.h>

#define JUMP_STATEMENTS                                                                            \
    "func _physics_process(delta):\n\tif not is_on_floor():\n"                                     \
    "\t\tvelocity += get_gravity() * delta\n"                                                      \
    "\tif Input.is_action_just_pressed(\"jump\") and is_on_floor():\n"                             \
    "\t\tvelocity.y = JUMP_VELOCITY\n\tmove_and_slide()\n"
#define TEMPLATE_WITH(force)                                                                       \
    "extends CharacterBody2D\n\nconst SPEED = 300.0\nconst JUMP_VELOCITY = " force                 \
    "\n" JUMP_STATEMENTS

static const char TEMPLATE[] = TEMPLATE_WITH("-400.0");

static Tty *open_template(void) {
    write_file("player.gd", TEMPLATE);
    Tty *tty = tty_jumptune("player.gd");
    tty_press(tty, RIGHT, "] 405 px/s");
    return tty;
}

static void open_adjust_write(void **state) {
    (void)state;
    write_file("player.gd", TEMPLATE);
    Tty *tty = tty_jumptune("player.gd");
    assert_contains(tty_picture(tty), "] 400 px/s");
    assert_lacks(tty_picture(tty), "assumed");
    const char *preview = tty_press(tty, RIGHT "w", "Write these changes?");
    assert_contains(preview, "- const JUMP_VELOCITY = -400.0\n + const JUMP_VELOCITY = -405.0");
    assert_string_equal(read_file("player.gd"), TEMPLATE);
    tty_press(tty, ENTER, "Wrote 1 constant");
    assert_contains(read_file("player.gd"), "SPEED = 300.0\nconst JUMP_VELOCITY = -405.0\n");

    tty_press(tty, "shero.jump" ENTER, "Saved hero.jump");
    tty_send(tty, "q");
    assert_int_equal(tty_await_exit(tty), 0);
    assert_contains(tty_press(tty_jumptune("hero.jump"), RIGHT "w", "Write these"), "-410.0");
}

static void a_constant_changed_meanwhile_is_asked_about(void **state) {
    (void)state;
    Tty *tty = open_template();
    tty_press(tty, "w", "Write these changes?");
    write_file("player.gd", "# edited\n" TEMPLATE_WITH("-500.0"));
    assert_contains(tty_press(tty, "y", "Overwrite it?"), "- const JUMP_VELOCITY = -500.0");
    assert_contains(tty_press(tty, ENTER ESC, "> Force"), "] 405 px/s");
    assert_contains(read_file("player.gd"), "-500.0");
    tty_press(tty, "wy", "Wrote 1 constant");
    assert_string_equal(read_file("player.gd"), "# edited\n" TEMPLATE_WITH("-405.0"));
}

static void after_a_failed_write_the_tuning_can_be_saved_elsewhere(void **state) {
    (void)state;
    Tty *tty = open_template();
    output_of("chmod 444 player.gd");
    assert_contains(tty_press(tty, "wy", "read-only"), "] 405 px/s");
    tty_press(tty, "Snone/a.jump" ENTER, "cannot write none/a.jump");
    tty_press(tty, "\025a.jump" ENTER, "Saved a.jump");
    assert_string_equal(read_file("player.gd"), TEMPLATE);

    output_of("jumptune calc a.jump --order average --save a.jump");
    tty = tty_jumptune("a.jump");
    assert_contains(tty_await(tty, "saved, but not yet in the game"), "] 405 px/s");
    tty_press(tty, "u", "] 400 px/s");
}

static void quitting_with_unsaved_changes_asks_first(void **state) {
    (void)state;
    write_file("a.jump", "force = 7 # mine\n");
    Tty *tty = tty_jumptune("a.jump");
    tty_press(tty, RIGHT "q", "a.jump has unsaved changes");
    tty_press(tty, "n", "*a.jump");
    tty_press(tty, "qs", "Saved a.jump");
    tty_send(tty, "q");
    assert_int_equal(tty_await_exit(tty), 0);
    assert_string_equal(read_file("a.jump"), "force = 7.1 # mine\n");

    tty = open_template();
    tty_press(tty, "q", "The game's constants have unsaved changes");
    tty_send(tty, "y");
    assert_int_equal(tty_await_exit(tty), 0);
    assert_contains(tty->raw.bytes, "jumptune player.gd --force 405");
}

static void two_dropped_connections_are_both_resumed(void **state) {
    (void)state;
    Tty *linked = open_template();
    Tty *plain = tty_jumptune("");
    tty_press(plain, "L", "] 7.5 px");
    tty_hang_up(linked);
    tty_await_exit(linked);
    kill(plain->child, SIGTERM);
    tty_await_exit(plain);
    assert_contains(tty_picture(tty_jumptune("")), "--resume");

    plain = tty_jumptune("--resume");
    assert_contains(tty_picture(plain), "] 7.5 px");
    linked = tty_start((TtyOptions){0}, "cd / && exec jumptune --resume");
    tty_await(linked, "] 405 px/s");
    tty_press(linked, "wy", "Wrote 1 constant");
    assert_contains(read_file("player.gd"), "-405.0");
    for (Tty *tty = plain; tty <= linked; tty++) {
        tty_send(tty, "q");
        assert_int_equal(tty_await_exit(tty), 0);
    }
    assert_string_equal(output_of("ls -A state/jumptune"), "writes\n");
}

static void y_copies_the_constants_and_shows_them(void **state) {
    (void)state;
    Tty *tty = open_template();
    assert_contains(tty_press(tty, "y", "Copied"), "const JUMP_FORCE = -405.0");
    const char *start = strstr(tty->raw.bytes, "\033]52;c;");
    if (!start)
        FAIL_TEST("no OSC 52 was sent");
    start += strlen("\033]52;c;");
    assert_contains(output_of("echo %.*s | base64 -d", (int)strcspn(start, "\a"), start),
                    "const GRAVITY = 980.0  # px/s^2\nconst DT = 1.0 / 60.0  # seconds\n");
}

static void quitting_on_the_small_numbers_prints_the_tuning(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("");
    tty_press(tty, RIGHT "z", "] 16 px");
    tty_send(tty, "q");
    assert_int_equal(tty_await_exit(tty), 0);
    assert_contains(tty_picture(tty), "jumptune --force 6.6 --gravity 0.21875");
}

static void saving_keeps_edits_made_to_the_file_meanwhile(void **state) {
    (void)state;
    write_file("a.jump", "force = 7\ngravity = 0.25\n");
    Tty *tty = tty_jumptune("a.jump --rate 30");
    tty_press(tty, RIGHT, "] 7.1 px");
    write_file("a.jump", "force = 7\ngravity = 0.5 # edited\n");
    tty_press(tty, "s", "Saved a.jump");
    assert_string_equal(read_file("a.jump"), "force = 7.1\ngravity = 0.5 # edited\nrate = 30\n");

    // Once saved, neither a slider nor an option hides a later edit.
    write_file("a.jump", "force = 9\ngravity = 0.5\nrate = 50\n");
    tty_press(tty, "s", "] 9 px");
    tty_press(tty, "ls", "Saved a.jump");
    assert_string_equal(read_file("a.jump"), "force = 9.1\ngravity = 0.5\nrate = 50\n");

    write_file("a.jump", "force = 9.1\ngravity = half done\n");
    tty_press(tty, "ls", "Save as");
    assert_contains(read_file("a.jump"), "half done");
}

static void resuming_remembers_where_to_save(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("--save a.jump");
    tty_press(tty, RIGHT, "] 6.6 px");
    kill(tty->child, SIGTERM);
    tty_await_exit(tty);
    tty = tty_jumptune("--resume");
    tty_send(tty, "q");
    assert_int_equal(tty_await_exit(tty), 0);
    assert_contains(read_file("a.jump"), "force = 6.6\n");
}

static void tuning_that_could_not_be_saved_on_quitting_can_be_resumed(void **state) {
    (void)state;
    Tty *tty = tty_jumptune("--save none/a.jump");
    tty_send(tty, RIGHT "q");
    assert_int_equal(tty_await_exit(tty), 1);
    assert_contains(tty_picture(tty_jumptune("--resume")), "] 6.6 px");
}

static void writing_part_of_a_jump_needs_y(void **state) {
    (void)state;
    write_file("a.py", "V = 6.5\n");
    Tty *tty = tty_jumptune("--link force=a.py:V");
    tty_send(tty, RIGHT);
    tty_select(tty, "Gravity");
    assert_contains(tty_press(tty, RIGHT "w", "without the rest?"), "also give it gravity 0.22");
    tty_press(tty, ENTER ESC, "> Gravity");
    assert_string_equal(read_file("a.py"), "V = 6.5\n");
    tty_press(tty, "wy", "Wrote 1 constant");
}

static void resume_with_a_file_takes_that_files_tuning_and_not_the_newest(void **state) {
    static const char *const FILES[][3] = {{"a.jump", "force = 4\n", "] 4.05 px"},
                                           {"b.jump", "force = 9\n", "] 9.1 px"}};
    (void)state;
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        write_file(FILES[i][0], FILES[i][1]);
        Tty *tty = tty_jumptune(FILES[i][0]);
        tty_press(tty, RIGHT, FILES[i][2]);
        kill(tty->child, SIGTERM);
        tty_await_exit(tty);
    }
    write_file("c.jump", "force = 5\n");
    assert_refused(run("jumptune calc --resume c.jump"), 1,
                   "there is no unsaved tuning for c.jump");
    assert_near(json_number(output_of("jumptune calc --resume --format json"), "force"), 9.1, 0);
    assert_contains(tty_picture(tty_jumptune("--resume ./a.jump")), "] 4.05 px");
}

static void the_units_that_a_link_was_read_in_cannot_be_changed(void **state) {
    (void)state;
    write_file("hero.h", "#define JUMP 6.0\n");
    Tty *tty = tty_jumptune("--link force=hero.h:JUMP");
    tty_select(tty, "units");
    assert_contains(tty_press(tty, RIGHT, "were read with units frame, so that must stay"),
                    "] 6 px/frame");
    tty_select(tty, "subpixels");
    tty_press(tty, RIGHT, "were read with subpixels off");
    tty_press(tty, "w", "Nothing to write");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tty_test(open_adjust_write),
        tty_test(a_constant_changed_meanwhile_is_asked_about),
        tty_test(after_a_failed_write_the_tuning_can_be_saved_elsewhere),
        tty_test(quitting_with_unsaved_changes_asks_first),
        tty_test(two_dropped_connections_are_both_resumed),
        tty_test(y_copies_the_constants_and_shows_them),
        tty_test(quitting_on_the_small_numbers_prints_the_tuning),
        tty_test(saving_keeps_edits_made_to_the_file_meanwhile),
        tty_test(resuming_remembers_where_to_save),
        tty_test(tuning_that_could_not_be_saved_on_quitting_can_be_resumed),
        tty_test(writing_part_of_a_jump_needs_y),
        tty_test(resume_with_a_file_takes_that_files_tuning_and_not_the_newest),
        tty_test(the_units_that_a_link_was_read_in_cannot_be_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
