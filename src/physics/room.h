// A place to play in: a row of columns, each with a floor and perhaps a ceiling.
#ifndef JUMPTUNE_PHYSICS_ROOM_H
#define JUMPTUNE_PHYSICS_ROOM_H

enum { ROOM_MAX_COLUMNS = 256 };

// x is 0 at the left of the first column. Beyond each end is a wall.
typedef struct {
    double tile; // the width of a column
    int columns;
    double floor[ROOM_MAX_COLUMNS];
    double ceiling[ROOM_MAX_COLUMNS]; // the highest that the hero's feet can be; INFINITY for none
} Room;

// Columns past ROOM_MAX_COLUMNS are dropped.
void room_add_columns(Room *room, int count, double floor, double ceiling);

// On the boundary between two columns, the higher floor and the lower ceiling.
double room_floor_at(const Room *room, double x);
double room_ceiling_at(const Room *room, double x);

// The x that a move from `from` towards `to` reaches at this height, stopping at any wall.
double room_move_across(const Room *room, double from, double to, double height);

#endif
