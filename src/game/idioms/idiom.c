#include "game/idioms/idiom.h"

#include "game/platforms/platform.h"

Symbol call_argument_name(const Call *call, int index) {
    return index < call->count ? node_last_name(call->argument_node[index]) : NULL;
}

Datum opaque_new(Walker *walker, Symbol name) {
    Datum unknown = datum_unknown(name);
    unknown.id = heap_new(&walker->heap, OBJECT_OPAQUE, 0);
    object_at(&walker->heap, unknown.id)->name = name;
    return unknown;
}

// Searching the rows is slow, so the result is cached: the row's index plus 1, or -1 for none.
static Datum try_table(Walker *walker, const Idiom *table, const Call *call) {
    size_t key = (size_t)(uintptr_t)table;
    int row = table ? map_get(&walker->idioms, call->name, key) : -1;
    if (row == 0) {
        while (table[row].names && !symbol_among(call->name, table[row].names))
            row++;
        row = table[row].names ? row + 1 : -1;
        map_set(&walker->idioms, call->name, key, row);
    }
    return row > 0 ? table[row - 1].follow(walker, call) : idiom_no_match();
}

// A call with no idiom returns an unknown. It depends on the level if an argument does, as in a
// library's collision test.
static Datum call_unknown(Walker *walker, const Call *call) {
    Datum result = opaque_new(walker, call->node ? node_last_name(call->node) : call->name);
    // A call that creates an object is likely to succeed, whatever position it is given.
    bool creates = (words_of(result.text) & (WORD_SET_UP | WORD_COLLISION)) == WORD_SET_UP;
    result.likely_truth = creates ? 1 : 0;
    for (int i = 0; i < call->count; i++) {
        if (!creates && (call->argument[i].height_kind != HEIGHT_NONE ||
                         (call->argument[i].flags & DATUM_DEPENDS_ON_LEVEL)))
            result.flags |= DATUM_DEPENDS_ON_LEVEL;
        if (!words_of(result.text) && call->argument[i].kind == DATUM_TEXT &&
            words_of(call->argument[i].text))
            result.text = call->argument[i].text;
    }
    return result;
}

Datum idiom_call(Walker *walker, const Call *call) {
    const Idiom *const tables[] = {INPUT_IDIOMS,
                                   walker->platform->idioms,
                                   walker->platform->more_idioms,
                                   VECTOR_IDIOMS,
                                   MATH_IDIOMS,
                                   TIME_IDIOMS,
                                   BODY_IDIOMS,
                                   OBJECT_IDIOMS};
    Datum result = idiom_no_match();
    if (!call->name)
        return datum_unknown(NULL);
    for (int i = 0; i < COUNT_OF(tables) && result.kind == DATUM_ABSENT; i++)
        result = try_table(walker, tables[i], call);
    if (result.kind != DATUM_ABSENT)
        return result;
    if (call->receiver.kind == DATUM_KEY)
        return key_member(walker, call->receiver, call->name);
    return answer_collision_call(walker, call, false, &result) ? result
                                                               : call_unknown(walker, call);
}

bool idiom_member(Walker *walker, Datum object, Symbol name, Datum *result) {
    if (walker->platform->member && walker->platform->member(walker, object, name, result))
        return true;
    *result = vector_member(walker, object, name);
    if (result->kind == DATUM_ABSENT)
        *result = input_member(walker, object, name);
    if (result->kind == DATUM_ABSENT)
        *result = object_member(walker, object, name);
    return result->kind != DATUM_ABSENT;
}
