#include "support/levels.h"

static void add_tiles(Room *room, int column, int row, Box size, BlockKind kind) {
    room_add(room,
             (Box){column * RANDOM_TILE, row * RANDOM_TILE, (column + size.right) * RANDOM_TILE,
                   (row + size.top) * RANDOM_TILE},
             kind);
}

Room random_room(Random *random, int columns, int rows, int platforms, int longest,
                 int percent_pits) {
    Room room = {.tile = RANDOM_TILE};
    add_tiles(&room, -1, -1, (Box){.right = 1, .top = 3 * rows}, BLOCK_SOLID);
    add_tiles(&room, columns, -1, (Box){.right = 1, .top = 3 * rows}, BLOCK_SOLID);
    for (int column = 0; column < columns; column++)
        if (column < 2 || !random_chance(random, percent_pits))
            add_tiles(&room, column, -1, (Box){.right = 1, .top = 1}, BLOCK_SOLID);
    for (int i = 0; i < platforms; i++) {
        const int length = random_int(random, 1, longest),
                  column = random_int(random, 2, columns - length);
        const int row = random_int(random, 0, rows - 1);
        add_tiles(&room, column, row, (Box){.right = length, .top = 1},
                  random_int(random, 0, 4) == 0 ? BLOCK_ONE_WAY : BLOCK_SOLID);
    }
    room_finish(&room);
    return room;
}
