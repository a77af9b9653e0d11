// Reading and writing variables and fields.
#include "game/platforms/platform.h"

#include <math.h>

// Where the player is taken to stand: well inside a screen, and on a whole pixel.
#define STANDING_HEIGHT 400.0

static Symbol holder_name(const Walker *walker, int slot) {
    return object_at(&walker->heap, slot_at(&walker->heap, slot)->owner)->name;
}

// Gives a height or a speed the starting value that the engine would supply. False if the slot's
// name suggests neither.
static bool give_starting_value(Walker *walker, int slot) {
    Symbol name = slot_at(&walker->heap, slot)->name;
    Symbol holder = holder_name(walker, slot);
    bool is_component = symbol_among(name, "x y z");
    unsigned words = words_of(is_component ? holder : name);
    bool is_speed = (words & WORD_SPEED) && !(words & (WORD_JUMP | WORD_QUANTITY)) &&
                    (is_component || (words & (WORD_VERTICAL | WORD_HORIZONTAL)));
    bool is_height = !is_speed && words_name_height(name) &&
                     !words_have(holder, WORD_GRAVITY | WORD_JUMP | WORD_INPUT | WORD_QUANTITY) &&
                     !symbol_among(symbol_folded(holder), "scale localscale");
    if (!is_speed && !is_height)
        return false;
    Datum value = number_constant(walker, is_height ? STANDING_HEIGHT : 0);
    value.height_kind = is_height ? HEIGHT_ABSOLUTE : HEIGHT_NONE;
    slot_at(&walker->heap, slot)->value = value;
    slot_at(&walker->heap, slot)->is_engine_position = is_height;
    return true;
}

static bool is_property(const Walker *walker, Datum value) {
    return datum_is(&walker->heap, value, OBJECT_FUNCTION) &&
           (object_at(&walker->heap, value.id)->node->flags & NODE_IS_PROPERTY);
}

// Whether the slot belongs to the actor, or to the actor's position.
static bool belongs_to_actor(const Walker *walker, int slot) {
    int owner = slot_at(&walker->heap, slot)->owner;
    const Object *holder = object_at(&walker->heap, owner);
    return walker->actor && (owner == walker->actor ||
                             (slot_at(&walker->heap, holder->holder)->owner == walker->actor &&
                              words_have(holder->name, WORD_POSITION)));
}

Datum slot_read(Walker *walker, int slot) {
    Datum value = slot_at(&walker->heap, slot)->value;
    Symbol name = slot_at(&walker->heap, slot)->name;
    bool is_unset = value.kind == DATUM_UNKNOWN || (value.kind == DATUM_NIL && walker->frame >= 0);
    bool is_local =
        object_at(&walker->heap, slot_at(&walker->heap, slot)->owner)->kind == OBJECT_SCOPE;
    // An unset "player" is the actor, since the level that would create it has not been loaded.
    if (is_unset && walker->actor && symbol_is(symbol_folded(name), "player") &&
        !object_at(&walker->heap, value.id)->first_slot)
        return datum_object(walker->actor);
    bool is_off = is_unset || (datum_is_numeric(value) && value.number == 0 &&
                               (!value.text || value.kind == DATUM_BOOL));
    if (is_off && !is_local && !is_before_press(walker) &&
        (words_of(name) & (WORD_JUMP | WORD_QUANTITY | WORD_AIR)) == WORD_JUMP) {
        Datum button = recall_button(walker, name);
        if (button.kind == DATUM_BOOL)
            return button;
    }
    if (is_unset && !is_local && map_get(&walker->wanted, name, 0) &&
        !(words_have(name, WORD_PLAYER) && object_at(&walker->heap, value.id)->first_slot) &&
        find_definition_value(walker, name, walker->statement->file).kind != DATUM_UNKNOWN)
        return find_definition_value(walker, name, walker->statement->file);
    if (is_unset && words_have(name, WORD_VERTICAL | WORD_HORIZONTAL) && !is_local &&
        (object_at(&walker->heap, slot_at(&walker->heap, slot)->owner)->kind != OBJECT_VECTOR ||
         words_have(holder_name(walker, slot), WORD_POSITION)))
        give_starting_value(walker, slot);
    if (value.kind == DATUM_NUMBER && walker->frame >= 0 && words_name_height(name) &&
        belongs_to_actor(walker, slot))
        slot_at(&walker->heap, slot)->is_height = true;
    // A time step that is unknown or 0 is replaced, since the clocks it comes from may be unknown.
    if ((value.kind == DATUM_UNKNOWN || (value.kind == DATUM_NUMBER && value.number == 0)) &&
        walker->frame >= 0 && (words_of(name) & WORD_TIME_STEP) &&
        symbol_among(symbol_folded(name), "dt delta deltatime"))
        return number_of_term(walker, walker->delta);
    value = words_have(name, WORD_ON_GROUND | WORD_GROUND | WORD_AIR)
                ? sense_flag(walker, slot)
                : slot_at(&walker->heap, slot)->value;
    if (value.kind == DATUM_UNKNOWN) {
        value.id = value.id ? value.id : heap_child(&walker->heap, slot, OBJECT_OPAQUE);
        slot_at(&walker->heap, slot)->value.id = value.id;
        value.text = words_of(name) || !value.text ? name : value.text;
    }
    if (value.kind == DATUM_NUMBER && slot_at(&walker->heap, slot)->is_engine_position &&
        walker->motion.is_moved_by_engine && !walker->motion.position) {
        value = number_of_term(walker,
                               term_make(&walker->terms, TERM_ADD, value.id, walker->motion.risen));
        value.height_kind = HEIGHT_ABSOLUTE;
    }
    if (value.kind == DATUM_NUMBER && slot_at(&walker->heap, slot)->is_height)
        value.height_kind = HEIGHT_ABSOLUTE;
    return value;
}

