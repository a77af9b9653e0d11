#include "game/eval/walker.h"

#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>

// Bounds on one walker's searching and memory: about a tenth of a second, and 40 MiB.
enum { MAX_SEARCHED = 4000000, MAX_SLOTS = 250000, MAX_TERMS = 600000, MAX_DEPTH = 400 };

void walker_start(Walker *walker, Codebase *codebase, const Node *statement) {
    *walker = (Walker){.codebase = codebase,
                       .heap = heap_start(),
                       .terms = terms_start(),
                       .language = codebase->files.items[statement->file].language,
                       .statement = statement,
                       .step_limit = LONG_MAX / 2,
                       .frame = -1};
    walker->has_loaded = memory_zeroed((size_t)codebase->files.count, sizeof(bool));
    walker->globals = heap_new(&walker->heap, OBJECT_MODULE, 0);
    walker->registry = heap_new(&walker->heap, OBJECT_PLAIN, 0);
    walker->scope = walker->globals;
}

void walker_free(Walker *walker) {
    heap_free(&walker->heap);
    terms_free(&walker->terms);
    free(walker->guesses.items);
    free(walker->omissions.items);
    map_free(&walker->omitted);
    free(walker->has_loaded);
    map_free(&walker->key_positions);
    free(walker->keys.items);
    map_free(&walker->class_positions);
    free(walker->class_definitions.items);
    map_free(&walker->followed);
    map_free(&walker->literal_terms);
    map_free(&walker->vector_precisions);
}

static bool has_used_all(const Walker *walker) {
    return walker->steps >= walker->last_step || walker->heap.slots.count > MAX_SLOTS ||
           walker->terms.list.count > MAX_TERMS;
}

bool walker_is_over_budget(const Walker *walker) {
    return walker->steps >= walker->step_limit || walker->depth > MAX_DEPTH || has_used_all(walker);
}

bool walker_is_exhausted(const Walker *walker) {
    return has_used_all(walker) || walker->searched >= MAX_SEARCHED;
}

void walker_omit(Walker *walker, const Node *node, const char *reason) {
    if (map_get(&walker->omitted, node, 0))
        return;
    map_set(&walker->omitted, node, 0, 1);
    LIST_ADD(walker->omissions, (Omission){node, reason});
}

bool walker_may_search(Walker *walker) {
    return walker->searched++ < MAX_SEARCHED;
}

int walker_guess(Walker *walker, const Node *node, const char *reason, Symbol name) {
    LIST_ADD(walker->guesses, (Guess){node, reason, name ? name : "this"});
    return walker->guesses.count;
}

// Joins a prefix and a name, as in "get speed". The cache is keyed by the prefix's address.
Symbol walker_key(Walker *walker, const char *prefix, Symbol name) {
    int position = map_get(&walker->key_positions, name, (size_t)(uintptr_t)prefix);
    if (position > 0)
        return walker->keys.items[position - 1];
    LIST_ADD(walker->keys, symbol_from(phrase("%s %s", prefix, name).text));
    map_set(&walker->key_positions, name, (size_t)(uintptr_t)prefix, walker->keys.count);
    return walker->keys.items[walker->keys.count - 1];
}

// The named list in the registry, made if need be. It is restored with the rest of the heap.
int walker_list(Walker *walker, const char *name) {
    return heap_child(&walker->heap, heap_slot(&walker->heap, walker->registry, symbol_from(name)),
                      OBJECT_LIST);
}

Datum opaque_new(Walker *walker, Symbol name) {
    Datum unknown = datum_unknown(name);
    unknown.id = heap_new(&walker->heap, OBJECT_OPAQUE, 0);
    object_at(&walker->heap, unknown.id)->name = name;
    return unknown;
}

Context walker_enter(Walker *walker, int scope, int file) {
    Context context = {walker->scope, walker->language, walker->statement,
                       walker->step_limit - walker->steps};
    walker->scope = scope;
    walker->has_loaded[file] = true;
    if (walker->codebase->files.items[file].language)
        walker->language = walker->codebase->files.items[file].language;
    walker->step_limit = walker->steps + STEPS_PER_ENTRY;
    return context;
}

// The steps taken since walker_enter do not count against the caller's limit.
void walker_leave(Walker *walker, Context context) {
    walker->scope = context.scope;
    walker->language = context.language;
    walker->statement = context.statement;
    walker->step_limit = walker->steps + context.steps_left;
}
