// A line of a game's file, kept to be shown.
#ifndef JUMPTUNE_GAME_QUOTE_H
#define JUMPTUNE_GAME_QUOTE_H

#include "base/text.h"

// Everything in it is owned.
typedef struct {
    char *path; // NULL for none
    int line;
    size_t offset; // in the file, of what the line is quoted for
    char *text;
} Quote;

// The line that `offset` is in, trimmed, and cut short if it is long.
Quote quote_at(const char *path, const Text *text, size_t offset, int line);
void quote_free(Quote *quote);

#endif
