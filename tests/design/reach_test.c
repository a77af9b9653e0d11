// The reach, against a search over every way of playing; and the room, against the reach and the
// trace.
#include "design/reach_table.h"
#include "design/test_room.h"
#include "physics/flight.h"
#include "physics/player.h"
#include "settings/format.h"
#include "support/random.h"
#include "support/shell.h"
#include "tui/room_play.h"

enum { MAX_LEDGES = 64, MAX_AIR_JUMPS = 2, MAX_GAP_TILES = 256 };

// When each jump is pressed, in frames since the edge. The first is the take-off.
typedef struct {
    int frame[1 + MAX_AIR_JUMPS];
    int count;
} Script;

typedef struct {
    const Jump *jump;
    const ReachTable *table;
    int max_air_jumps;
    double floor; // below which nothing can come back
    int last_frame[MAX_LEDGES];
    Script best[MAX_LEDGES];
} Search;

static void note_height(Search *search, const Hero *hero, int frame, const Script *script) {
    for (int i = 0; i < search->table->rows.count; i++) {
        if (frame > search->last_frame[i] &&
            sum_compare(&hero->height, search->table->rows.items[i].ledge) >= 0) {
            search->last_frame[i] = frame;
            search->best[i] = *script;
        }
    }
}

static void search_from_press(Search *search, Hero hero, int frame, Script script) {
    hero_launch(&hero, script.count == 0 ? search->jump->force : search->jump->air_force);
    script.frame[script.count++] = frame;
    note_height(search, &hero, frame, &script);
    while (hero.speed_now > 0 || hero.ticks <= hero.window ||
           hero.height.rounded >= search->floor) {
        hero_step(&hero, (Input){.is_held = hero.ticks < search->jump->hold});
        note_height(search, &hero, ++frame, &script);
        if (script.count <= search->max_air_jumps)
            search_from_press(search, hero, frame, script);
    }
}

static Search search_every_way(const Jump *jump, const ReachTable *table, int coyote,
                               int air_jumps) {
    // No jump rises by more than all of them together do.
    const double lowest = table->rows.items[0].ledge,
                 rise = table->rows.items[table->rows.count - 1].ledge + table->tile;
    Search search = {jump, table, air_jumps, lowest - rise, {0}, {{{0}, 0}}};
    for (int i = 0; i < MAX_LEDGES; i++)
        search.last_frame[i] = -1;
    Hero hero = hero_at_rest(jump);
    for (int frame = 0; frame <= coyote; frame++) {
        search_from_press(&search, hero, frame, (Script){{0}, 0});
        hero_step(&hero, (Input){0});
    }
    return search;
}

// Short enough for the search, which takes the cube of the airtime.
static Study random_level_jump(Random *random, int model) {
    for (;;) {
        Settings settings = random_jump(random);
        Value *value = settings.value;
        Study study;
        Error unused;
        value[SET_AIR_AT] = value[SET_LEDGE] = (Value){0, FORM_WORD};
        value[SET_AIR_JUMPS] = number_value(random_int(random, 0, MAX_AIR_JUMPS));
        value[SET_COYOTE] = number_value(random_int(random, 0, 5));
        value[SET_RUN] = number_value(random_int(random, 5, 40) / 10.0);
        if (value[SET_MODEL].number != model || !study_make(&settings, &study, &unused) ||
            !(study.outcome.height > 0) || study.outcome.air_frames < 6 ||
            study.air_best.air_frames > 45 || study.jump.hold < 1 ||
            study.jump.max_fall * jump_move_dt(&study.jump) < study.outcome.height / 10)
            continue;
        value[SET_TILE] = number_value(round_number_above(study.air_best.height / 6));
        assert_ok(study_make(&settings, &study, &unused), unused);
        return study;
    }
}

static double distance_at_top_speed(const Jump *jump, int frames) {
    Hero hero = flight_start(jump).hero;
    for (int frame = 0; frame < frames; frame++)
        hero_step(&hero, (Input){.direction = 1});
    return hero.x;
}

static void assert_gap(double gap, const Jump *jump, int frame) {
    assert_int_equal(isnan(gap) != 0, frame < 0);
    if (frame >= 0)
        assert_near(gap, distance_at_top_speed(jump, frame), 1e-9 * (1 + gap));
}

static double distance_from_rest(const Jump *jump, int frames) {
    Hero hero = hero_at_rest(jump);
    for (int frame = 0; frame < frames; frame++)
        hero_step(&hero, (Input){.direction = 1});
    return hero.x;
}

