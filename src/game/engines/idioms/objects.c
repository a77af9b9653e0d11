// Modules, lists, tables, and the ways in which Lua and JavaScript make classes.
#include "game/engines/idioms/idiom.h"

#include <ctype.h>
#include <math.h>

static Datum follow_require(Walker *walker, const Call *call) {
    Datum path = call_argument(call, 0);
    return path.kind == DATUM_TEXT ? module_import(walker, path.text, walker->statement->file)
                                   : datum_absent();
}

static void set_parent(Walker *walker, int object, int parent) {
    if (object && object != parent && !is_instance(walker, parent, object))
        object_at(&walker->heap, object)->parent = parent;
}

static Datum follow_set_metatable(Walker *walker, const Call *call) {
    Datum object = call_argument(call, 0);
    int metatable = datum_fields(call_argument(call, 1));
    Datum index =
        slot_at(&walker->heap, heap_own_slot(&walker->heap, metatable, symbol_from("__index")))
            ->value;
    int class = datum_is(&walker->heap, index, OBJECT_PLAIN) ? index.id : metatable;
    if (object.kind == DATUM_OBJECT && class) {
        set_parent(walker, object.id, class);
        if (node_enclosing(call->node, NODE_FUNCTION))
            instance_register(walker, object.id);
    }
    return object;
}

static void mix_in(Walker *walker, int class, int mixin) {
    Heap *heap = &walker->heap;
    for (int slot = object_at(heap, mixin)->first_slot; slot; slot = slot_at(heap, slot)->next)
        if (!heap_own_slot(heap, class, slot_at(heap, slot)->name))
            heap_set(heap, class, slot_at(heap, slot)->name, slot_at(heap, slot)->value);
}

// A class of one of Lua's libraries, or JavaScript's Object.create.
static Datum follow_class(Walker *walker, const Call *call) {
    bool is_create = symbol_is(call->name, "create");
    if (is_create ? !symbol_is(call->receiver_name, "Object")
                  : !walker_has_syntax(walker, SYNTAX_LUA | SYNTAX_JAVASCRIPT))
        return datum_absent();
    Datum last = call_argument(call, call->count - 1);
    bool is_body = last.kind == DATUM_OBJECT &&
                   node_is(call->argument_node[call->count - 1], NODE_TABLE) && !is_create;
    int class = is_body ? last.id : heap_new(&walker->heap, OBJECT_PLAIN, 0);
    Datum base = is_body ? heap_get(&walker->heap, class, "__includes") : last;
    for (int i = 2; i <= list_length(&walker->heap, datum_fields(base)); i++)
        mix_in(walker, class, datum_fields(list_item(&walker->heap, base.id, i)));
    if (list_length(&walker->heap, datum_fields(base)) > 0)
        base = heap_get(&walker->heap, base.id, "1");
    base = base.kind == DATUM_OBJECT ? base : call->receiver;
    if (base.kind == DATUM_OBJECT) {
        set_parent(walker, class, base.id);
        heap_set(&walker->heap, class, "super", base);
    }
    return datum_object(class);
}

static Datum follow_new(Walker *walker, const Call *call) {
    Call arguments = *call;
    arguments.is_constructor = true;
    int class = 0;
    if (call->node && call->node->type)
        class = class_named(walker, call->node->type, call->node->file);
    else if (call->receiver.kind == DATUM_OBJECT)
        class = call->receiver.id;
    return class ? construct(walker, class, &arguments) : datum_absent();
}

// As a method or as a function, in table.insert(list, item) and add(list, item).
static Datum follow_append(Walker *walker, const Call *call) {
    bool is_method = call->receiver.kind == DATUM_OBJECT;
    Datum list = is_method ? call->receiver : call_argument(call, 0);
    if (list.kind != DATUM_OBJECT || (is_method && call->count == 0))
        return datum_absent();
    Datum item = call_argument(call, call->count - 1);
    if (is_method && call->count == 2 && symbol_is(call->name, "add"))
        field_write(walker, list.id, field_key(walker, list, call->argument[0]), item);
    else
        list_append(&walker->heap, list.id, item, walker_first_index(walker));
    return item;
}

static Datum follow_set(Walker *walker, const Call *call) {
    if (call->receiver.kind != DATUM_OBJECT || call->count != 2)
        return datum_absent();
    field_write(walker, call->receiver.id, field_key(walker, call->receiver, call->argument[0]),
                call->argument[1]);
    return call->receiver;
}

