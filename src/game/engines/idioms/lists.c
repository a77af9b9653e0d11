// Taking items from lists, and putting them anywhere but at the end.
#include "game/engines/idioms/idiom.h"

// A method's receiver, or the first argument of Lua's table.remove. 0 if it is not a known list.
static int list_of(const Walker *walker, const Call *call) {
    if (symbol_is(call->receiver_name, "table") && call_argument(call, 0).kind == DATUM_OBJECT)
        return call->argument[0].id;
    return datum_is(&walker->heap, call->receiver, OBJECT_LIST) ? call->receiver.id : 0;
}

// Indexes here start at 0 in every language.
static Datum item_at(const Walker *walker, int list, int index) {
    if (index < 0 || index >= list_length(&walker->heap, list))
        return datum_nil();
    return list_item(&walker->heap, list, index + walker_first_index(walker));
}

static void set_item(Walker *walker, int list, int index, Datum item) {
    heap_set(&walker->heap, list, list_key(index + walker_first_index(walker)), item);
}

static void truncate_list(Walker *walker, int list, int length) {
    for (int i = length; i < list_length(&walker->heap, list); i++)
        set_item(walker, list, i, datum_absent());
    list_set_length(&walker->heap, list, length);
}

static Datum remove_at(Walker *walker, int list, int index) {
    const int length = list_length(&walker->heap, list);
    const Datum item = item_at(walker, list, index);
    if (index < 0 || index >= length)
        return item;
    walker->steps += length;
    for (int i = index; i + 1 < length; i++)
        set_item(walker, list, i, item_at(walker, list, i + 1));
    truncate_list(walker, list, length - 1);
    return item;
}

static Datum follow_end(Walker *walker, const Call *call) {
    const int list = list_of(walker, call);
    if (!list || call->count > 0)
        return datum_absent();
    const bool is_last = symbol_among(call->name, "back last");
    return item_at(walker, list, is_last ? list_length(&walker->heap, list) - 1 : 0);
}

static Datum follow_take(Walker *walker, const Call *call) {
    const int list = list_of(walker, call), given = symbol_is(call->receiver_name, "table");
    const Datum index = call_argument(call, given);
    if (!list || (symbol_is(call->name, "remove") && !given))
        return datum_absent();
    if (symbol_among(call->name, "shift popfront popleft dequeue"))
        return remove_at(walker, list, 0);
    if (call->count == given)
        return remove_at(walker, list, list_length(&walker->heap, list) - 1);
    if (index.kind != DATUM_NUMBER || !(index.number >= 0 && index.number < MAX_INDEX_VALUE))
        return datum_absent();
    return remove_at(walker, list, (int)index.number - walker_first_index(walker));
}

static Datum follow_prepend(Walker *walker, const Call *call) {
    const int list = list_of(walker, call), length = list_length(&walker->heap, list);
    if (!list)
        return datum_absent();
    walker->steps += length;
    for (int i = length; i > 0; i--)
        set_item(walker, list, i, item_at(walker, list, i - 1));
    set_item(walker, list, 0, call_argument(call, 0));
    list_set_length(&walker->heap, list, length + 1);
    return datum_nil();
}

static Datum follow_shorten(Walker *walker, const Call *call) {
    const int list = list_of(walker, call);
    const double length = call->count > 0 ? call->argument[0].number : 0;
    if (!list || !(length >= 0))
        return datum_absent();
    if (length < list_length(&walker->heap, list))
        truncate_list(walker, list, (int)length);
    return datum_nil();
}

static Datum follow_is_empty(Walker *walker, const Call *call) {
    const int list = list_of(walker, call);
    return list ? datum_bool(list_length(&walker->heap, list) == 0) : datum_absent();
}

const Idiom LIST_IDIOMS[] = {
    {"front back first last", follow_end},
    {"pop popback popfront popleft shift dequeue remove removeat", follow_take},
    {"pushfront unshift appendleft", follow_prepend},
    {"clear resize", follow_shorten},
    {"isempty empty", follow_is_empty},
    {NULL, NULL},
};
