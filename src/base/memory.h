// Allocation that either succeeds or ends the program with a message.
#ifndef JUMPTUNE_BASE_MEMORY_H
#define JUMPTUNE_BASE_MEMORY_H

#include <stddef.h>

void *memory_resize(void *block, size_t count, size_t size);
void *memory_zeroed(size_t count, size_t size);

// Makes room for `count` items, doubling `*capacity` as needed.
void *memory_reserve(void *block, int count, int *capacity, size_t size);
char *memory_copy_span(const char *start, size_t length);
char *memory_copy_string(const char *string);

#endif