// C#'s new List<T> { a, b } and new Dictionary<K, V> { {key, value} }.
static Datum follow_initialisers(Walker *walker, const Call *call) {
    Datum made = datum_object(heap_new(&walker->heap, OBJECT_LIST, 0));
    int index = 0;
    for (Node *item = call->node->first->next; item; item = item->next, index++) {
        Datum value = index < call->count ? call->argument[index] : evaluate(walker, item);
        if (item->kind == NODE_TABLE && symbol_is(call->name, "dictionary"))
            field_write(walker, made.id,
                        field_key(walker, made, list_item(&walker->heap, value.id, 0)),
                        list_item(&walker->heap, value.id, 1));
        else
            list_append(&walker->heap, made.id, value, 0);
    }
    return made;
}

// JavaScript's new Map([[key, value], ...]).
static Datum map_of_pairs(Walker *walker, int pairs) {
    const Heap *heap = &walker->heap;
    const Datum map = datum_object(heap_new(&walker->heap, OBJECT_LIST, 0));
    for (int i = 0; i < list_length(heap, pairs); i++) {
        const int pair = datum_fields(list_item(heap, pairs, i));
        field_write(walker, map.id, field_key(walker, map, list_item(heap, pair, 0)),
                    list_item(heap, pair, 1));
    }
    return map;
}

static Datum follow_collection(Walker *walker, const Call *call) {
    const bool is_new_map =
        call->node && (call->node->flags & NODE_IS_NEW) && symbol_is(call->name, "map");
    if (is_new_map && walker_has_syntax(walker, SYNTAX_JAVASCRIPT))
        return map_of_pairs(walker, datum_fields(call_argument(call, 0)));
    if (call->node && (call->node->flags & NODE_IS_NEW) &&
        walker_has_syntax(walker, SYNTAX_CSHARP_OR_JAVA))
        return follow_initialisers(walker, call);
    if (call->receiver.kind == DATUM_OBJECT || (call->count > 0 && !symbol_is(call->name, "group")))
        return symbol_is(call->name, "set") ? follow_set(walker, call) : call_argument(call, 0);
    return datum_object(heap_new(&walker->heap, OBJECT_LIST, 0));
}

static Datum follow_get(Walker *walker, const Call *call) {
    Symbol key = call->receiver.kind == DATUM_OBJECT
                     ? field_key(walker, call->receiver, call_argument(call, 0))
                     : NULL;
    Datum state;
    if (key_table_read(walker, call->receiver, call->receiver_name, call_argument(call, 0),
                       call_argument_name(call, 0), &state))
        return state;
    if (!key)
        return datum_absent();
    bool is_there = heap_find_slot(&walker->heap, call->receiver.id, key);
    if (strncmp(call->name, "get", 3) != 0)
        return is_there ? datum_bool(true)
                        : compare(walker, OP_IN, call_argument(call, 0), call->receiver);
    if (is_there)
        return field_read(walker, call->receiver, key);
    return call->count > 1 ? call->argument[1] : datum_nil();
}

static Datum follow_identity(Walker *walker, const Call *call) {
    (void)walker;
    bool is_on_library =
        call->receiver.kind == DATUM_ABSENT || symbol_among(call->receiver_name, "Object std copy");
    return is_on_library ? call_argument(call, 0) : call->receiver;
}

static Datum follow_values(Walker *walker, const Call *call) {
    Datum table = follow_identity(walker, call);
    if (table.kind != DATUM_OBJECT || list_length(&walker->heap, table.id) > 0)
        return table;
    int list = heap_new(&walker->heap, OBJECT_LIST, 0);
    for (int slot = object_at(&walker->heap, table.id)->first_slot; slot;
         slot = slot_at(&walker->heap, slot)->next)
        if (slot_at(&walker->heap, slot)->value.kind != DATUM_ABSENT)
            list_append(&walker->heap, list, slot_at(&walker->heap, slot)->value,
                        walker_first_index(walker));
    return datum_object(list);
}

static Datum follow_case(Walker *walker, const Call *call) {
    (void)walker;
    if (call->receiver.kind != DATUM_TEXT)
        return call->receiver.kind == DATUM_KEY ? call->receiver : datum_absent();
    Phrase text = phrase("%s", call->receiver.text);
    for (char *at = text.text; *at; at++)
        *at = (char)(strstr(call->name, "lower") ? tolower((unsigned char)*at)
                                                 : toupper((unsigned char)*at));
    return datum_text(symbol_from(text.text));
}

