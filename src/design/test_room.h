// A room that is sized to a jump: a ledge just out of reach, a gap, a low ceiling, and a ledge just
// in reach.
#ifndef JUMPTUNE_DESIGN_TEST_ROOM_H
#define JUMPTUNE_DESIGN_TEST_ROOM_H

#include "design/reach_table.h"
#include "physics/room.h"

typedef struct {
    Room room;
    double start; // x
    double pit;   // the height of the gap's floor
    double top;   // the greatest height that the picture must show
} TestRoom;

TestRoom test_room_make(const Study *study, const ReachTable *table);

#endif
