// Assignments and declarations.
#include "game/platforms/platform.h"

static void destructure(Walker *walker, const Node *pattern, Datum values, bool declares) {
    int index = walker_has_syntax(walker, SYNTAX_LUA);
    // In Lua a function's several results are a list, and one result goes to the first name.
    bool is_single =
        index == 1 && !datum_is(&walker->heap, values, OBJECT_LIST) && values.kind != DATUM_UNKNOWN;
    for (Node *item = pattern->first; item; item = item->next, index++) {
        Node *target = item->kind == NODE_PAIR || item->kind == NODE_ASSIGN ? item->first : item;
        Symbol key = pattern->kind == NODE_TABLE
                         ? item->name
                         : field_key(walker, values, number_constant(walker, index));
        Datum value = is_single ? (index == 1 ? values : datum_nil())
                      : key     ? field_read(walker, values, key)
                                : datum_unknown(NULL);
        // "{speed = 3}" gives a default, and "{speed: s}" another name.
        if (item->kind == NODE_PAIR && target->kind != NODE_NAME)
            value = value.kind == DATUM_UNKNOWN ? evaluate(walker, target) : value;
        while (target->kind == NODE_CAST)
            target = target->first;
        if (declares && (target->kind == NODE_NAME || item->name))
            slot_write(walker,
                       heap_slot(&walker->heap, walker->scope,
                                 target->kind == NODE_NAME ? target->name : item->name),
                       value);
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
    Datum object = object_by_type(walker, evaluate(walker, target->first));
    Datum key = target->kind == NODE_MEMBER ? datum_text(target->name)
                : target->first->next       ? evaluate(walker, target->first->next)
                                            : datum_nil();
    // Lua's t[#t + 1] = v.
    if (key.kind == DATUM_NUMBER && walker_has_syntax(walker, SYNTAX_LUA) && datum_fields(object) &&
        key.number == list_length(&walker->heap, object.id) + 1)
        list_append(&walker->heap, object.id, datum_nil(), 1);
    return (Place){datum_fields(object), field_key(walker, object, key)};
}

void assign(Walker *walker, Node *target, Datum value) {
    if (target->kind == NODE_LIST || target->kind == NODE_TABLE) {
        destructure(walker, target, value,
                    node_is(target->parent, NODE_DECLARE) ||
                        (target->parent->flags & NODE_IS_LOCAL));
        return;
    }
    Place place = place_of(walker, target);
    if (symbol_is(place.name, "prototype") && value.kind == DATUM_OBJECT && place.object)
        object_at(&walker->heap, place.object)->parent = value.id;
    else
        field_write(walker, place.object, place.name, value);
}

Datum evaluate_assignment(Walker *walker, Node *node) {
    Node *target = node->first, *source = target->next;
    Datum value = source->kind == NODE_OPAQUE && !source->first && (node->flags & NODE_IS_LOCAL)
                      ? datum_nil()
                      : evaluate(walker, source);
    Datum old = node->operation != OP_NONE ? evaluate(walker, target) : value;
    if (node->operation != OP_NONE) {
        if (node->operation == OP_ADD && datum_is(&walker->heap, value, OBJECT_FUNCTION))
            listeners_add(walker, node_last_name(target),
                          target->first ? evaluate(walker, target->first) : old, value);
        value = node->operation == OP_IF_NULL ? (old.kind == DATUM_OBJECT ? old : value)
                                              : operate(walker, node->operation, old, value);
    }
    if (target->kind != NODE_LIST && walker_has_syntax(walker, SYNTAX_LUA) &&
        datum_is(&walker->heap, value, OBJECT_LIST))
        value = heap_get(&walker->heap, value.id, "1");
    if (value.kind == DATUM_OBJECT && !object_at(&walker->heap, value.id)->name)
        object_at(&walker->heap, value.id)->name = node_last_name(target);
    walker->statement = node;
    walker->has_reached_launch |= node == walker->route->launch && !is_before_press(walker);
    if (target->kind == NODE_NAME && (node->flags & NODE_IS_LOCAL))
        slot_write(walker, heap_slot(&walker->heap, walker->scope, target->name), value);
    else
        assign(walker, target, value);
    return node->flags & NODE_IS_LATE ? old : value;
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
    // In C and C++ a variable of a class is an object already, and a pointer has been given one.
    int class =
        walker_has_syntax(walker, SYNTAX_OCTAL) ? class_named(walker, type, declaration->file) : 0;
    const char *text = walker->codebase->files.items[declaration->file].text.bytes;
    size_t before = declaration->name_start;
    while (class && before > 0 && text[before - 1] == ' ')
        before--;
    if (class && before > 0 && !strchr("*&>", text[before - 1]) &&
        !(declaration->flags & NODE_IS_GLOBAL))
        return construct(walker, class, &(Call){.count = 0});
    Datum unknown = datum_unknown(declaration->name);
    unknown.flags = DATUM_IS_MISSING;
    unknown.likely_truth =
        (int8_t)(declaration->flags & NODE_IS_EXPORTED && !(declaration->flags & NODE_IS_STATIC)
                     ? 1
                     : -1);
    return unknown;
}

void declare(Walker *walker, Node *declaration, int object) {
    Node *value = declaration->first;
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
    Datum datum = !value ? default_of_type(walker, declaration)
                  : value->kind == NODE_TABLE && !value->type &&
                          walker_has_syntax(walker, SYNTAX_TYPED_LITERALS)
                      ? evaluate_as_type(walker, value, declaration->type)
                      : evaluate(walker, value);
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
