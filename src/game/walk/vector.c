// Vector arithmetic, with one x, y, z type standing for every library's vectors.
#include "game/walk/walker.h"

Symbol vector_axis_name(int axis) {
    return symbol_from_span(&"xyz"[axis], 1);
}

Datum vector_make(Walker *walker, Datum x, Datum y, Datum z) {
    int vector = heap_new(&walker->heap, OBJECT_VECTOR, 0);
    heap_set(&walker->heap, vector, "x", x);
    heap_set(&walker->heap, vector, "y", y);
    if (z.kind != DATUM_ABSENT && !(z.kind == DATUM_NUMBER && z.number == 0))
        heap_set(&walker->heap, vector, "z", z);
    return datum_object(vector);
}

Datum vector_constant(Walker *walker, double x, double y, double z) {
    Datum first = number_constant(walker, x), second = number_constant(walker, y);
    return vector_make(walker, first, second, number_constant(walker, z));
}

bool is_vector(const Walker *walker, Datum datum) {
    return datum_is(&walker->heap, datum, OBJECT_VECTOR);
}

// One component. A number acts as a vector with that number in every component.
Datum vector_part(Walker *walker, Datum vector, int axis) {
    int fields = datum_fields(vector);
    if (datum_is_numeric(vector) || !fields)
        return vector;
    if (list_length(&walker->heap, fields) > 0)
        return axis == 2 ? number_constant(walker, 0)
                         : field_read(walker, vector,
                                      list_key(axis + walker_has_syntax(walker, SYNTAX_LUA)));
    if (axis == 2 && !heap_own_slot(&walker->heap, fields, vector_axis_name(axis)))
        return number_constant(walker, 0);
    return field_read(walker, vector, vector_axis_name(axis));
}

static bool is_zero_vector(Walker *walker, Datum vector) {
    for (int axis = 0; axis < 3; axis++) {
        Datum part = vector_part(walker, vector, axis);
        if (!datum_is_numeric(part) || part.number != 0)
            return false;
    }
    return true;
}

Datum vector_operate(Walker *walker, Operation operation, Datum left, Datum right) {
    // An unknown factor is a scalar or a rotation, so its fields are not components. A rotation is
    // taken to be about the vertical axis, and is ignored.
    bool scales = operation == OP_MULTIPLY || operation == OP_DIVIDE;
    if (scales && left.kind == DATUM_UNKNOWN &&
        symbol_among(symbol_folded(left.text), "basis rotation globalbasis euler"))
        return right;
    left.id = scales && left.kind == DATUM_UNKNOWN ? 0 : left.id;
    right.id = scales && right.kind == DATUM_UNKNOWN ? 0 : right.id;
    if (operation == OP_DIVIDE && is_zero_vector(walker, left))
        return left;
    Datum parts[3];
    for (int axis = 0; axis < 3; axis++) {
        Datum first = vector_part(walker, left, axis), second = vector_part(walker, right, axis);
        bool are_simple = first.kind != DATUM_OBJECT && second.kind != DATUM_OBJECT;
        parts[axis] = are_simple ? operate(walker, operation, first, second) : datum_unknown(NULL);
    }
    return vector_make(walker, parts[0], parts[1], parts[2]);
}

Datum vector_length(Walker *walker, Datum vector) {
    Datum sum = number_constant(walker, 0);
    for (int axis = 0; axis < 3; axis++) {
        Datum part = vector_part(walker, vector, axis);
        sum = operate(walker, OP_ADD, sum, operate(walker, OP_MULTIPLY, part, part));
    }
    return operate(walker, OP_POWER, sum, number_constant(walker, 0.5));
}

void vector_assign(Walker *walker, int object, Datum vector) {
    Datum parts[3];
    for (int axis = 0; axis < 3; axis++)
        parts[axis] = vector_part(walker, vector, axis);
    for (int axis = 0; axis < 3; axis++) {
        bool is_flat = axis == 2 && parts[2].kind == DATUM_NUMBER && parts[2].number == 0 &&
                       !heap_own_slot(&walker->heap, object, vector_axis_name(2));
        if (!is_flat && parts[axis].kind != DATUM_OBJECT)
            field_write(walker, object, vector_axis_name(axis), parts[axis]);
    }
}
