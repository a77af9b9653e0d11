// Undo and redo, and the exact reversal of slider steps.
#ifndef JUMPTUNE_TUI_HISTORY_H
#define JUMPTUNE_TUI_HISTORY_H

#include "base/list.h"
#include "settings/settings.h"

// The change that made an entry. For a slider step, `amount` is in tenths of a step. It is 0 for a
// change that has no opposite.
typedef struct {
    int row;
    int amount;
} Move;

typedef struct {
    Settings settings;
    Move move;
} HistoryEntry;

typedef struct {
    struct StoredEntry *entries;
    int count, capacity;
    int now;              // the index of the current entry
    HistoryEntry current; // that entry in full
    LIST_OF(struct StoredSources) sources;
} History;

// For the user's own jump and the lesson's example. With both full, the screen stays within 4 MiB.
enum { HISTORY_OWN_CAPACITY = 280, HISTORY_EXAMPLE_CAPACITY = 40 };

// Clears the history and makes `settings` its only entry. When it is full, the oldest are dropped.
void history_start(History *history, const Settings *settings, int capacity);
void history_free(History *history);
const HistoryEntry *history_current(const History *history);

// Adds an entry after the current one, and drops what could have been redone.
void history_push(History *history, const Settings *settings, Move move);

// If the current entry was made by the opposite of `move`, adds an entry with the settings from
// before it. Steps round, so Right then Left would not otherwise restore the same value.
bool history_reverse_move(History *history, Move move);

// `direction` is -1 to undo and 1 to redo. False if there is nothing there.
bool history_move(History *history, int direction);

#endif
