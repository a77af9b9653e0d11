// Vector arithmetic, with one x, y, z type standing for every library's vectors.
#include "game/eval/walker.h"

Symbol vector_axis_name(int axis) {
    static Symbol names[3];
    if (!names[axis])
        names[axis] = symbol_from_span(&"xyz"[axis], 1);
    return names[axis];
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

// C++'s lower-case "vector" is a list, so it does not count.
bool is_vector_type(Symbol name) {
    if (!name || (*name != 'V' && *name != 'v' && *name != 'f'))
        return false;
    return symbol_among(symbol_folded(name), VECTOR_TYPES) || symbol_is(name, "Vector");
}

Datum vector_from_call(Walker *walker, const Call *call) {
    const Datum zero = number_of_term(walker, 0), first = call_argument(call, 0);
    const bool is_copy = call->count == 1 && datum_fields(first);
    Datum part[3] = {zero, zero, zero};
    for (int i = 0; i < 3; i++) {
        Symbol name = i < call->count ? call->argument_name[i] : NULL;
        const int axis = name ? *name - 'x' : i;
        if (is_copy)
            part[i] = vector_part(walker, first, i);
        else if (i < call->count && axis >= 0 && axis < 3)
            part[axis] = call->argument[i];
    }
    for (int axis = 0; axis < 3; axis++)
        part[axis].flags &= (uint8_t)~DATUM_IS_INTEGER;
    return vector_make(walker, part[0], part[1], part[2]);
}

// One component. A number acts as a vector with that number in every component.
Datum vector_part(Walker *walker, Datum vector, int axis) {
    int fields = datum_fields(vector);
    if (datum_is_numeric(vector) || !fields)
        return vector;
    if (list_length(&walker->heap, fields) > 0)
        return axis == 2 ? number_constant(walker, 0)
                         : field_read(walker, vector, list_key(axis + walker_first_index(walker)));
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
    if (scales && left.kind == DATUM_UNKNOWN)
        left.id = 0;
    if (scales && right.kind == DATUM_UNKNOWN)
        right.id = 0;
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
