// A room that is sized to a jump: a ledge just out of reach, a gap, a low ceiling, and a ledge just
// in reach.
#ifndef JUMPTUNE_DESIGN_TEST_ROOM_H
#define JUMPTUNE_DESIGN_TEST_ROOM_H

#include "design/reach_table.h"
#include "physics/room.h"

typedef struct {
    double x, height; // of the middle of a ledge's top, or of the gap's floor
    Phrase text;
} RoomLabel;

// The hero is a point in it.
typedef struct {
    Room room;
    double start; // x
    double width;
    double top; // the greatest height that the picture must show
    RoomLabel labels[3];
} TestRoom;

// Free its room.
TestRoom test_room_make(const Study *study, const ReachTable *table);

static inline Body point_body(double tile) {
    return (Body){.width = 1e-7 * tile, .height = 1e-7 * tile};
}

#endif
