// Many small allocations that are freed together.
#ifndef JUMPTUNE_BASE_ARENA_H
#define JUMPTUNE_BASE_ARENA_H

#include <stddef.h>

// Starts as {0}.
typedef struct {
    struct ArenaBlock *newest;
    size_t used, capacity; // of the newest block
} Arena;

// Zeroed, and aligned for a pointer or a double.
void *arena_allocate(Arena *arena, size_t size);
void arena_free(Arena *arena);

#endif
