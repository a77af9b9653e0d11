// A hash table whose key is a pointer and a number, and whose value is an int.
#ifndef JUMPTUNE_BASE_MAP_H
#define JUMPTUNE_BASE_MAP_H

#include <stddef.h>

// Starts as {0}.
typedef struct {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

// 0 for a key that has not been set. `pointer` is never NULL.
int map_get(const Map *map, const void *pointer, size_t number);
void map_set(Map *map, const void *pointer, size_t number, int value);
Map map_copy(const Map *map);
void map_free(Map *map);

#endif
