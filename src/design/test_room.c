#include "design/test_room.h"

#include <math.h>

// The gap is this fraction of the widest. The widest needs a jump on one exact frame, which a
// picture in terminal cells cannot show.
#define GAP_FRACTION 0.75

// In columns. A section of floor grows with the jump, so that it is wide enough to steer and run
// up on. The maximum keeps the room short.
enum { MIN_SECTION = 2, MAX_SECTION = 12, SECTIONS_PER_JUMP = 7 };

TestRoom test_room_make(const Study *study, const ReachTable *table) {
    // With small tiles, a column is several tiles wide, so that the gap fits in MAX_GAP_COLUMNS.
    enum { MAX_GAP_COLUMNS = 40, PIT_DEPTH = 2 };
    const ReachRow *level = &table->rows.items[REACH_TILES_BELOW];
    const double gap = reach_in_tiles(table, GAP_FRACTION * level->gap) * table->tile,
                 tile = table->tile;
    const double highest = table->rows.items[table->rows.count - 1].ledge;
    const double block = tile * ceil(fmax(1, gap / tile / MAX_GAP_COLUMNS));
    const int section = (int)fmax(
        MIN_SECTION, fmin(MAX_SECTION, round(fmax(gap, highest) / block / SECTIONS_PER_JUMP)));
    const int gap_columns = (int)fmax(1, floor(gap / block + 1e-9));
    TestRoom test = {.room.tile = block,
                     .start = 2.5 * section * block,
                     .pit = -PIT_DEPTH * fmax(tile, highest / 6)};
    room_add_columns(&test.room, section, highest + tile, INFINITY);
    room_add_columns(&test.room, 3 * section, 0, INFINITY);
    room_add_columns(&test.room, gap_columns, test.pit, INFINITY);
    room_add_columns(&test.room, section, 0, INFINITY);
    room_add_columns(&test.room, section, 0, fmax(study->full.height, tile) / 2);
    room_add_columns(&test.room, section, 0, INFINITY);
    room_add_columns(&test.room, section, highest, INFINITY);
    test.top = highest + tile;
    return test;
}
