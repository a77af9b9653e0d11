// Reading and writing variables and fields.
#include "game/eval/walker.h"

#include <math.h>

static bool is_property(const Walker *walker, Datum value) {
    return datum_is(&walker->heap, value, OBJECT_FUNCTION) &&
           (object_at(&walker->heap, value.id)->node->flags & NODE_IS_PROPERTY);
}

// An unknown gets an object of its own, so that it keeps the fields that are written to it.
Datum slot_value(Walker *walker, int slot) {
    Heap *heap = &walker->heap;
    if (slot_at(heap, slot)->value.kind == DATUM_UNKNOWN && !slot_at(heap, slot)->value.id) {
        const int fields = heap_child(heap, slot, OBJECT_OPAQUE);
        slot_at(heap, slot)->value.id = fields;
    }
    Datum value = slot_at(heap, slot)->value;
    if (value.kind == DATUM_NUMBER && slot_at(heap, slot)->is_height)
        value.height_kind = HEIGHT_ABSOLUTE;
    return value;
}

Datum slot_read(Walker *walker, int slot) {
    return walker->guesser->read(walker, slot);
}

static Datum read_getter(Walker *walker, int object, Datum getter) {
    const Node *function = object_at(&walker->heap, getter.id)->node;
    const Node *property = function->parent;
    Symbol name = node_is(property, NODE_DECLARE) ? property->name : function_name(function);
    getter.self = object;
    return walker->guesser->call(walker, getter, &(Call){.name = symbol_folded(name)});
}

// Whether to use the variable directly and not its accessor, as code inside the accessor does.
static bool bypasses_accessor(const Walker *walker, Place place, Datum accessor) {
    const Node *statement = walker->statement;
    if (accessor.flags & DATUM_IS_SETGET) {
        const Node *target = statement->kind == NODE_ASSIGN ? statement->first : NULL;
        const bool goes_through_self = node_is(target, NODE_MEMBER) && target->name == place.name;
        return place.object == walker_self(walker) && !goes_through_self;
    }
    const Node *function = node_enclosing(statement, NODE_FUNCTION);
    if (!function)
        return false;
    if (function == object_at(&walker->heap, accessor.id)->node)
        return true;
    return node_is(function->parent, NODE_DECLARE) && function->parent->name == place.name;
}

// `kind` is "get" or "set". DATUM_ABSENT if the place has none, or if it is bypassed.
static Datum find_accessor(Walker *walker, Place place, const char *kind) {
    const Heap *heap = &walker->heap;
    if (!walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS) || !place.object)
        return datum_absent();
    if (object_at(heap, place.object)->kind == OBJECT_VECTOR)
        return datum_absent();
    const int slot = heap_find_slot(heap, place.object, walker_key(walker, kind, place.name));
    if (!slot || bypasses_accessor(walker, place, slot_at(heap, slot)->value))
        return datum_absent();
    return slot_at(heap, slot)->value;
}

static Datum read_missing(Walker *walker, Datum object, Symbol name) {
    const int fields = datum_fields(object);
    Datum result;
    if (walker->library->member(walker, object, name, &result))
        return result;
    if (fields)
        return walker->guesser->missing_field(walker, heap_slot(&walker->heap, fields, name));
    result = datum_unknown(name);
    result.flags = object.flags & DATUM_DEPENDS_ON_LEVEL;
    return result;
}

// Resolves an unset variable with a declared type to the game's one object of that type.
Datum object_by_type(Walker *walker, Datum object) {
    if (object.kind != DATUM_UNKNOWN || (object.flags & DATUM_DEPENDS_ON_LEVEL))
        return object;
    const int slot = object_at(&walker->heap, object.id)->holder;
    Symbol type = slot_at(&walker->heap, slot)->type;
    if (!type || object_at(&walker->heap, object.id)->type)
        return object;
    const int found = walker->library->object_of_type(walker, type, walker->statement->file);
    if (!found)
        return object;
    slot_at(&walker->heap, slot)->value = datum_object(found);
    return datum_object(found);
}

static bool is_unbound_method(const Walker *walker, Datum value, int holder) {
    const Heap *heap = &walker->heap;
    if (!datum_is(heap, value, OBJECT_FUNCTION) || value.self)
        return false;
    return object_at(heap, value.id)->home && object_at(heap, holder)->kind < OBJECT_SCOPE;
}

Datum field_read(Walker *walker, Datum object, Symbol name) {
    if (object.kind == DATUM_KEY)
        return walker->library->event_member(walker, object, name);
    object = object_by_type(walker, object);
    Place place = {datum_fields(object), name};
    if (place.object) {
        place = walker->library->alias(walker, place);
        object.id = place.object;
    }
    const Datum getter = find_accessor(walker, place, "get");
    if (getter.kind != DATUM_ABSENT)
        return read_getter(walker, place.object, getter);
    const int slot = heap_find_slot(&walker->heap, place.object, place.name);
    if (!slot)
        return read_missing(walker, object, place.name);

    Datum value = slot_read(walker, slot);
    if (is_property(walker, value))
        return read_getter(walker, place.object, value);
    if (is_unbound_method(walker, value, place.object))
        value.self = place.object;
    return value;
}

