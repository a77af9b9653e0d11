// What a write would change, as text for a terminal. Users' text is escaped.
#ifndef JUMPTUNE_SESSION_WRITE_PREVIEW_H
#define JUMPTUNE_SESSION_WRITE_PREVIEW_H

#include "session/write/write.h"

// Each line before and after, with what else uses its number. Copies are numbered from 1.
void preview_edits(const Write *write, Text *out);

// The edit that preview_edits numbers so; NULL for none.
const Edit *preview_copy(const Write *write, int number);

// Each figure before and after, as the files alone give them, and the doubts that the write adds.
void preview_figures(const Write *write, Text *out);

// "the game's jump is 64 px high.", and what the kept settings make of it if that differs.
void preview_height(const Write *write, Text *out);

// "1.166667, which is 0.1666667 (16.7%) over"
Phrase preview_overshoot(double reached, double target);

#endif
