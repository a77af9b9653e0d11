#include "tui/history.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOMENTS_MOST = 600 };

void history_start(History *history, const Settings *settings) {
    history->moments = memory_resize(history->moments, MOMENTS_MOST, sizeof(Moment));
    history->moments[0] = (Moment){.settings = *settings};
    history->count = 1;
    history->now = 0;
}

void history_free(History *history) {
    free(history->moments);
    *history = (History){0};
}

const Moment *history_now(const History *history) {
    return &history->moments[history->now];
}

// Drops the oldest quarter.
static void make_room(History *history) {
    int dropped = MOMENTS_MOST / 4;
    history->now -= dropped;
    memmove(history->moments, history->moments + dropped,
            (size_t)(history->now + 1) * sizeof(Moment));
}

static void add(History *history, Moment moment) {
    if (history->now + 1 == MOMENTS_MOST)
        make_room(history);
    history->moments[++history->now] = moment;
    history->count = history->now + 1;
}

void history_push(History *history, const Settings *settings, Move move) {
    add(history, (Moment){*settings, move, 1});
}

bool history_take_back(History *history, Move move) {
    const Moment *now = history_now(history);
    if (move.amount == 0 || now->move.row != move.row || now->move.amount != -move.amount ||
        now->since > history->now)
        return false;
    Moment before = now[-now->since];
    before.since += now->since + 1;
    add(history, before);
    return true;
}

bool history_travel(History *history, int direction) {
    if (history->now + direction < 0 || history->now + direction >= history->count)
        return false;
    history->now += direction;
    return true;
}