static void reach_equals_a_search_over_every_take_off_and_press(void **state) {
    (void)state;
    Random random = {15};
    for (int i = 0; i < 200; i++) {
        const Study study = random_level_jump(&random, i % names_count(model_name_at));
        const Jump *jump = &study.jump;
        ReachTable table;
        Error error;
        assert_ok(reach_table_make(&study, EFFORT_FULL, &table, &error), error);
        // One more row, which must be out of reach.
        const ReachRow top = table.rows.items[table.rows.count - 1];
        LIST_ADD(table.rows, (ReachRow){top.tiles + 1, top.ledge + table.tile, NAN, NAN, NAN});
        assert_true(table.rows.count <= MAX_LEDGES);
        const Search one = search_every_way(jump, &table, jump->coyote, 0),
                     standing = search_every_way(jump, &table, 0, 0);
        const Search all = search_every_way(jump, &table, jump->coyote, jump->air_jumps);
        assert_true(all.last_frame[table.rows.count - 2] >= 0);
        for (int k = 0; k < table.rows.count; k++) {
            const ReachRow *row = &table.rows.items[k];
            assert_near(row->ledge, (k - 4) * table.tile, 1e-9 * table.tile);
            assert_gap(row->gap, jump, one.last_frame[k]);
            assert_gap(row->air_gap, jump, jump->air_jumps > 0 ? all.last_frame[k] : -1);
            assert_int_equal(isnan(row->standing_gap) != 0,
                             isinf(jump->accel) || standing.last_frame[k] < 0);
            if (!isnan(row->standing_gap))
                assert_near(row->standing_gap, distance_from_rest(jump, standing.last_frame[k]),
                            1e-9);
        }
        reach_table_free(&table);
    }
}

// Each box is left, bottom, right and top.
static const Room *room_of(double tile, const Box *boxes, int count) {
    static Room room;
    room_free(&room);
    room.tile = tile;
    for (int i = 0; i < count; i++)
        room_add(&room, boxes[i], BLOCK_SOLID);
    room_finish(&room);
    return &room;
}

static const Room *flat_room(double tile) {
    return room_of(tile, &(Box){0, -tile, 256 * tile, 0}, 1);
}

static Player player_at(const Jump *jump, const Room *room, double x) {
    static Moves moves;
    moves = (Moves){*jump, .body = point_body(room->tile)};
    return player_start(&moves, room, x, 0);
}

static void a_played_jump_follows_the_trace_frame_for_frame(void **state) {
    (void)state;
    Random random = {16};
    for (int i = 0; i < 500; i++) {
        Settings settings = random_jump(&random);
        settings.value[SET_LEDGE] = (Value){0, FORM_WORD};
        const Jump jump = settings_jump(&settings);
        const Room *room = flat_room(1);
        Player player = player_at(&jump, room, 1);
        for (Flight flight = flight_start(&jump); flight_step(&flight);) {
            player_step(&player, room,
                        (Controls){{flight.hero.ticks <= jump.hold, 0}, flight.hero.ticks == 1});
            assert_int_equal(player.frames_off_ground, flight.landed ? 0 : flight.frame);
            assert_near(player_height(&player), flight.landed ? 0 : sum_value(&flight.hero.height),
                        0);
        }
    }
}

// From the edge of a platform at full run, over a deep pit, towards a block with its top at
// `ledge`.
static bool lands_on_block(const Jump *jump, double tile, int empty_tiles, double ledge,
                           const Script *script) {
    const double pit = -1e3 * tile;
    const double edge = (1 + empty_tiles) * tile;
    const Room *room = room_of(tile,
                               (Box[]){{0, pit, tile, 0},
                                       {0, pit - tile, edge, pit},
                                       {edge, pit, edge + 1e3 * tile, ledge}},
                               3);
    Player player = player_at(jump, room, tile);
    player.hero.run_speed = flight_start(jump).hero.run_speed;
    // Wholly off the edge, so that it does not hold up the first frame.
    player.hero.x += player.moves->body.width;
    for (int frame = 0, next = 0, pressed_at = 0; frame == 0 || player.frames_off_ground > 0;
         frame++) {
        const bool is_pressed = next < script->count && script->frame[next] == frame;
        pressed_at = is_pressed ? script->frame[next++] : pressed_at;
        player_step(&player, room,
                    (Controls){{next > 0 && frame - pressed_at < jump->hold, 1}, is_pressed});
    }
    return player_height(&player) == ledge &&
           player.hero.x >= (1 + empty_tiles) * tile * (1 - 1e-9);
}

