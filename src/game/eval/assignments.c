// Assignments and declarations.
#include "game/eval/walker.h"

#include <string.h>

// In Lua a function's several results are a list, and a single one goes to the first name.
static Datum value_for_item(Walker *walker, const Node *item, Datum values, int index) {
    const bool is_single = walker_has_syntax(walker, SYNTAX_LUA) && values.kind != DATUM_UNKNOWN &&
                           !datum_is(&walker->heap, values, OBJECT_LIST);
    if (is_single)
        return index == 1 ? values : datum_nil();
    Symbol key = item->name;
    if (item->parent->kind != NODE_TABLE)
        key = field_key(walker, values, number_constant(walker, index));
    return key ? field_read(walker, values, key) : datum_unknown(NULL);
}

static void destructure(Walker *walker, const Node *pattern, Datum values, bool declares) {
    int index = walker_first_index(walker);
    for (Node *item = pattern->first; item; item = item->next, index++) {
        Node *target = item->kind == NODE_PAIR || item->kind == NODE_ASSIGN ? item->first : item;
        Datum value = value_for_item(walker, item, values, index);
        // "{speed = 3}" gives a default, and "{speed: s}" another name.
        const bool has_default = item->kind == NODE_PAIR && target->kind != NODE_NAME;
        if (has_default && value.kind == DATUM_UNKNOWN)
            value = evaluate(walker, target);
        while (target->kind == NODE_CAST)
            target = target->first;
        Symbol name = target->kind == NODE_NAME ? target->name : item->name;
        if (declares && name)
            slot_write(walker, heap_slot(&walker->heap, walker->scope, name), value);
        else
            assign(walker, target, value);
    }
}

static Place place_of(Walker *walker, Node *target) {
    if (target->kind == NODE_CAST)
        return place_of(walker, target->first);
    if (target->kind == NODE_NAME)
        return name_place(walker, target->name);
    if (target->kind != NODE_MEMBER && target->kind != NODE_INDEX)
        return (Place){0, NULL};

    const Datum object = object_by_type(walker, evaluate(walker, target->first));
    const int fields = datum_fields(object);
    if (target->kind == NODE_MEMBER)
        return (Place){fields, target->name};
    const Datum key = target->first->next ? evaluate(walker, target->first->next) : datum_nil();
    // Lua's t[#t + 1] = v.
    const bool is_lua_index = key.kind == DATUM_NUMBER && walker_has_syntax(walker, SYNTAX_LUA);
    if (fields && is_lua_index && key.number == list_length(&walker->heap, fields) + 1)
        list_append(&walker->heap, fields, datum_nil(), 1);
    return (Place){fields, field_key(walker, object, key)};
}

void assign(Walker *walker, Node *target, Datum value) {
    if (target->kind == NODE_LIST || target->kind == NODE_TABLE) {
        destructure(walker, target, value,
                    node_is(target->parent, NODE_DECLARE) ||
                        (target->parent->flags & NODE_IS_LOCAL));
        return;
    }
    Place place = place_of(walker, target);
    walker->library->note_assignment(walker, target, place, value);
    if (symbol_is(place.name, "prototype") && value.kind == DATUM_OBJECT && place.object)
        object_at(&walker->heap, place.object)->parent = value.id;
    else
        field_write(walker, place.object, place.name, value);
}

// The new value in "target += value" and its like.
static Datum combined(Walker *walker, const Node *node, Datum old, Datum value) {
    const Node *target = node->first;
    if (node->operation == OP_IF_NULL)
        return old.kind == DATUM_OBJECT ? old : value;
    if (node->operation == OP_ADD && datum_is(&walker->heap, value, OBJECT_FUNCTION)) {
        const Datum source = target->first ? evaluate(walker, target->first) : old;
        walker->library->listen(walker, node_last_name(target), source, value);
    }
    return operate(walker, node->operation, old, value);
}

Datum evaluate_assignment(Walker *walker, Node *node) {
    Node *target = node->first, *source = target->next;
    const bool is_bare_local =
        source->kind == NODE_OPAQUE && !source->first && (node->flags & NODE_IS_LOCAL);
    Datum value = is_bare_local ? datum_nil() : evaluate(walker, source);
    Datum old = value;
    if (node->operation != OP_NONE) {
        old = evaluate(walker, target);
        value = combined(walker, node, old, value);
    }
    if (target->kind != NODE_LIST && walker_has_syntax(walker, SYNTAX_LUA) &&
        datum_is(&walker->heap, value, OBJECT_LIST))
        value = heap_get(&walker->heap, value.id, "1");
    if (value.kind == DATUM_OBJECT && !object_at(&walker->heap, value.id)->name)
        object_at(&walker->heap, value.id)->name = node_last_name(target);
    walker->statement = node;
    if (target->kind == NODE_NAME && (node->flags & NODE_IS_LOCAL))
        slot_write(walker, heap_slot(&walker->heap, walker->scope, target->name), value);
    else
        assign(walker, target, value);
    return node->flags & NODE_IS_LATE ? old : value;
}