// A Rect whose construction was not followed is recognised by its name.
static bool is_pygame_rectangle(const Walker *walker, const Object *object) {
    if (object->kind == OBJECT_VECTOR && object->holder &&
        symbol_among(object->name, "center topleft bottomleft midbottom midtop"))
        object = object_at(&walker->heap, slot_at(&walker->heap, object->holder)->owner);
    if (object->type || object->kind != OBJECT_OPAQUE ||
        !walker_has_syntax(walker, SYNTAX_INDENTS) || walker_has_syntax(walker, SYNTAX_GDSCRIPT))
        return symbol_is(object->type, "Rect");
    return object->name && (strstr(symbol_folded(object->name), "rect") ||
                            strstr(symbol_folded(object->name), "hitbox"));
}

// Maps aliases to one name: Y to y, and a rectangle's top, bottom and centery to y.
static Symbol canonical_name(Walker *walker, int *object, Symbol name) {
    const Object *owner = object_at(&walker->heap, *object);
    bool is_foreign = owner->kind == OBJECT_VECTOR || owner->kind == OBJECT_OPAQUE;
    if (is_foreign && *name && !name[1] && strchr("XYZ", *name))
        return symbol_folded(name);
    if (is_foreign && symbol_among(name, "top bottom centery") &&
        (is_pygame_rectangle(walker, owner) || symbol_is(owner->type, "FRect")))
        return vector_axis_name(1);
    Place place = {*object, name};
    place = walker->platform->alias ? walker->platform->alias(walker, place) : place;
    *object = place.object;
    return place.name;
}

static Datum read_getter(Walker *walker, int object, Datum getter) {
    Symbol name = function_name(object_at(&walker->heap, getter.id)->node);
    const Node *property = object_at(&walker->heap, getter.id)->node->parent;
    Call call = {.name = symbol_folded(node_is(property, NODE_DECLARE) ? property->name : name)};
    Datum sensed;
    if (call.name && answer_collision_call(walker, &call, true, &sensed))
        return sensed;
    getter.self = object;
    return call_function(walker, getter, &call);
}

// Whether to use the variable directly and not its accessor, as code inside the accessor does.
static bool bypasses_accessor(const Walker *walker, int object, Symbol name, int accessor) {
    const Node *function = node_enclosing(walker->statement, NODE_FUNCTION);
    Datum own = slot_at(&walker->heap, accessor)->value;
    if (own.flags & DATUM_IS_SETGET)
        return object == object_at(&walker->heap, walker->scope)->self &&
               !(walker->statement->kind == NODE_ASSIGN &&
                 walker->statement->first->kind == NODE_MEMBER &&
                 walker->statement->first->name == name);
    return function &&
           (function == object_at(&walker->heap, own.id)->node ||
            (node_is(function->parent, NODE_DECLARE) && function->parent->name == name));
}

