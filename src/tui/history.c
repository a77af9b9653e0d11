#include "tui/history.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void history_start(History *history, const Settings *settings, int capacity) {
    history->entries = memory_resize(history->entries, (size_t)capacity, sizeof(HistoryEntry));
    history->capacity = capacity;
    history->entries[0] = (HistoryEntry){.settings = *settings};
    history->count = 1;
    history->now = 0;
}

void history_free(History *history) {
    free(history->entries);
    *history = (History){0};
}

const HistoryEntry *history_current(const History *history) {
    return &history->entries[history->now];
}

// Drops the oldest quarter.
static void make_room(History *history) {
    int dropped = history->capacity / 4;
    history->now -= dropped;
    memmove(history->entries, history->entries + dropped,
            (size_t)(history->now + 1) * sizeof(HistoryEntry));
}

static void add(History *history, HistoryEntry entry) {
    if (history->now + 1 == history->capacity)
        make_room(history);
    history->entries[++history->now] = entry;
    history->count = history->now + 1;
}

void history_push(History *history, const Settings *settings, Move move) {
    add(history, (HistoryEntry){*settings, move, 1});
}

bool history_reverse_move(History *history, Move move) {
    const HistoryEntry *now = history_current(history);
    if (move.amount == 0 || now->move.row != move.row || now->move.amount != -move.amount ||
        now->entries_back > history->now)
        return false;
    HistoryEntry before = now[-now->entries_back];
    before.entries_back += now->entries_back + 1;
    add(history, before);
    return true;
}

bool history_move(History *history, int direction) {
    if (history->now + direction < 0 || history->now + direction >= history->count)
        return false;
    history->now += direction;
    return true;
}