Datum field_named(Walker *walker, int object, const char *name) {
    return field_read(walker, datum_object(object), symbol_from(name));
}

static bool is_written_as_vector(const Walker *walker, int slot, Datum value) {
    const Slot *variable = slot_at(&walker->heap, slot);
    if (is_vector(walker, value))
        return true;
    if (!is_vector(walker, variable->value) || variable->value.id != variable->child)
        return false;
    return value.kind == DATUM_UNKNOWN || datum_is(&walker->heap, value, OBJECT_LIST);
}

// A vector is copied, so that the slot's x and y stay the same slots.
static void write_vector(Walker *walker, int slot, Datum value) {
    const int vector = heap_child(&walker->heap, slot, OBJECT_VECTOR);
    slot_at(&walker->heap, slot)->value = datum_object(vector);
    if (value.id != vector)
        vector_assign(walker, vector, value);
}

static Datum as_stored_in(Walker *walker, Datum value, int slot) {
    const Slot *variable = slot_at(&walker->heap, slot);
    if (value.kind == DATUM_ABSENT)
        return datum_nil();
    if (value.kind != DATUM_NUMBER)
        return value;
    if (variable->is_integer || walker->library->keeps_whole_numbers(walker, variable->owner)) {
        term_keep_whole(&walker->terms, value.id, number_type_named(variable->type));
        if (!variable->is_integer && value.number != floor(value.number) &&
            walker->library->rounds_to_whole(walker))
            value = number_rounded(walker, value, round);
        return number_as_integer(walker, value);
    }
    const Datum old = variable->value;
    const bool holds_float = old.kind == DATUM_NUMBER && !(old.flags & DATUM_IS_INTEGER);
    if (holds_float && walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS))
        value.flags &= (uint8_t)~DATUM_IS_INTEGER;
    return number_as_stored_in(walker, value, slot);
}

// An object takes the name of the first field that holds it.
static void name_after_holder(const Heap *heap, int object, int slot) {
    Object *named = object_at(heap, object);
    if (!object || named->holder || named->kind > OBJECT_LIST)
        return;
    if (object_at(heap, slot_at(heap, slot)->owner)->kind == OBJECT_SCOPE)
        return;
    named->name = slot_at(heap, slot)->name;
    named->holder = slot;
}

void slot_write(Walker *walker, int slot, Datum value) {
    if (!slot)
        return;
    if (is_written_as_vector(walker, slot, value)) {
        write_vector(walker, slot, value);
        return;
    }
    value = as_stored_in(walker, value, slot);
    name_after_holder(&walker->heap, datum_fields(value), slot);
    if (walker->guesser->write(walker, slot, &value))
        slot_at(&walker->heap, slot)->value = value;
}

void field_write(Walker *walker, int object, Symbol name, Datum value) {
    Heap *heap = &walker->heap;
    if (!object || !name)
        return;
    const Place place = walker->library->alias(walker, (Place){object, name});
    Datum setter = find_accessor(walker, place, "set");
    if (setter.kind != DATUM_ABSENT) {
        setter.self = place.object;
        call_with(walker, setter, 1, &value);
        return;
    }
    if (datum_is(heap, value, OBJECT_FUNCTION) && symbol_among(name, "onkeydown onkeyup"))
        walker->library->listen(walker, name, datum_unknown(NULL), value);

    const int inherited = heap_find_slot(heap, place.object, place.name);
    const Datum old = slot_at(heap, inherited)->value;
    if (inherited && is_property(walker, old))
        return;
    // Where "this" is implicit, as in C#, a write to a static field goes to the class's slot.
    const bool is_shared = inherited && walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS);
    const int slot = is_shared ? inherited : heap_slot(heap, place.object, place.name);
    if (inherited && !is_vector(walker, old))
        slot_at(heap, slot)->value = old;
    slot_write(walker, slot, value);
}

// NULL for an index that is not known.
Symbol field_key(Walker *walker, Datum object, Datum index) {
    if (index.kind == DATUM_TEXT)
        return index.text;
    if (index.kind == DATUM_OBJECT)
        return symbol_from(phrase("object %d", index.id).text);
    if (index.kind == DATUM_KEY)
        return walker->library->event_as_index(walker);
    if (!datum_is_numeric(index) || index.height_kind != HEIGHT_NONE)
        return NULL;
    if (!(fabs(index.number) < MAX_INDEX_VALUE))
        return NULL;

    const int number = (int)index.number, fields = datum_fields(object);
    if (number < 0)
        return list_key(number + list_length(&walker->heap, fields));
    const bool has_axes =
        is_vector(walker, object) || symbol_is(object_at(&walker->heap, fields)->type, "Rect");
    return has_axes && number < 3 ? vector_axis_name(number) : list_key(number);
}