static void scripted_play_lands_on_each_block_that_is_shaded_and_misses_the_next(void **state) {
    (void)state;
    Random random = {17};
    int landings = 0;
    for (int i = 0; i < 150; i++) {
        const Study study = random_level_jump(&random, i % names_count(model_name_at));
        const Jump *jump = &study.jump;
        ReachTable table;
        Error error;
        assert_ok(reach_table_make(&study, EFFORT_FULL, &table, &error), error);
        const Search best = search_every_way(jump, &table, jump->coyote, jump->air_jumps);
        for (int k = 0; k < table.rows.count; k++) {
            const ReachRow *row = &table.rows.items[k];
            const int tiles =
                (int)fmin(MAX_GAP_TILES,
                          reach_in_tiles(&table, jump->air_jumps > 0 ? row->air_gap : row->gap));
            // A top that is only touched, at the apex, is a tie at the block's corner.
            const bool is_tie = fabs(row->ledge - study.air_best.height) < 1e-9 * table.tile;
            if (tiles < 1 || tiles + 3 > MAX_GAP_TILES || is_tie)
                continue;
            if (!lands_on_block(jump, table.tile, tiles, row->ledge, &best.best[k]))
                FAIL_TEST("jump %d misses ledge %g across %d tiles", i, row->ledge, tiles);
            // A move that meets the block's top part of the way can land, which the table does not
            // count on.
            const double gap = jump->air_jumps > 0 ? row->air_gap : row->gap;
            const bool is_within_a_frame =
                (tiles + 1) * table.tile < gap + 1.001 * jump->run * jump_move_dt(jump);
            for (int other = 0; other < table.rows.count && !is_within_a_frame; other++)
                assert_false(
                    lands_on_block(jump, table.tile, tiles + 1, row->ledge, &best.best[other]));
            landings++;
        }
        reach_table_free(&table);
    }
    assert_true(landings > 800);
}

static int count_launches(const char *options, const Room *room, double x, int direction,
                          const char *presses) {
    const Settings settings = settings_from(options);
    const Jump jump = settings_jump(&settings);
    Player player = player_at(&jump, room, x);
    int launches = 0;
    for (; *presses; presses++) {
        player_step(&player, room, (Controls){{true, direction}, *presses == 'J'});
        launches += player.hero.ticks == 1 && player.hero.climb > 0;
    }
    return launches;
}

static void coyote_time_and_the_buffer_last_for_their_frames(void **state) {
    (void)state;
    const Room *edge = room_of(10, &(Box){0, -10, 10, 0}, 1);
    assert_int_equal(count_launches("--run 2 --coyote 3", edge, 10, 1, "...J"), 1);
    assert_int_equal(count_launches("--run 2 --coyote 3", edge, 10, 1, "....J"), 0);
    assert_int_equal(count_launches("--run 2 --coyote 3", edge, 10, 1, "J.J"), 1);
    assert_int_equal(count_launches("--run 2 --air-jumps 2", edge, 10, 1, "..J.J.J"), 2);
    const Room *flat = flat_room(10);
    // Force 2 and gravity 1 move by 2, 1, 0, -1 and -2, so the sixth frame is the first that can
    // jump.
    assert_int_equal(count_launches("--force 2 --gravity 1 --buffer 2", flat, 5, 0, "J..J..."), 2);
    assert_int_equal(count_launches("--force 2 --gravity 1 --buffer 2", flat, 5, 0, "J.J...."), 1);
}

static void a_ceiling_ends_the_rise_and_a_wall_the_run(void **state) {
    (void)state;
    const Settings settings = settings_from("--force 4 --gravity 0.5 --run 25");
    const Jump jump = settings_jump(&settings);
    const Room *room = room_of(10, (Box[]){{0, -10, 130, 0}, {0, 9, 30, 50}, {30, 0, 40, 50}}, 3);
    Player player = player_at(&jump, room, 1);
    // 4, 7.5 and the ceiling; then from rest, 0 and -0.5.
    static const double HEIGHTS[] = {4, 7.5, 9, 9, 8.5};
    for (int frame = 0; frame < COUNT_OF(HEIGHTS); frame++) {
        player_step(&player, room, (Controls){{true, 1}, frame == 0});
        assert_near(player_height(&player), HEIGHTS[frame], 1e-5);
    }
    assert_near(player.hero.x, 30, 1e-3);
}

static void late_pictures_lose_no_frames(void **state) {
    (void)state;
    static RoomPlay steady, late;
    const Study study = study_from("--preset sonic --run 0.5");
    const Moves moves = {study.jump, .body = point_body(16)};
    const Room *room = flat_room(16);
    for (RoomPlay *play = &steady; play; play = play == &steady ? &late : NULL) {
        room_play_start(play, room, &moves, (Point){100, 0}, 0);
        room_play_handle(play, (Event){.kind = EVENT_KEY, .key = PRESS_RIGHT}, false, 5);
        room_play_handle(play, (Event){.kind = EVENT_KEY, .key = ' '}, false, 5);
    }
    for (int frame = 0; frame < 30; frame++)
        room_play_advance(&steady, 5.001 + frame / 60.0);
    room_play_advance(&late, 5.001 + 29 / 60.0);
    // Sonic's apex is on frame 30.
    assert_near(player_height(&steady.player), 99.84375, 0);
    assert_near(player_height(&late.player), 99.84375, 0);
    assert_near(late.player.hero.x, 115, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reach_equals_a_search_over_every_take_off_and_press),
        cmocka_unit_test(a_played_jump_follows_the_trace_frame_for_frame),
        cmocka_unit_test(scripted_play_lands_on_each_block_that_is_shaded_and_misses_the_next),
        cmocka_unit_test(coyote_time_and_the_buffer_last_for_their_frames),
        cmocka_unit_test(a_ceiling_ends_the_rise_and_a_wall_the_run),
        cmocka_unit_test(late_pictures_lose_no_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
