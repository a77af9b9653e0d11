// Routes that the search finds in a Godot 3 tile map, replayed in the engine with a real body.
#include "level/find.h"
#include "level/survey.h"
#include "support/random.h"
#include "support/shell.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The engine keeps a body this far from what it rests on.
static const double SAFE_MARGIN = 0.1;

static void add_route(const Reached *reached, int arrival, Text *out) {
    const Arrival *last = &reached->arrivals[arrival];
    if (last->from != NO_LEDGE)
        add_route(reached, last->from, out);
    for (int i = 0; i < last->route.count; i++) {
        const Controls *controls = &last->route.items[i];
        text_add_char(out, (controls->is_pressed ? "LNR" : "lnr")[controls->input.direction + 1]);
    }
}

// Returns a line for each route, with where it ends.
static const char *replay(const Text *routes) {
    write_file("game/routes.txt", text_string(routes));
    return output_of("cd game && godot3-server --fixed-fps 60 | grep '^at '");
}

// Returns how many platforms are reached.
static int assert_routes_land(const Level *level) {
    const Moves moves = {.jump =
                             study_from("--units second --force 360 --gravity 900 --run 120").jump,
                         .body = level_body_with_margin(level, level->body)};
    Survey survey;
    Error error;
    Text routes = {0};
    assert_ok(survey_make(level, NULL, &moves, &survey, &error), error);
    for (int i = 0; i < survey.ledges.count; i++) {
        if (survey_state(&survey, i) != LEDGE_REACHED)
            continue;
        add_route(&survey.after, i, &routes);
        text_add(&routes, "n\n");
    }
    const char *line = replay(&routes);
    for (int i = 0; i < survey.ledges.count; i++) {
        if (survey_state(&survey, i) != LEDGE_REACHED)
            continue;
        const Ledge *ledge = &survey.ledges.items[i];
        char *end = NULL;
        const double x = strtod(line + strlen("at "), &end);
        assert_near(-strtod(end, NULL), ledge->top, SAFE_MARGIN);
        assert_true(x >= ledge->from - SAFE_MARGIN && x <= ledge->to + SAFE_MARGIN);
        line = strchr(line, '\n') + 1;
    }
    const int reached = survey_reachable(&survey);
    text_free(&routes);
    survey_free(&survey);
    return reached;
}

static int assert_level_replays(void) {
    Levels levels = {0};
    Error error;
    assert_ok(levels_read_file((LevelSource){0}, "game/level.tscn", &levels, &error), error);
    level_finish(&levels.items[0]);
    assert_null(levels.items[0].problem);
    const int reached = assert_routes_land(&levels.items[0]);
    levels_free(&levels);
    return reached;
}

static void each_route_lands_where_it_was_said_to(void **state) {
    (void)state;
    skip_without("godot3-server");
    copy_game("playable/godot3-level");
    // The step is exactly a body above the floor, so the engine cuts the floor in two.
    assert_int_equal(assert_level_replays(), 4);
    // Two single tiles to the right of the floor, across gaps: 15,6 and 20,4.
    output_of("sed -i 's/^tile_data = PoolIntArray(/& %d, 0, 0, %d, 0, 0,/' game/level.tscn",
              6 * 65536 + 15, 4 * 65536 + 20);
    assert_int_equal(assert_level_replays(), 6);
}

static void routes_among_random_tiles_land_too(void **state) {
    Random random = {5};
    int reached = 0;
    (void)state;
    skip_without("godot3-server");
    copy_game("playable/godot3-level");
    for (int level = 0; level < 8; level++) {
        output_of("cp original/level.tscn game");
        for (int i = 0; i < 6; i++) {
            const int column = random_int(&random, 13, 30), row = random_int(&random, 1, 9);
            output_of("sed -i 's/^tile_data = PoolIntArray(/& %d, 0, 0,/' game/level.tscn",
                      row * 65536 + column);
        }
        reached += assert_level_replays();
    }
    assert_true(reached > 8 * 4);
}

// Jumps onto the step, and from there to the right after each number of frames, steering from each
// later frame.
static bool real_player_reaches_the_ledge(void) {
    Text routes = {0};
    for (int run_up = 0; run_up <= 30; run_up += 2) {
        for (int steer = 0; steer <= 20; steer += 5) {
            for (int frame = 0; frame < 60 + run_up + 40; frame++) {
                const int since = frame - 60 - run_up;
                const bool is_running = frame < 32 || (frame >= 60 && since < 0) ||
                                        (since >= steer && since < steer + 20);
                text_add_char(&routes, (frame == 0 || since == 0 ? "NR" : "nr")[is_running]);
            }
            text_add_char(&routes, '\n');
        }
    }
    const char *ends = replay(&routes);
    text_free(&routes);
    assert_contains(ends, " 80.00"); // on the step, whose top is at 80
    return strstr(ends, " 16.00") != NULL;
}

static void a_platform_that_a_write_loses_is_out_of_reach_in_the_engine(void **state) {
    (void)state;
    skip_without("godot3-server");
    copy_game("playable/godot3-level");
    assert_true(real_player_reaches_the_ledge());
    assert_contains(output_of("jumptune levels game --force 330"), "columns 9 to 11 of row 1");
    const char *report = output_of("jumptune calc game --force 330 --write");
    assert_contains(report, "Levels: ");
    assert_contains(report, "level.tscn");
    assert_false(real_player_reaches_the_ledge());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(each_route_lands_where_it_was_said_to),
        scratch_test(routes_among_random_tiles_land_too),
        scratch_test(a_platform_that_a_write_loses_is_out_of_reach_in_the_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