static bool is_struct(Walker *walker, const Node *declaration) {
    const Node *type = class_definition(walker, declaration->type, declaration->file);
    return type && (type->flags & NODE_IS_VALUE_TYPE);
}

// In C and C++ a variable of a class is an object already, unless it is a pointer. So is a struct
// in C#. 0 for any other variable.
static int class_held_by_value(Walker *walker, const Node *declaration) {
    if (!walker_has_syntax(walker, SYNTAX_TYPE_FIRST) || (declaration->flags & NODE_IS_GLOBAL))
        return 0;
    if (!walker_has_syntax(walker, SYNTAX_LIKE_C) && !is_struct(walker, declaration))
        return 0;
    const int class = class_named(walker, declaration->type, declaration->file);
    const char *text = walker->codebase->files.items[declaration->file].text.bytes;
    size_t before = declaration->name_start;
    while (class && before > 0 && text[before - 1] == ' ')
        before--;
    return before > 0 && !strchr("*&>", text[before - 1]) ? class : 0;
}

static Datum default_of_type(Walker *walker, const Node *declaration) {
    Symbol type = declaration->type;
    if (number_type_named(type).kind != TYPE_UNSTATED)
        return number_constant(walker, 0);
    if (symbol_among(type, "bool boolean"))
        return datum_bool(false);
    if (is_vector_type(type))
        return vector_constant(walker, 0, 0, 0);
    if (symbol_among(type, "Dictionary Array") && walker_has_syntax(walker, SYNTAX_GDSCRIPT))
        return datum_object(heap_new(&walker->heap, OBJECT_LIST, 0));
    const int class = class_held_by_value(walker, declaration);
    if (class)
        return construct(walker, class, &(Call){.count = 0});
    // An editor has likely filled in a field that is exported.
    const bool is_filled_in =
        (declaration->flags & (NODE_IS_EXPORTED | NODE_IS_STATIC)) == NODE_IS_EXPORTED;
    Datum unknown = datum_unknown(declaration->name);
    unknown.flags = DATUM_IS_MISSING;
    unknown.likely_truth = is_filled_in ? 1 : -1;
    return unknown;
}

static Datum initial_value(Walker *walker, const Node *declaration, Node *value) {
    if (!value)
        return default_of_type(walker, declaration);
    const bool is_bare_table = value->kind == NODE_TABLE && !value->type;
    if (is_bare_table && walker_has_syntax(walker, SYNTAX_TYPED_LITERALS))
        return evaluate_as_type(walker, value, declaration->type);
    return evaluate(walker, value);
}

void declare(Walker *walker, Node *declaration, int object) {
    Node *value = declaration->first;
    walker->steps++;
    while (value && (value->flags & NODE_IS_PROPERTY))
        value = value->next;
    if (!declaration->name || ((declaration->flags & NODE_IS_PROPERTY) && !value &&
                               !walker_has_syntax(walker, SYNTAX_GDSCRIPT)))
        return;
    if (declaration->flags & NODE_IS_GLOBAL && !value) {
        heap_set(&walker->heap, walker->scope, phrase("global %s", declaration->name).text,
                 datum_nil());
        if (walker_has_syntax(walker, SYNTAX_GML))
            heap_set(&walker->heap, walker->globals, declaration->name, datum_nil());
        return;
    }
    const Datum datum = initial_value(walker, declaration, value);
    if (datum.kind == DATUM_OBJECT && !object_at(&walker->heap, datum.id)->name)
        object_at(&walker->heap, datum.id)->name = declaration->name;
    int slot = heap_slot(&walker->heap, object, declaration->name);
    bool is_inferred = (declaration->flags & NODE_IS_INFERRED) &&
                       (datum.flags & DATUM_IS_INTEGER) && !walker_has_syntax(walker, SYNTAX_RUST);
    slot_at(&walker->heap, slot)->is_integer =
        is_inferred || number_type_named(declaration->type).kind == TYPE_INTEGER;
    slot_at(&walker->heap, slot)->type = declaration->type;
    slot_at(&walker->heap, slot)->value.kind = DATUM_ABSENT;
    slot_write(walker, slot, converted_to_type(walker, datum, declaration->type));
}
