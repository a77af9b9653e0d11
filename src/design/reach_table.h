// The widest gap that a jump crosses to each height of ledge.
#ifndef JUMPTUNE_DESIGN_REACH_TABLE_H
#define JUMPTUNE_DESIGN_REACH_TABLE_H

#include "base/list.h"
#include "design/aim.h"
#include "design/study.h"

// The table starts this many tiles below the ground. The limit on rows bounds its size.
enum { REACH_TILES_BELOW = 4, REACH_MAX_ROWS = 10000 };

// A gap is NAN where the ledge is out of reach, or the game has no such jump.
typedef struct {
    int tiles;
    double ledge;
    double gap;          // one jump at full run, with coyote time
    double air_gap;      // and with the air jumps
    double standing_gap; // one jump from rest, with accel
} ReachRow;

typedef struct {
    LIST_OF(ReachRow) rows; // from the lowest
    double tile;
    double widest;
} ReachTable;

// The study's jump. If it has no run speed, it gets one that makes it about twice as wide as it is
// high.
Jump reach_jump(const Study *study);

// There is nothing to free on failure.
bool reach_table_make(const Study *study, Effort effort, ReachTable *table, Error *error);
void reach_table_free(ReachTable *table);

// The gap in tiles, rounded down.
double reach_in_tiles(const ReachTable *table, double gap);

#endif