static Datum read_missing(Walker *walker, Datum object, Symbol name) {
    Datum result;
    if (idiom_member(walker, object, name, &result))
        return result;
    int fields = datum_fields(object);
    if (!fields) {
        result = datum_unknown(name);
        result.flags = object.flags & DATUM_DEPENDS_ON_LEVEL;
        return result;
    }
    int slot = heap_slot(&walker->heap, fields, name);
    if (give_starting_value(walker, slot))
        return slot_read(walker, slot);
    bool is_opaque = object_at(&walker->heap, fields)->kind == OBJECT_OPAQUE;
    unsigned wanted = WORD_PLAYER | (is_opaque || fields == walker->player ||
                                             walker_has_syntax(walker, SYNTAX_GML)
                                         ? WORD_JUMP | WORD_GRAVITY
                                         : 0);
    bool is_global = walker_has_syntax(walker, SYNTAX_GML) && fields == walker->globals;
    result = datum_unknown(name);
    result.flags = is_opaque ? 0 : DATUM_IS_MISSING;
    slot_at(&walker->heap, slot)->value = result;
    result = (words_have(name, wanted) && strlen(name) > 2) || is_global ||
                     map_get(&walker->wanted, name, 0)
                 ? find_definition_value(walker, name, walker->statement->file)
                 : result;
    if (result.kind != DATUM_UNKNOWN)
        slot_write(walker, slot, result);
    result = slot_read(walker, slot);
    // Leave the slot unset, so that it does not hide a field that a base class gains later.
    if (result.kind == DATUM_UNKNOWN)
        slot_at(&walker->heap, slot)->value.kind = DATUM_ABSENT;
    return result;
}

// Resolves an unset variable with a declared type to the game's one object of that type.
Datum object_by_type(Walker *walker, Datum object) {
    int slot = object.kind == DATUM_UNKNOWN ? object_at(&walker->heap, object.id)->holder : 0;
    Symbol type = slot_at(&walker->heap, slot)->type;
    if (!type || object_at(&walker->heap, object.id)->type ||
        (object.flags & DATUM_DEPENDS_ON_LEVEL))
        return object;
    int near = walker->statement->file;
    int found = walker->platform->object_of_type
                    ? walker->platform->object_of_type(walker, type, near)
                    : instance_of(walker, class_named(walker, type, near));
    if (found)
        slot_at(&walker->heap, slot)->value = datum_object(found);
    return found ? datum_object(found) : object;
}

Datum field_read(Walker *walker, Datum object, Symbol name) {
    if (object.kind == DATUM_KEY)
        return key_member(walker, object, name);
    object = object_by_type(walker, object);
    int fields = datum_fields(object);
    name = fields ? canonical_name(walker, &fields, name) : name;
    object.id = fields ? fields : object.id;
    int getter = walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS) && fields &&
                         object_at(&walker->heap, fields)->kind != OBJECT_VECTOR
                     ? heap_find_slot(&walker->heap, fields, walker_key(walker, "get", name))
                     : 0;
    if (getter && !bypasses_accessor(walker, fields, name, getter))
        return read_getter(walker, fields, slot_at(&walker->heap, getter)->value);
    int slot = heap_find_slot(&walker->heap, fields, name);
    if (!slot)
        return read_missing(walker, object, name);
    Datum value = slot_read(walker, slot);
    if (is_property(walker, value))
        return read_getter(walker, fields, value);
    if (datum_is(&walker->heap, value, OBJECT_FUNCTION) && !value.self &&
        object_at(&walker->heap, fields)->kind != OBJECT_SCOPE &&
        object_at(&walker->heap, fields)->kind != OBJECT_MODULE &&
        object_at(&walker->heap, value.id)->home)
        value.self = fields;
    return value;
}

Datum field_named(Walker *walker, int object, const char *name) {
    return field_read(walker, datum_object(object), symbol_from(name));
}

