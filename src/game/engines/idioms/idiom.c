#include "game/engines/idioms/idiom.h"

#include "game/engines/changes.h"
#include "game/engines/platform.h"

Symbol call_argument_name(const Call *call, int index) {
    return index < call->count ? node_last_name(call->argument_node[index]) : NULL;
}

// Searching the rows is slow, so the result is cached: the row's index plus 1, or -1 for none.
static Datum try_table(Walker *walker, const Idiom *table, const Call *call) {
    size_t key = (size_t)(uintptr_t)table;
    int row = table ? map_get(&walker->game->idioms, call->name, key) : -1;
    if (row == 0) {
        while (table[row].names && !symbol_among(call->name, table[row].names))
            row++;
        row = table[row].names ? row + 1 : -1;
        map_set(&walker->game->idioms, call->name, key, row);
    }
    return row > 0 ? table[row - 1].follow(walker, call) : datum_absent();
}

Datum idiom_call(Walker *walker, const Call *call) {
    const Idiom *const tables[] = {INPUT_IDIOMS,
                                   walker->game->platform->idioms,
                                   walker->game->platform->more_idioms,
                                   VECTOR_IDIOMS,
                                   MATH_IDIOMS,
                                   TIME_IDIOMS,
                                   BODY_IDIOMS,
                                   OBJECT_IDIOMS,
                                   LIST_IDIOMS};
    Datum result = datum_absent();
    if (!call->name)
        return datum_unknown(NULL);
    for (int i = 0; i < COUNT_OF(tables) && result.kind == DATUM_ABSENT; i++)
        result = try_table(walker, tables[i], call);
    if (result.kind != DATUM_ABSENT)
        return result;
    if (call->receiver.kind == DATUM_KEY)
        return key_member(walker, call->receiver, call->name);
    changes_note_call(walker, call);
    // Phaser's setters return the sprite, so that they can be chained.
    if (walker->game->world != WORLD_OTHER && strncmp(call->name, "set", 3) == 0 &&
        call->receiver.kind != DATUM_ABSENT)
        return call->receiver;
    return walker->game->guesser->unknown_call(walker, call);
}

bool idiom_member(Walker *walker, Datum object, Symbol name, Datum *result) {
    if (walker->game->platform->member &&
        walker->game->platform->member(walker, object, name, result))
        return true;
    *result = vector_member(walker, object, name);
    if (result->kind == DATUM_ABSENT)
        *result = input_member(walker, object, name);
    if (result->kind == DATUM_ABSENT)
        *result = time_member(walker, object, name);
    if (result->kind == DATUM_ABSENT)
        *result = object_member(walker, object, name);
    return result->kind != DATUM_ABSENT;
}
