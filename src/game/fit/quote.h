// A line of a game's file, kept to be shown.
#ifndef JUMPTUNE_GAME_FIT_QUOTE_H
#define JUMPTUNE_GAME_FIT_QUOTE_H

#include "base/text.h"

// It owns its strings.
typedef struct {
    char *path; // NULL for none
    int line;
    size_t offset; // of the quoted item in the file
    char *text;
} Quote;

// The line that `offset` is in, trimmed, and cut short if it is long.
Quote quote_at(const char *path, const Text *text, size_t offset, int line);
Quote quote_copy(const Quote *quote);
void quote_free(Quote *quote);

#endif
