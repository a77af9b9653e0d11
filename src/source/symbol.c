#include "source/symbol.h"

#include "base/arena.h"
#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct Interned {
    struct Interned *next; // in its bucket
    Symbol folded;
    uint64_t memo;
    uint32_t hash;
    char text[];
} Interned;

typedef struct {
    Interned *first;
} Bucket;

static struct {
    Arena arena;
    Bucket *buckets;
    size_t bucket_count; // a power of two
    size_t count;
} table;

// FNV-1a.
static uint32_t hash_of(const char *start, size_t length) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)start[i]) * 16777619U;
    return hash;
}

static void grow_table(void) {
    size_t count = table.bucket_count > 0 ? 4 * table.bucket_count : 1024;
    Bucket *buckets =
        memset(memory_resize(NULL, count, sizeof *buckets), 0, count * sizeof *buckets);
    for (size_t i = 0; i < table.bucket_count; i++) {
        for (Interned *entry = table.buckets[i].first, *next; entry; entry = next) {
            next = entry->next;
            entry->next = buckets[entry->hash & (count - 1)].first;
            buckets[entry->hash & (count - 1)].first = entry;
        }
    }
    free(table.buckets);
    table.buckets = buckets;
    table.bucket_count = count;
}

Symbol symbol_from_span(const char *start, size_t length) {
    if (table.count >= table.bucket_count)
        grow_table();
    uint32_t hash = hash_of(start, length);
    Bucket *bucket = &table.buckets[hash & (table.bucket_count - 1)];
    for (const Interned *entry = bucket->first; entry; entry = entry->next)
        if (entry->hash == hash && strncmp(entry->text, start, length) == 0 && !entry->text[length])
            return entry->text;
    Interned *entry = arena_allocate(&table.arena, sizeof *entry + length + 1);
    memcpy(entry->text, start, length);
    entry->hash = hash;
    entry->next = bucket->first;
    bucket->first = entry;
    table.count++;
    return entry->text;
}

// Following a game asks the same few questions of the same few names on every frame.
enum { CACHE_BITS = 12, CACHE_SIZE = 1 << CACHE_BITS };

static size_t cache_index(uint64_t key) {
    return (size_t)(key * 0x9E3779B97F4A7C15U >> (64 - CACHE_BITS));
}

Symbol symbol_from(const char *text) {
    static Symbol recent[CACHE_SIZE]; // by the address of the text
    Symbol *cached = &recent[cache_index((uintptr_t)text)];
    if (*cached != text && (!*cached || strcmp(*cached, text) != 0))
        *cached = symbol_from_span(text, strlen(text));
    return *cached;
}

static Interned *entry_of(Symbol symbol) {
    // The union removes const: callers may not change the text, but this file may change its entry.
    union {
        Symbol text;
        Interned *entry;
    } start = {symbol - offsetof(Interned, text)};
    return start.entry;
}

uint64_t *symbol_memo(Symbol symbol) {
    return &entry_of(symbol)->memo;
}

static bool is_in_list(Symbol symbol, const char *list) {
    for (const char *at = list; (at = strchr(at, *symbol)); at++) {
        if (at > list && at[-1] != ' ')
            continue;
        size_t same = 1;
        while (symbol[same] && symbol[same] != ' ' && symbol[same] == at[same])
            same++;
        if (!symbol[same] && (at[same] == ' ' || !at[same]))
            return true;
    }
    return false;
}

bool symbol_among(Symbol symbol, const char *list) {
    static struct {
        Symbol symbol;
        const char *list;
        bool is_among;
    } recent[CACHE_SIZE];
    if (!symbol || !*symbol)
        return false;
    const size_t at = cache_index((uintptr_t)symbol * 31 + (uintptr_t)list);
    if (recent[at].symbol != symbol || recent[at].list != list) {
        recent[at].symbol = symbol;
        recent[at].list = list;
        recent[at].is_among = is_in_list(symbol, list);
    }
    return recent[at].is_among;
}

Symbol symbol_folded(Symbol symbol) {
    if (!symbol || entry_of(symbol)->folded)
        return symbol ? entry_of(symbol)->folded : NULL;
    char *letters = memory_copy_string(symbol);
    size_t length = 0;
    for (const char *at = symbol; *at; at++)
        if (*at != '_')
            letters[length++] = (char)tolower((unsigned char)*at);
    entry_of(symbol)->folded = symbol_from_span(letters, length);
    free(letters);
    return entry_of(symbol)->folded;
}

Symbol symbol_printf(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    Symbol symbol = symbol_from_span(text.bytes, text.length);
    text_free(&text);
    return symbol;
}
