// Every figure of the projects in tests/reading.
#include "support/shell.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    GAME,
    EXPECT,
    HEIGHT,
    WITHIN,
    TAP,
    AIRTIME,
    DISTANCE,
    AIR_HEIGHT,
    RATE,
    TRUTH,
    WHAT,
    COLUMNS
};

static bool is_near(const char *json, const char *key, const char *label, double share,
                    double amount) {
    const double truth = strtod(label, NULL);
    if (!*label)
        return true;
    if (strstr(json, phrase("\"%s\": null", key).text))
        return false;
    return fabs(json_number(json, key) - truth) <= fmax(share * truth, amount);
}

static bool has_right_figures(const char *json, char *const *cells) {
    return is_near(json, "height", cells[HEIGHT], 1e-3, strtod(cells[WITHIN], NULL)) &&
           is_near(json, "min_height", cells[TAP], 1e-3, 0) &&
           is_near(json, "air_frames", cells[AIRTIME], 0, 1) &&
           is_near(json, "distance", cells[DISTANCE], 0.03, 0) &&
           is_near(json, "air_height", cells[AIR_HEIGHT], 1e-3, 0) &&
           is_near(json, "rate", cells[RATE], 0.03, 0);
}

static void check_game(char *const *cells) {
    copy_game(phrase("reading/%s", cells[GAME]).text);
    const Run scan = run("jumptune scan game --format json");
    if (strcmp(cells[EXPECT], "unsupported") == 0) {
        assert_refused(scan, 1, cells[WHAT]);
        assert_contains(scan.err, "does not read");
        assert_contains(scan.err, "log");
        return;
    }
    const bool is_sure = strstr(scan.out, "\"doubts\": []");
    const bool may_doubt = strcmp(cells[EXPECT], "right or doubt") == 0;
    if (may_doubt && !is_sure && scan.status <= 1)
        return;
    if (!is_sure || !has_right_figures(scan.out, cells))
        FAIL_TEST("%s:\n%s%s", cells[GAME], scan.err, scan.out);
}

static void every_figure_is_right_or_in_doubt(void **state) {
    char *table = memory_copy_string(read_project_file("tests/reading/expected.tsv"));
    int games = 0;
    (void)state;
    for (char *at = strchr(table, '\n') + 1; *at; games++) {
        char *cells[COLUMNS];
        for (int i = 0; i < COLUMNS; i++) {
            cells[i] = at;
            at += strcspn(at, "\t\n");
            *at++ = '\0';
        }
        check_game(cells);
    }
    free(table);
    assert_int_equal(games, 58);
}

// The move is at most 4 while the speed goes from 12 to 0: 9 frames of 4, and then 3 + 2 + 1.
static void the_games_own_figures_are_shown_where_no_setting_gives_them(void **state) {
    (void)state;
    write_file("main.lua",
               "hero = {y = 0, dy = 0}\nfunction love.update()\n"
               "  if love.keyboard.isDown('space') and hero.y == 0 then hero.dy = -12 end\n"
               "  hero.y = hero.y + math.max(-4, math.min(hero.dy, 4))\n"
               "  hero.dy = hero.dy + 1\nend\n");
    const char *scan = output_of("jumptune scan .");
    assert_contains(scan, "height          42 px");
    assert_contains(scan, "gravity         1 px/frame^2");
    assert_contains(scan, "No doubts.");
    assert_contains(scan, "only come near");
    assert_contains(output_of("jumptune calc . --force 13"), "doubt: main.lua:5");
    assert_contains(output_of("jumptune calc . --force 13 --write"),
                    "the game's jump is 46 px high");
}

static void a_figure_that_was_not_found_is_not_another(void **state) {
    (void)state;
    write_file("hero.py",
               "class Hero:\n    def __init__(self):\n        self.y = self.vy = 0\n"
               "    def jump(self):\n        self.vy = -8\n"
               "    def update(self):\n        self.y += self.vy\n        self.vy += 1\n");
    assert_contains(output_of("jumptune scan ."),
                    "smallest jump   not found\ndistance        not found");
    assert_contains(output_of("jumptune scan . --format json"), "\"min_height\": null");
    assert_int_equal(run("jumptune check . --expect 'min-height >= 1'").status, 1);
}

static void a_rise_of_one_frame_is_no_reading(void **state) {
    (void)state;
    write_file(
        "main.lua",
        "y, dy = 0, 0\nfunction love.keypressed(key)\n  if key == 'space' then dy = -4 end\nend\n"
        "function love.update()\n  y = y + dy\n  dy = dy + 5\nend\n");
    assert_refused(run("jumptune scan ."), 1, "not like a jump");
    assert_int_not_equal(run("jumptune solve . --height 30 --write --despite-doubts").status, 0);
    assert_contains(read_file("main.lua"), "dy = -4 ");
}

static void the_move_and_the_launch_are_not_listed_as_ignored(void **state) {
    (void)state;
    write_file(
        "hero.gd",
        "extends CharacterBody2D\nfunc _physics_process(delta):\n"
        "  if is_on_floor():\n    velocity.y = 0\n"
        "  else:\n    velocity.y += 900 * delta\n"
        "  if is_on_floor() and Input.is_action_just_pressed('jump'):\n    velocity.y = -300\n"
        "  move_and_slide()\nfunc bounce():\n  velocity.y = -900\n");
    const char *ignored = strstr(output_of("jumptune scan ."), "Ignored");
    assert_non_null(ignored);
    assert_int_equal(count_of(ignored, "hero.gd"), 1);
    assert_contains(ignored, "hero.gd:11");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_figure_is_right_or_in_doubt),
        scratch_test(the_games_own_figures_are_shown_where_no_setting_gives_them),
        scratch_test(a_figure_that_was_not_found_is_not_another),
        scratch_test(a_rise_of_one_frame_is_no_reading),
        scratch_test(the_move_and_the_launch_are_not_listed_as_ignored)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
