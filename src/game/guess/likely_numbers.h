// The numbers likeliest to be a force or a gravity, in a project whose code cannot be followed.
#ifndef JUMPTUNE_GAME_GUESS_LIKELY_NUMBERS_H
#define JUMPTUNE_GAME_GUESS_LIKELY_NUMBERS_H

#include "base/text.h"
#include "source/folder.h"

typedef enum { SOUGHT_FORCE, SOUGHT_GRAVITY, SOUGHT_SPRING, SOUGHT_COUNT } Sought;

enum { MAX_LIKELY_NUMBERS = 12 };

typedef struct {
    int file; // in the folder's list
    int line;
    size_t offset;
    Phrase text; // of its line, with each run of spaces as one
    int score;
} LikelyNumber;

// The likeliest first.
typedef struct {
    LikelyNumber items[MAX_LIKELY_NUMBERS];
    int count;
} LikelyNumbers;

// Fills `likely` for each Sought, from the names on each line, above it and in its path.
void likely_numbers_find(const FolderFiles *files, LikelyNumbers likely[SOUGHT_COUNT]);

#endif
