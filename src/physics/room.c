#include "physics/room.h"

#include "base/common.h"

#include <math.h>
#include <stdbool.h>

// In tiles. A position this near a boundary counts as on it, to allow for rounding errors.
#define BOUNDARY_TOLERANCE 1e-9

// In tiles. The hero stops this far short of a wall, so as not to count as on its boundary.
#define WALL_CLEARANCE 1e-6

void room_add_columns(Room *room, int count, double floor, double ceiling) {
    for (; count > 0 && room->columns < ROOM_MAX_COLUMNS; count--, room->columns++) {
        room->floor[room->columns] = floor;
        room->ceiling[room->columns] = ceiling;
    }
}

// `side` is -1 or 1, and says which column is meant when x is on a boundary.
static int column_at(const Room *room, double x, int side) {
    return (int)fmax(-1, fmin(room->columns, floor(x / room->tile + side * BOUNDARY_TOLERANCE)));
}

static int nearest_column(const Room *room, double x, int side) {
    return clamp_int(column_at(room, x, side), 0, room->columns - 1);
}

double room_floor_at(const Room *room, double x) {
    return fmax(room->floor[nearest_column(room, x, -1)], room->floor[nearest_column(room, x, 1)]);
}

double room_ceiling_at(const Room *room, double x) {
    return fmin(room->ceiling[nearest_column(room, x, -1)],
                room->ceiling[nearest_column(room, x, 1)]);
}

static bool is_wall(const Room *room, int column, double height) {
    const double tolerance = BOUNDARY_TOLERANCE * room->tile;
    return column < 0 || column >= room->columns || room->floor[column] > height + tolerance ||
           room->ceiling[column] < height - tolerance;
}

double room_move_across(const Room *room, double from, double to, double height) {
    const int direction = to > from ? 1 : -1;
    for (int column = column_at(room, from, direction) + direction;
         to != from && (column_at(room, to, direction) - column) * direction >= 0;
         column += direction)
        if (is_wall(room, column, height))
            return (column + (direction < 0) - direction * WALL_CLEARANCE) * room->tile;
    return to;
}
