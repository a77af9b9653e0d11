// The search, against one that tries every button on every frame.
#include "base/map.h"
#include "level/search.h"
#include "support/levels.h"
#include "support/shell.h"

#include <stdlib.h>

static const char *const JUMPS[] = {
    "--force 8 --gravity 1 --run 4",
    "--force 9 --gravity 1 --run 3 --order gravity-first --coyote 3",
    "--force 10 --gravity 1 --run 4 --model cut --cut-speed 2",
    "--force 9 --gravity 1 --run 4 --release-gravity 3x --fall-gravity 2x --max-fall 8",
    "--force 8 --gravity 2 --run 4 --air-jumps 1",
    "--force 6 --gravity 2 --run 4 --model sustain --hold-time 5",
    "--force 9 --gravity 1 --run 4 --accel 2"};

static size_t hash_of(const Player *player, bool is_held) {
    const Hero *hero = &player->hero;
    const double parts[] = {hero->x,
                            player_height(player),
                            hero->speed_now,
                            isinf(hero->jump->accel) ? 0 : hero->run_speed,
                            hero->is_held,
                            is_held,
                            min_int(hero->ticks, hero->window),
                            player->air_jumps_used,
                            player->has_jumped,
                            min_int(player->frames_off_ground, hero->jump->coyote + 1)};
    uint64_t hash = 0;
    for (int i = 0; i < COUNT_OF(parts); i++) {
        hash = (hash + (uint64_t)llround(parts[i] * 1024)) * 0x2545F4914F6CDD1DU;
        hash ^= hash >> 31;
    }
    return (size_t)hash;
}

typedef struct {
    Player player;
    bool is_held;
} State;

// Free the result, which says for each platform whether he can stand on it.
static bool *search_everything(const Room *room, const Ledges *ledges, Player start) {
    bool *is_reached = memory_zeroed((size_t)ledges->count, sizeof *is_reached);
    LIST_OF(State) open = {0};
    Map seen = {0};
    LIST_ADD(open, (State){start, false});
    while (open.count > 0) {
        const State from = open.items[--open.count];
        for (int buttons = 0; buttons < 6; buttons++) {
            State to = {from.player, buttons >= 3};
            player_step(&to.player, room,
                        (Controls){{to.is_held, buttons % 3 - 1}, to.is_held && !from.is_held});
            const size_t hash = hash_of(&to.player, to.is_held);
            if (player_height(&to.player) < room->bounds.bottom - RANDOM_TILE ||
                map_get(&seen, room, hash))
                continue;
            map_set(&seen, room, hash, 1);
            LIST_ADD(open, to);
            if (to.player.frames_off_ground > 0)
                continue;
            const int ledge =
                ledges_find(ledges, room, to.player.hero.x, player_height(&to.player));
            assert_int_not_equal(ledge, NO_LEDGE);
            is_reached[ledge] = true;
        }
    }
    free(open.items);
    map_free(&seen);
    return is_reached;
}

// From the start, with a press only where the button has been up.
static Player replay(const Reached *reached, int ledge, bool *is_held) {
    const Arrival *arrival = &reached->arrivals[ledge];
    Player player =
        arrival->from == NO_LEDGE ? reached->start : replay(reached, arrival->from, is_held);
    for (int i = 0; i < arrival->route.count; i++) {
        const Input input = arrival->route.items[i].input;
        player_step(&player, reached->room, (Controls){input, input.is_held && !*is_held});
        *is_held = input.is_held;
    }
    return player;
}

