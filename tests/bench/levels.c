// Searching a level of 300 by 50 tiles, and one ten times as long.
#include "support/levels.h"
#include "bench/measure.h"
#include "level/search.h"
#include "support/shell.h"
#include "support/tty.h"

#include <stdlib.h>

enum { COLUMNS = 300, ROWS = 50, TILES_PER_PLATFORM = 30 };

// The copies are joined only by doors on the floor, so each has as much in reach as the first.
static Room repeated_room(Random *random, int copies) {
    Room one = random_room(random, COLUMNS, ROWS, COLUMNS * ROWS / TILES_PER_PLATFORM, 6, 0);
    Room room = {.tile = one.tile};
    for (int i = 0; i < copies * one.blocks.count; i++) {
        const Block *block = &one.blocks.items[i % one.blocks.count];
        const int copy = i / one.blocks.count;
        const double shift = copy * COLUMNS * one.tile;
        const bool is_wall = block->box.top > ROWS * one.tile;
        room_add(&room,
                 (Box){block->box.left + shift, is_wall ? 2 * one.tile : block->box.bottom,
                       block->box.right + shift, block->box.top},
                 block->kind);
    }
    room_free(&one);
    room_finish(&room);
    return room;
}

// A platform in every 30 tiles, and a jump of three and a half tiles with a cut and coyote time.
// The median of five random levels.
static double search_milliseconds(int copies, int *platforms, int *reachable) {
    const Settings settings = settings_from(
        "--force 5 --gravity 0.23 --run 2.2 --model cut --cut-scale 0.5 --coyote 5 --max-fall 6");
    const Moves moves = {settings_jump(&settings), .body = {12, 15}};
    Samples times = {0};
    for (uint64_t seed = 1; seed <= 5; seed++) {
        Random random = {seed};
        Room room = repeated_room(&random, copies);
        const double start = seconds_now();
        Ledges ledges = ledges_of(&room, moves.body);
        const Player player = player_start(&moves, &room, RANDOM_TILE, 0);
        Reached reached = search_room(&room, &ledges, &player);
        times.value[times.count++] = 1000 * (seconds_now() - start);
        *platforms = ledges.count;
        *reachable = reached.reached;
        reached_free(&reached);
        free(ledges.items);
        room_free(&room);
    }
    return median(&times);
}

void measure_levels(void) {
    int platforms, reachable;
    const double small = search_milliseconds(1, &platforms, &reachable);
    report("search of a level", small, "ms", 200,
           phrase("300 by 50 tiles; %d of %d platforms in reach", reachable, platforms));
    const double large = search_milliseconds(10, &platforms, &reachable);
    report("  for ten times the level", large / small, "times", 13,
           phrase("%d of %d platforms in reach", reachable, platforms));
}
