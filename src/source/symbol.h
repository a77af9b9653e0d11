// Interned strings: each is stored once and never freed, so equal names are equal pointers.
#ifndef JUMPTUNE_SOURCE_SYMBOL_H
#define JUMPTUNE_SOURCE_SYMBOL_H

#include "base/common.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef const char *Symbol;

Symbol symbol_from_span(const char *start, size_t length);
Symbol symbol_from(const char *text);
Symbol symbol_printf(const char *format, ...) PRINTF_LIKE(1, 2);

// A 64-bit cache for each symbol, initially 0, for a result computed from its text.
uint64_t *symbol_memo(Symbol symbol);

// In these two the symbol may be NULL, which matches nothing.
static inline bool symbol_is(Symbol symbol, const char *text) {
    return symbol && *symbol == *text && strcmp(symbol, text) == 0;
}

// `list` is a string constant, separated by single spaces. The answer is cached by both addresses.
bool symbol_among(Symbol symbol, const char *list);

// In lower case and without "_", so that MoveAndSlide and move_and_slide are one name.
Symbol symbol_folded(Symbol symbol);

#endif
