#include "tui/history.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

// Half of a Settings is its sources, which seldom change, so entries share them.
struct StoredSources {
    SourceScale source[SETTING_COUNT];
};

struct StoredEntry {
    unsigned char settings[offsetof(Settings, source)];
    int sources;
    Move move;
    int entries_back; // the distance to the entry that the move started from
};

static void show(History *history, int index) {
    const struct StoredEntry *entry = &history->entries[index];
    Settings *settings = &history->current.settings;
    history->now = index;
    history->current.move = entry->move;
    memcpy(settings, entry->settings, sizeof entry->settings);
    memcpy(settings->source, history->sources.items[entry->sources].source,
           sizeof settings->source);
}

static bool sources_equal(const SourceScale *a, const SourceScale *b) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (a[id].unit != b[id].unit || a[id].whole != b[id].whole)
            return false;
        if (a[id].window != b[id].window || a[id].form != b[id].form)
            return false;
    }
    return true;
}

static int store_sources(History *history, const Settings *settings) {
    struct StoredSources added;
    for (int i = 0; i < history->sources.count; i++)
        if (sources_equal(history->sources.items[i].source, settings->source))
            return i;
    memcpy(added.source, settings->source, sizeof added.source);
    return LIST_ADD(history->sources, added);
}

// When it is full, the oldest quarter is dropped.
static void add(History *history, struct StoredEntry entry) {
    if (history->now + 1 == history->capacity) {
        const int dropped = history->capacity / 4;
        history->now -= dropped;
        memmove(history->entries, history->entries + dropped,
                (size_t)(history->now + 1) * sizeof entry);
    }
    history->count = history->now + 2;
    history->entries[history->now + 1] = entry;
    show(history, history->now + 1);
}

void history_start(History *history, const Settings *settings, int capacity) {
    history->entries = memory_resize(history->entries, (size_t)capacity, sizeof *history->entries);
    history->capacity = capacity;
    history->now = -1;
    history->sources.count = 0;
    history_push(history, settings, (Move){0});
}

void history_free(History *history) {
    free(history->entries);
    free(history->sources.items);
    *history = (History){0};
}

const HistoryEntry *history_current(const History *history) {
    return &history->current;
}

void history_push(History *history, const Settings *settings, Move move) {
    struct StoredEntry entry = {
        .sources = store_sources(history, settings), .move = move, .entries_back = 1};
    memcpy(entry.settings, settings, sizeof entry.settings);
    add(history, entry);
}

bool history_reverse_move(History *history, Move move) {
    const struct StoredEntry *now = &history->entries[history->now];
    const bool is_opposite = now->move.row == move.row && now->move.amount == -move.amount;
    if (move.amount == 0 || !is_opposite || now->entries_back > history->now)
        return false;
    struct StoredEntry before = now[-now->entries_back];
    before.entries_back += now->entries_back + 1;
    add(history, before);
    return true;
}

bool history_move(History *history, int direction) {
    if (history->now + direction < 0 || history->now + direction >= history->count)
        return false;
    show(history, history->now + direction);
    return true;
}
