// A place to play in: boxes that stop a body, which is a box too. Heights are up-positive.
#ifndef JUMPTUNE_PHYSICS_ROOM_H
#define JUMPTUNE_PHYSICS_ROOM_H

#include "base/list.h"

#include <stdbool.h>

// A one-way block stops only a fall onto its top. A spring stops nothing.
typedef enum { BLOCK_SOLID, BLOCK_ONE_WAY, BLOCK_SPRING } BlockKind;

typedef struct {
    double left, bottom, right, top;
} Box;

typedef struct {
    Box box;
    BlockKind kind;
    int spring; // which of the player's springs it is
} Block;

// Starts as {.tile = T}. Add its blocks, and then call room_finish.
typedef struct {
    double tile;
    LIST_OF(Block) blocks;
    Box bounds;

    // Square cells over the bounds. Cell i touches the blocks listed from first[i] to first[i + 1].
    double cell_size;
    int columns, rows;
    int *first, *listed;
} Room;

// A body's x is that of its middle, and its y that of its feet.
typedef struct {
    double width, height;
    bool has_margin; // its engine keeps it apart from blocks, and rounds off their corners
} Body;

// Where a move ends, and what stopped it.
typedef struct {
    double x, y;
    int wall;          // the side that it was stopped on, -1 or 1; or 0
    int floor;         // 1 if it was stopped by a floor, -1 by a ceiling; or 0
    bool is_at_corner; // before the move he was neither beside nor over what stopped him
} Contact;

void room_add(Room *room, Box box, BlockKind kind);
void room_finish(Room *room);
void room_free(Room *room);

// Lengths that differ by less count as equal, to allow for rounding errors.
static inline double room_tolerance(const Room *room) {
    return 1e-9 * room->tile;
}

// Calls `visit` for every block that overlaps the box, perhaps more than once, until it returns
// true.
bool room_visit(const Room *room, Box box, bool (*visit)(void *context, const Block *block),
                void *context);

// The first block of that kind that overlaps the box; NULL for none.
const Block *room_find(const Room *room, Box box, BlockKind kind);

Box body_box(Body body, double x, double y);

// Moves in a straight line, and slides along what it meets.
Contact room_move(const Room *room, Body body, double x, double y, double dx, double dy);

// A block that the body stands on there; NULL for none.
const Block *room_floor_at(const Room *room, Body body, double x, double y);

#endif