void slot_write(Walker *walker, int slot, Datum value) {
    Heap *heap = &walker->heap;
    if (!slot)
        return;
    Datum old = slot_at(heap, slot)->value;
    bool holds_vector = is_vector(walker, old) && old.id == slot_at(heap, slot)->child;
    // A vector is copied, so that the slot's x and y stay the same slots.
    if (is_vector(walker, value) || (holds_vector && value.kind == DATUM_UNKNOWN) ||
        (holds_vector && datum_is(heap, value, OBJECT_LIST))) {
        int vector = heap_child(heap, slot, OBJECT_VECTOR);
        slot_at(heap, slot)->value = datum_object(vector);
        if (value.id != vector)
            vector_assign(walker, vector, value);
        return;
    }
    Object *owner = object_at(heap, slot_at(heap, slot)->owner);
    if (value.kind == DATUM_NUMBER &&
        (slot_at(heap, slot)->is_integer || is_pygame_rectangle(walker, owner))) {
        term_keep_whole(&walker->terms, value.id, number_type_named(slot_at(heap, slot)->type));
        value = number_as_integer(walker, value);
    } else {
        if (old.kind == DATUM_NUMBER && !(old.flags & DATUM_IS_INTEGER) &&
            walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS))
            value.flags &= (uint8_t)~DATUM_IS_INTEGER;
        value = number_as_stored_in(walker, value, slot);
    }
    Object *named = object_at(heap, datum_fields(value));
    if (datum_fields(value) && named->kind <= OBJECT_LIST && !named->holder &&
        owner->kind != OBJECT_SCOPE) {
        named->name = slot_at(heap, slot)->name;
        named->holder = slot;
    }
    if (value.kind == DATUM_ABSENT)
        value = datum_nil();
    if (value.kind == DATUM_BOOL && words_have(slot_at(heap, slot)->name, WORD_ON_GROUND) &&
        walker->frame >= 0)
        slot_at(heap, slot)->is_from_floor_test |= is_set_from_floor_test(walker->statement);
    if (value.kind == DATUM_UNKNOWN && (value.flags & DATUM_DEPENDS_ON_LEVEL) &&
        (words_of(slot_at(heap, slot)->name) & (WORD_ON_GROUND | WORD_SPECIAL | WORD_QUANTITY)) ==
            WORD_ON_GROUND)
        value = datum_bool(is_on_ground(walker));
    if (!symbol_among(slot_at(heap, slot)->name, "x z") &&
        !words_have(slot_at(heap, slot)->name, WORD_HORIZONTAL) && value.kind != DATUM_BOOL) {
        walker->written = value;
        walker->overwritten = old;
    }
    slot_at(heap, slot)->is_engine_position &=
        value.height_kind != HEIGHT_NONE && walker->motion.is_moved_by_engine;
    if (walker->frame < 0 || motion_write(walker, slot, &value))
        slot_at(heap, slot)->value = value;
}

void field_write(Walker *walker, int object, Symbol name, Datum value) {
    if (!object || !name)
        return;
    name = canonical_name(walker, &object, name);
    int setter = walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS) &&
                         object_at(&walker->heap, object)->kind != OBJECT_VECTOR
                     ? heap_find_slot(&walker->heap, object, walker_key(walker, "set", name))
                     : 0;
    if (setter && !bypasses_accessor(walker, object, name, setter)) {
        Datum function = slot_at(&walker->heap, setter)->value;
        function.self = object;
        call_with(walker, function, 1, &value);
        return;
    }
    if (datum_is(&walker->heap, value, OBJECT_FUNCTION) && symbol_among(name, "onkeydown onkeyup"))
        listeners_add(walker, name, datum_unknown(NULL), value);
    // Where "this" is implicit, as in C#, a write to a static field goes to the class's slot.
    int inherited = heap_find_slot(&walker->heap, object, name);
    if (inherited && is_property(walker, slot_at(&walker->heap, inherited)->value))
        return;
    int slot = inherited && walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS)
                   ? inherited
                   : heap_slot(&walker->heap, object, name);
    if (inherited && slot != inherited &&
        !is_vector(walker, slot_at(&walker->heap, inherited)->value))
        slot_at(&walker->heap, slot)->value = slot_at(&walker->heap, inherited)->value;
    slot_write(walker, slot, value);
}

// NULL for an index that is not known.
Symbol field_key(Walker *walker, Datum object, Datum index) {
    if (index.kind == DATUM_TEXT)
        return index.text;
    if (index.kind == DATUM_OBJECT)
        return symbol_from(phrase("object %d", index.id).text);
    if (index.kind == DATUM_KEY)
        return symbol_from("any key");
    if (!datum_is_numeric(index) || index.height_kind != HEIGHT_NONE ||
        !(fabs(index.number) < MAX_INDEX_VALUE))
        return NULL;
    int number = (int)index.number;
    bool has_axes = is_vector(walker, object) ||
                    symbol_is(object_at(&walker->heap, datum_fields(object))->type, "Rect");
    if (has_axes && number >= 0 && number < 3)
        return vector_axis_name(number);
    return list_key(number < 0 ? number + list_length(&walker->heap, datum_fields(object))
                               : number);
}
