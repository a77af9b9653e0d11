// Finding a place in a text again, after the text around it and the number at it have changed.
#ifndef JUMPTUNE_IO_ANCHOR_H
#define JUMPTUNE_IO_ANCHOR_H

#include "base/text.h"

// It owns its strings.
typedef struct {
    char *before, *after; // the text around the number
    int index, count;     // among the places whose lines start alike, whatever their numbers
} Anchor;

Anchor anchor_at(const Text *text, Span number);
void anchor_free(Anchor *anchor);

// False if the place has gone, or cannot be told from another.
bool anchor_find(const Anchor *anchor, const Text *text, size_t *offset);

#endif
