// Random levels, for the tests and the benchmark.
#ifndef JUMPTUNE_TESTS_SUPPORT_LEVELS_H
#define JUMPTUNE_TESTS_SUPPORT_LEVELS_H

#include "physics/room.h"
#include "support/random.h"

enum { RANDOM_TILE = 16 };

// Walls on both sides, a floor with pits, and platforms of one to `longest` tiles, some one-way.
// The player has room at the left end of the floor, whose top is at 0. Free it.
Room random_room(Random *random, int columns, int rows, int platforms, int longest,
                 int percent_pits);

#endif
