#include "base/map.h"

#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// The capacity must be a power of two, since `find` masks with it.
enum { INITIAL_CAPACITY = 64 };

struct MapEntry {
    const void *pointer; // NULL in an empty entry
    size_t number;
    int value;
};

// Linear probing. The multiplier is 2^64 over the golden ratio, which spreads nearby keys apart.
static struct MapEntry *find(const Map *map, const void *pointer, size_t number) {
    const uint64_t multiplier = 0x9E3779B97F4A7C15U;
    uint64_t hash = ((uintptr_t)pointer + number * multiplier) * multiplier;
    for (size_t at = (size_t)(hash >> 32);; at++) {
        struct MapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->pointer || (entry->pointer == pointer && entry->number == number))
            return entry;
    }
}

int map_get(const Map *map, const void *pointer, size_t number) {
    return map->capacity > 0 ? find(map, pointer, number)->value : 0;
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity > 0 ? 2 * old.capacity : INITIAL_CAPACITY;
    map->entries = memory_zeroed(map->capacity, sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].pointer)
            *find(map, old.entries[i].pointer, old.entries[i].number) = old.entries[i];
    free(old.entries);
}

void map_set(Map *map, const void *pointer, size_t number, int value) {
    // Linear probing slows down as the table fills, so it grows at three quarters full.
    if (4 * map->count >= 3 * map->capacity)
        grow(map);
    struct MapEntry *entry = find(map, pointer, number);
    map->count += !entry->pointer;
    *entry = (struct MapEntry){pointer, number, value};
}

Map map_copy(const Map *map) {
    Map copy = *map;
    if (map->capacity == 0)
        return copy;
    copy.entries = memory_resize(NULL, map->capacity, sizeof *map->entries);
    memcpy(copy.entries, map->entries, map->capacity * sizeof *map->entries);
    return copy;
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}
