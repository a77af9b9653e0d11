// Arrays that grow. Each starts as {0}, and is freed with free(list.items).
#ifndef JUMPTUNE_BASE_LIST_H
#define JUMPTUNE_BASE_LIST_H

#include "base/memory.h"

#define LIST_OF(Type)                                                                              \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot take them */             \
        int count, capacity;                                                                       \
    }

// Appends an item and gives its index. This invalidates pointers into the list, and evaluating the
// item must not change the list.
#define LIST_ADD(list, ...)                                                                        \
    ((list).items = memory_reserve((list).items, (list).count + 1, &(list).capacity,               \
                                   sizeof *(list).items /* NOLINT(bugprone-sizeof-expression) */), \
     (list).items[(list).count] = (__VA_ARGS__), (list).count++)

#endif