static Datum follow_length(Walker *walker, const Call *call) {
    Datum list = call->count > 0 ? call->argument[0] : call->receiver;
    if (!datum_is(&walker->heap, list, OBJECT_LIST))
        return list.kind == DATUM_UNKNOWN ? list : datum_absent();
    return number_constant(walker, list_length(&walker->heap, list.id));
}

static Datum follow_assign(Walker *walker, const Call *call) {
    int target = datum_fields(call_argument(call, 0));
    for (int i = 1; i < call->count && target; i++)
        for (int slot = object_at(&walker->heap, datum_fields(call->argument[i]))->first_slot; slot;
             slot = slot_at(&walker->heap, slot)->next)
            if (slot_at(&walker->heap, slot)->value.kind != DATUM_ABSENT)
                field_write(walker, target, slot_at(&walker->heap, slot)->name,
                            slot_at(&walker->heap, slot)->value);
    return call_argument(call, 0);
}

// function.bind(self), function.call(self, ...) and event.Invoke(...).
static Datum follow_invoke(Walker *walker, const Call *call) {
    Datum function = call->receiver;
    bool takes_self = walker_has_syntax(walker, SYNTAX_JAVASCRIPT) && call->count > 0;
    if (function.kind != DATUM_OBJECT)
        return datum_absent();
    function.self = takes_self ? datum_fields(call->argument[0]) : function.self;
    return symbol_is(call->name, "bind")
               ? function
               : call_with(walker, function, call->count - takes_self, call->argument + takes_self);
}

static Datum follow_for_each(Walker *walker, const Call *call) {
    Datum list = call->count > 1 && walker_has_syntax(walker, SYNTAX_LUA) ? call->argument[0]
                                                                          : call->receiver;
    Datum function = call_argument(call, call->count > 1 && walker_has_syntax(walker, SYNTAX_LUA));
    if (!datum_is(&walker->heap, function, OBJECT_FUNCTION))
        return datum_absent();
    int length = list_length(&walker->heap, datum_fields(list));
    for (int i = 0; i < length; i++)
        call_with(
            walker, function, 1,
            (Datum[]){heap_get(&walker->heap, list.id, list_key(i + walker_first_index(walker)))});
    if (length == 0 && (object_at(&walker->heap, function.id)->node->marks & MARKS_OF_ROUTE))
        call_with(walker, function, 1, (Datum[]){datum_object(walker->game->actor)});
    return datum_nil();
}

static Datum follow_equals(Walker *walker, const Call *call) {
    return compare(walker, OP_EQUAL, call_argument(call, 0),
                   call->count > 1 ? call->argument[1] : call->receiver);
}

Datum object_member(Walker *walker, Datum object, Symbol name) {
    if (object.kind == DATUM_OBJECT &&
        (symbol_is(name, "prototype") ||
         (symbol_is(name, "sprite") && object.id == walker->game->actor &&
          walker_has_syntax(walker, SYNTAX_PYTHON))))
        return object;
    if (datum_is(&walker->heap, object, OBJECT_LIST) && symbol_among(name, "length Count Length"))
        return number_constant(walker, list_length(&walker->heap, object.id));
    // A module that a script loads for its side effects, and whose names are then global.
    if (datum_is(&walker->heap, object, OBJECT_MODULE) && !walker_has_syntax(walker, SYNTAX_GML))
        return name_in_project(walker, name, walker->statement->file);
    if (object.kind == DATUM_UNKNOWN && symbol_among(name, "PI pi") &&
        symbol_among(symbol_folded(object.text), "math mathf"))
        return number_constant(walker, acos(-1));
    return datum_absent();
}

const Idiom OBJECT_IDIOMS[] = {
    {"require dofile preload load", follow_require},
    {"setmetatable", follow_set_metatable},
    {"class middleclass extend subclass derive create", follow_class},
    {"new makeunique makeshared", follow_new},
    {"append push pushback emplaceback add insert enqueue", follow_append},
    {"list dictionary array map set group", follow_collection},
    {"get has contains containskey includes", follow_get},
    {"put", follow_set},
    {"values", follow_values},
    {"pairs ipairs all sprites iter itermut freeze duplicate deepcopy copy clone unwrap str "
     "tostring nodepath stringname bool",
     follow_identity},
    {"tolower tolowercase lower toupper touppercase upper", follow_case},
    {"len size count", follow_length},
    {"assign", follow_assign},
    {"bind call invoke", follow_invoke},
    {"foreach each", follow_for_each},
    {"isinstance equals", follow_equals},
    {NULL, NULL},
};
