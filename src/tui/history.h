// Undo and redo, and the memory that lets a step be taken back exactly.
#ifndef JUMPTUNE_TUI_HISTORY_H
#define JUMPTUNE_TUI_HISTORY_H

#include "settings/settings.h"

// What made an entry. Slider steps are counted in tenths; `amount` is 0 for what has no opposite.
typedef struct {
    int row;
    int amount;
} Move;

typedef struct {
    Settings settings;
    Move move;
    int since; // how many entries back that move started from
} HistoryEntry;

typedef struct {
    HistoryEntry *entries;
    int count;
    int now;
} History;

// Forgets all else.
void history_start(History *history, const Settings *settings);
void history_free(History *history);
const HistoryEntry *history_now(const History *history);

// Adds an entry after the present one, and drops what could have been redone.
void history_push(History *history, const Settings *settings, Move move);

// If the present entry was made by the opposite of `move`, goes back to what was before it, as a
// new entry. Rounding makes Right then Left inexact any other way.
bool history_take_back(History *history, Move move);

// `direction` is -1 to undo and 1 to redo. False if there is nothing there.
bool history_move(History *history, int direction);

#endif
