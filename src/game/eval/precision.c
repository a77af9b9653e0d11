// The 32-bit floats of C, C++, C#, Java, Rust and Godot's vectors. They are rounded as in the game,
// since that can change the frame on which a timer ends, and which way a move is rounded.
#include "game/eval/walker.h"

#include <math.h>

static double as_single(double number) {
    return fabs(number) < MAX_FLOAT_VALUE ? storage_round(STORED_SINGLE, number) : number;
}

Datum number_with_storage(const Walker *walker, Datum value, Storage storage) {
    if (value.kind != DATUM_NUMBER || !walker_has_syntax(walker, SYNTAX_TYPED_LITERALS))
        return value;
    value.flags &= (uint8_t)~DATUM_PRECISION;
    value.flags |= storage == STORED_SINGLE ? DATUM_IS_SINGLE : DATUM_IS_DOUBLE;
    value.number = storage == STORED_SINGLE ? as_single(value.number) : value.number;
    return value;
}

static bool has_double_y(Node *definition) {
    for (Node *node = definition; node; node = node_walk_outside_functions(node, definition))
        if (node->kind == NODE_DECLARE && symbol_among(node->name, "y Y"))
            return symbol_among(node->type, "double f64");
    return false;
}

// The libraries' vectors are of floats, but a game may define its own, of doubles.
static uint8_t precision_of_vector(Walker *walker, Symbol type) {
    int precision = map_get(&walker->vector_precisions, type, 0);
    if (!precision) {
        precision = has_double_y(class_definition(walker, type, walker->statement->file))
                        ? DATUM_IS_DOUBLE
                        : DATUM_IS_SINGLE;
        map_set(&walker->vector_precisions, type, 0, precision);
    }
    return (uint8_t)precision;
}

// A variable keeps its type, whether that is declared or taken from its first value.
Datum number_as_stored_in(Walker *walker, Datum value, int slot) {
    const Slot *variable = slot_at(&walker->heap, slot);
    const Object *owner = object_at(&walker->heap, variable->owner);
    if (value.kind != DATUM_NUMBER)
        return value;
    // GDScript stores a component as a float, but calculates with it as a double.
    if (walker_has_syntax(walker, SYNTAX_GDSCRIPT) && owner->kind == OBJECT_VECTOR)
        value.number = as_single(value.number);
    if (!walker_has_syntax(walker, SYNTAX_TYPED_LITERALS))
        return value;
    const NumberType type = number_type_named(variable->type);
    if (type.kind == TYPE_FLOAT)
        return number_with_storage(walker, value, type.storage);
    Symbol owner_type = slot_at(&walker->heap, owner->holder)->type;
    const uint8_t precision = is_vector_type(owner_type) ? precision_of_vector(walker, owner_type)
                                                         : variable->value.flags & DATUM_PRECISION;
    if (!precision)
        return value;
    return number_with_storage(walker, value,
                               precision == DATUM_IS_SINGLE ? STORED_SINGLE : STORED_DOUBLE);
}

// An operand with no precision of its own, such as an integer or a Rust literal, takes the other's.
// In C# and Java, two such are taken for floats, as an engine's numbers are.
uint8_t precision_of_result(const Walker *walker, Datum left, Datum right) {
    const uint8_t flags = left.flags | right.flags;
    if (flags & DATUM_IS_DOUBLE)
        return DATUM_IS_DOUBLE;
    if (flags & DATUM_IS_SINGLE)
        return DATUM_IS_SINGLE;
    const bool are_integers = left.flags & right.flags & DATUM_IS_INTEGER;
    return walker_has_syntax(walker, SYNTAX_CSHARP_OR_JAVA) && !are_integers ? DATUM_IS_SINGLE : 0;
}

double precision_round(uint8_t precision, double number) {
    return precision == DATUM_IS_SINGLE ? as_single(number) : number;
}
