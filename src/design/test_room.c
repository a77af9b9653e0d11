#include "design/test_room.h"

#include "settings/format.h"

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
    const double length = section * block, gap_length = gap_columns * block,
                 beyond = 4 * length + gap_length;
    const double bottom = -PIT_DEPTH * fmax(tile, highest / 6), sky = 100 * (highest + tile);
    TestRoom test = {
        .room.tile = tile,
        .start = 2.5 * length,
        .width = beyond + 4 * length,
        .top = highest + tile,
        .labels = {{length / 2, highest + tile, format_signed(round(highest / tile) + 1)},
                   {4 * length + gap_length / 2, bottom,
                    phrase("gap %s", format_number(round(gap_length / tile)).text)},
                   {beyond + 3.5 * length, highest,
                    highest > 0 ? format_signed(round(highest / tile)) : (Phrase){""}}}};
    const Box boxes[] = {
        {-length, bottom, 0, sky},
        {0, bottom, length, highest + tile},
        {length, bottom, 4 * length, 0},
        {beyond, bottom, test.width, 0},
        {beyond + length, fmax(study->full.height, tile) / 2, beyond + 2 * length, sky},
        {beyond + 3 * length, bottom, test.width, highest},
        {test.width, bottom, test.width + length, sky}};
    for (int i = 0; i < COUNT_OF(boxes); i++)
        room_add(&test.room, boxes[i], BLOCK_SOLID);
    room_finish(&test.room);
    return test;
}
