#include "level/platforms.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double from, to;
} Interval;

typedef LIST_OF(Interval) Intervals;

static int compare_intervals(const void *a, const void *b) {
    const double difference = ((const Interval *)a)->from - ((const Interval *)b)->from;
    return (difference > 0) - (difference < 0);
}

static void sort_intervals(Intervals *intervals) {
    if (intervals->count > 0)
        qsort(intervals->items, (size_t)intervals->count, sizeof(Interval), compare_intervals);
}

static bool note_obstacle(void *context, const Block *block) {
    if (block->kind != BLOCK_ONE_WAY)
        LIST_ADD(*(Intervals *)context, (Interval){block->box.left, block->box.right});
    return false;
}

// Adds the parts of one floor that nothing is in the way of.
static void add_floor(Ledges *ledges, const Room *room, Body body, Interval floor, double top) {
    const double tolerance = room_tolerance(room), half = body.width / 2;
    const double first = floor.from - half, last = floor.to + half;
    Intervals obstacles = {0};
    room_visit(
        room,
        (Box){first - half, top + 2 * tolerance, last + half, top + body.height - 2 * tolerance},
        note_obstacle, &obstacles);
    sort_intervals(&obstacles);
    LIST_ADD(obstacles, (Interval){INFINITY, INFINITY});
    double from = first;
    for (int i = 0; i < obstacles.count; i++) {
        const double to = fmin(last, obstacles.items[i].from - half);
        const Ledge ledge = {top, from, to, fmax(floor.from, from - half),
                             fmin(floor.to, to + half)};
        if (to > from - tolerance && ledge.right - ledge.left > 4 * tolerance)
            LIST_ADD(*ledges, ledge);
        from = fmax(from, obstacles.items[i].to + half);
    }
    free(obstacles.items);
}

// A body walks across a gap that is narrower than itself.
static void add_floors(Ledges *ledges, const Room *room, Body body, Intervals *tops, double top) {
    sort_intervals(tops);
    for (int i = 0; i < tops->count;) {
        Interval floor = tops->items[i++];
        for (; i < tops->count &&
               tops->items[i].from < floor.to + body.width - 2 * room_tolerance(room);
             i++)
            floor.to = fmax(floor.to, tops->items[i].to);
        add_floor(ledges, room, body, floor, top);
    }
    tops->count = 0;
}

Ledges ledges_of(const Room *room, Body body) {
    Ledges ledges = {0};
    Intervals tops = {0};
    double top = -INFINITY;
    for (int i = 0; i < room->blocks.count; i++) {
        const Block *block = &room->blocks.items[i];
        if (block->box.top > top + room_tolerance(room)) {
            add_floors(&ledges, room, body, &tops, top);
            top = block->box.top;
        }
        if (block->kind != BLOCK_SPRING)
            LIST_ADD(tops, (Interval){block->box.left, block->box.right});
    }
    add_floors(&ledges, room, body, &tops, top);
    free(tops.items);
    return ledges;
}

int ledges_find(const Ledges *ledges, const Room *room, double x, double y) {
    const double tolerance = 4 * room_tolerance(room);
    int low = 0, high = ledges->count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        const Ledge *ledge = &ledges->items[middle];
        const bool is_level = fabs(ledge->top - y) <= tolerance;
        if (is_level && x >= ledge->from - tolerance && x <= ledge->to + tolerance)
            return middle;
        if (is_level ? ledge->to < x : ledge->top < y)
            low = middle + 1;
        else
            high = middle;
    }
    return NO_LEDGE;
}
