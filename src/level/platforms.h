// The platforms of a room: the runs of tops that a body has room to stand on.
#ifndef JUMPTUNE_LEVEL_PLATFORMS_H
#define JUMPTUNE_LEVEL_PLATFORMS_H

#include "physics/room.h"

typedef struct {
    double top;
    double from, to;    // the x of a body that stands on it
    double left, right; // the part of the top that he can touch
} Ledge;

// Sorted by top, and then from left to right.
typedef LIST_OF(Ledge) Ledges;

enum { NO_LEDGE = -1 };

Ledges ledges_of(const Room *room, Body body);

// The one that a body stands on there; or NO_LEDGE.
int ledges_find(const Ledges *ledges, const Room *room, double x, double y);

#endif
