// Random games, played and printed as their authors might print them.
#ifndef JUMPTUNE_TESTS_SUPPORT_LOGGING_H
#define JUMPTUNE_TESTS_SUPPORT_LOGGING_H

#include "support/random.h"

enum { MAX_PLAYED_FRAMES = 400 };

typedef struct {
    Settings settings;
    double height[MAX_PLAYED_FRAMES]; // from the take-off, which is frame 0
    int frames;                       // including the landing frame
} PlayedJump;

// A jump of a real game's size, 30 to 300 px, in any model and order and with any of the frame's
// rules.
PlayedJump random_played_jump(Random *random);

// Prints a jump as a log in a random layout, with rows at rest before and after. Heights have six
// digits, or are whole pixels.
void print_log(Random *random, const double *heights, int frames, bool is_whole, Text *out);

#endif
