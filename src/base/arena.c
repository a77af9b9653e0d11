#include "base/arena.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// Small enough that malloc takes each block from its heap, without a system call for each.
enum { BLOCK_BYTES = 32768 };

struct ArenaBlock {
    struct ArenaBlock *older;
    double bytes[];
};

void *arena_allocate(Arena *arena, size_t size) {
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    if (!arena->newest || arena->used + size > arena->capacity) {
        size_t capacity = size > BLOCK_BYTES ? size : BLOCK_BYTES;
        struct ArenaBlock *block = memory_resize(NULL, 1, sizeof *block + capacity);
        block->older = arena->newest;
        *arena = (Arena){block, 0, capacity};
    }
    void *start = arena->newest->bytes + arena->used / sizeof(double);
    arena->used += size;
    return memset(start, 0, size);
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        struct ArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    *arena = (Arena){0};
}
