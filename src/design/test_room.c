#include "design/test_room.h"

#include <math.h>

TestRoom test_room_make(const Study *study, const ReachTable *table) {
    // A room of many small tiles is built from blocks of several.
    enum { MAX_GAP_COLUMNS = 40, PIT_DEPTH = 2 };
    const ReachRow *level = &table->rows.items[REACH_TILES_BELOW];
    // The widest gap needs the one best frame, which a picture in cells cannot show.
    const double gap = reach_in_tiles(table, 0.75 * level->gap) * table->tile, tile = table->tile;
    const double highest = table->rows.items[table->rows.count - 1].ledge;
    const double block = tile * ceil(fmax(1, gap / tile / MAX_GAP_COLUMNS));
    // The floor is wide enough to steer on, and to run up along.
    const int unit = (int)fmax(2, fmin(12, round(fmax(gap, highest) / block / 7)));
    const int gap_columns = (int)fmax(1, floor(gap / block + 1e-9));
    TestRoom test = {.room.tile = block,
                     .start = 2.5 * unit * block,
                     .pit = -PIT_DEPTH * fmax(tile, highest / 6)};
    room_add_columns(&test.room, unit, highest + tile, INFINITY);
    room_add_columns(&test.room, 3 * unit, 0, INFINITY);
    room_add_columns(&test.room, gap_columns, test.pit, INFINITY);
    room_add_columns(&test.room, unit, 0, INFINITY);
    room_add_columns(&test.room, unit, 0, fmax(study->full.height, tile) / 2);
    room_add_columns(&test.room, unit, 0, INFINITY);
    room_add_columns(&test.room, unit, highest, INFINITY);
    test.top = highest + tile;
    return test;
}
