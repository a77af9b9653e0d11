#include "physics/room.h"

#include "base/common.h"

#include <math.h>
#include <stdbool.h>

// As shares of a tile: what counts as on a line, for sums that have been rounded; and how far short
// of a wall the hero stops, so as not to be on its line.
#define ON_LINE 1e-9
#define WALL_CLEARANCE 1e-6

void room_add_columns(Room *room, int count, double floor, double ceiling) {
    for (; count > 0 && room->columns < ROOM_MAX_COLUMNS; count--, room->columns++) {
        room->floor[room->columns] = floor;
        room->ceiling[room->columns] = ceiling;
    }
}

// `side` is -1 or 1, and says which column is meant on a line.
static int column_at(const Room *room, double x, int side) {
    return (int)fmax(-1, fmin(room->columns, floor(x / room->tile + side * ON_LINE)));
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
    const double tolerance = ON_LINE * room->tile;
    return column < 0 || column >= room->columns || room->floor[column] > height + tolerance ||
           room->ceiling[column] < height - tolerance;
}

double room_move_across(const Room *room, double from, double to, double height) {
    const int way = to > from ? 1 : -1;
    for (int column = column_at(room, from, way) + way;
         to != from && (column_at(room, to, way) - column) * way >= 0; column += way)
        if (is_wall(room, column, height))
            return (column + (way < 0) - way * WALL_CLEARANCE) * room->tile;
    return to;
}
