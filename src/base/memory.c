#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *memory_resize(void *block, size_t count, size_t size) {
    // realloc may return NULL for 0 bytes, so it is never asked for that.
    const bool is_empty = count == 0 || size == 0;
    void *resized =
        is_empty || count < SIZE_MAX / size ? realloc(block, is_empty ? 1 : count * size) : NULL;
    if (!resized) {
        fputs("jumptune: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return resized;
}

void *memory_zeroed(size_t count, size_t size) {
    return memset(memory_resize(NULL, count, size), 0, count * size);
}

void *memory_reserve(void *block, int count, int *capacity, size_t size) {
    if (block && count <= *capacity)
        return block;
    *capacity = count > 2 * *capacity + 8 ? count : 2 * *capacity + 8;
    return memory_resize(block, (size_t)*capacity, size);
}

char *memory_copy_span(const char *start, size_t length) {
    char *copy = memory_resize(NULL, length + 1, 1);
    memcpy(copy, start, length);
    copy[length] = '\0';
    return copy;
}

char *memory_copy_string(const char *string) {
    return memory_copy_span(string, strlen(string));
}