static void it_agrees_with_an_exhaustive_search_and_every_route_works(void **state) {
    enum { LEVELS = 210 };
    Random random = {25};
    int platforms = 0, reachable = 0, missed = 0;
    (void)state;
    for (int i = 0; i < LEVELS; i++) {
        const Settings settings = settings_from(JUMPS[i % COUNT_OF(JUMPS)]);
        const int width = random_int(&random, 8, 16), height = random_int(&random, 12, 28);
        const Moves moves = {settings_jump(&settings), .body = {.width = width, .height = height}};
        const int count = random_int(&random, 8, 18);
        Room room = random_room(&random, 14, 9, count, 3, 25);
        Ledges ledges = ledges_of(&room, moves.body);
        const Player start = player_start(&moves, &room, RANDOM_TILE, 0);
        Reached reached = search_room(&room, &ledges, &start);
        bool *is_reachable = search_everything(&room, &ledges, start);
        for (int k = 0; k < ledges.count; k++) {
            platforms++;
            reachable += is_reachable[k];
            missed += is_reachable[k] && !reached.arrivals[k].is_reached;
            if (!reached.arrivals[k].is_reached)
                continue;
            bool is_held = false;
            const Player player = replay(&reached, k, &is_held);
            assert_true(is_reachable[k]);
            assert_int_equal(player.frames_off_ground, 0);
            assert_int_equal(ledges_find(&ledges, &room, player.hero.x, player_height(&player)), k);
        }
        free(is_reachable);
        reached_free(&reached);
        free(ledges.items);
        room_free(&room);
    }
    print_message("%d platforms, %d of them reachable, %d missed\n", platforms, reachable, missed);
    assert_in_range(reachable, platforms / 4, platforms * 9 / 10);
    assert_true(100 * missed <= platforms);
}

// How many platforms are reached from the first box.
static int count_reached(const Moves *moves, const Block *blocks, int count) {
    Room room = {.tile = RANDOM_TILE};
    for (int i = 0; i < count; i++)
        LIST_ADD(room.blocks, blocks[i]);
    room_finish(&room);
    Ledges ledges = ledges_of(&room, moves->body);
    const Player start = player_start(moves, &room, blocks[0].box.left + 8, blocks[0].box.top);
    Reached reached = search_room(&room, &ledges, &start);
    const int result = reached.reached;
    reached_free(&reached);
    free(ledges.items);
    room_free(&room);
    return result;
}

static Moves moves_of(const char *options) {
    const Settings settings = settings_from(options);
    return (Moves){settings_jump(&settings), .body = {.width = 12, .height = 16}};
}

static void a_ledge_at_exactly_the_jumps_height_is_reached(void **state) {
    (void)state;
    // 8 + 7 + ... + 1 = 36.
    const Moves moves = moves_of("--force 8 --gravity 1 --run 2");
    assert_int_equal(
        count_reached(&moves, (Block[]){{.box = {0, -16, 64, 0}}, {.box = {64, -16, 96, 36}}}, 2),
        2);
    assert_int_equal(
        count_reached(&moves, (Block[]){{.box = {0, -16, 64, 0}}, {.box = {64, -16, 96, 36.01}}},
                      2),
        1);
}

static void a_spring_reaches_its_own_height(void **state) {
    (void)state;
    // The spring gives 16 + 15 + ... + 1 = 136, from up to its top at 4.
    Moves moves = moves_of("--force 2 --gravity 1 --run 2");
    Block blocks[] = {
        {.box = {0, -16, 64, 0}}, {.box = {64, -16, 96, 136}}, {{40, 0, 56, 4}, BLOCK_SPRING, 0}};
    moves.springs[moves.spring_count++] = moves_of("--force 16 --gravity 1 --run 2").jump;
    assert_int_equal(count_reached(&moves, blocks, COUNT_OF(blocks)), 2);
    blocks[1].box.top = 141;
    assert_int_equal(count_reached(&moves, blocks, COUNT_OF(blocks)), 1);
}

static void wall_jumps_climb_a_shaft(void **state) {
    (void)state;
    Moves moves = moves_of("--force 8 --gravity 1 --run 4");
    const Block shaft[] = {
        {.box = {0, -16, 40, 0}}, {.box = {-16, -16, 0, 400}}, {.box = {40, -16, 56, 400}}};
    assert_int_equal(count_reached(&moves, shaft, COUNT_OF(shaft)), 1);
    moves.wall_jump = moves.jump;
    moves.wall_frames = 6;
    assert_int_equal(count_reached(&moves, shaft, COUNT_OF(shaft)), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_an_exhaustive_search_and_every_route_works),
        cmocka_unit_test(a_ledge_at_exactly_the_jumps_height_is_reached),
        cmocka_unit_test(a_spring_reaches_its_own_height),
        cmocka_unit_test(wall_jumps_climb_a_shaft),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
