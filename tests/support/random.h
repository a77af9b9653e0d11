// Seeded randomness, the same on every machine, and random jumps made from it.
#ifndef JUMPTUNE_TESTS_SUPPORT_RANDOM_H
#define JUMPTUNE_TESTS_SUPPORT_RANDOM_H

#include "settings/settings.h"

#include <stdint.h>

// Starts as {seed}. Draw once in a call's arguments at most: compilers order them differently.
typedef struct {
    uint64_t state;
} Random;

// Both ends included.
int random_int(Random *random, int low, int high);
bool random_chance(Random *random, int percent);
double random_between(Random *random, double low, double high);

// Any model, order and engine, with a mix of modifiers. The numbers are short decimals, so that
// ties are common. It lands within a few hundred frames, though it may never rise.
Settings random_jump(Random *random);

// The same without round-move and round-speed, so that the height varies continuously.
Settings random_unrounded_jump(Random *random);

#endif
