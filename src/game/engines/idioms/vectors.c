// The vector and rectangle calls of the engines and their libraries.
#include "game/engines/idioms/idiom.h"

#include <math.h>

static Datum named_vector(Walker *walker, Symbol type, Symbol name) {
    // Up is negative in Godot's 2D, whose names are in capitals or Pascal case.
    bool is_y_down = strchr(type, '2') && *name <= 'Z';
    name = symbol_folded(name);
    if (symbol_among(name, "up down"))
        return vector_constant(walker, 0, (*name == 'u') == is_y_down ? -1 : 1, 0);
    if (symbol_among(name, "right left"))
        return vector_constant(walker, *name == 'r' ? 1 : -1, 0, 0);
    if (symbol_among(name, "forward back"))
        return vector_constant(walker, 0, 0, *name == 'f' ? 1 : -1);
    if (symbol_among(name, "zero one y"))
        return vector_constant(walker, *name == 'o', *name != 'z', 0);
    return datum_absent();
}

static Datum normalised(Walker *walker, Datum vector) {
    Datum length = vector_length(walker, vector);
    return length.kind == DATUM_NUMBER && length.number == 0
               ? vector
               : operate(walker, OP_DIVIDE, vector, length);
}

Datum vector_member(Walker *walker, Datum object, Symbol name) {
    if (is_vector(walker, object) && symbol_among(name, "magnitude normalized"))
        return *name == 'm' ? vector_length(walker, object) : normalised(walker, object);
    if (is_vector(walker, object) && symbol_is(name, "z"))
        return number_constant(walker, 0);
    if (object.kind == DATUM_UNKNOWN && is_vector_type(object.text))
        return named_vector(walker, object.text, name);
    // A body or a camera is taken to face along the axes.
    const bool is_basis = object.kind == DATUM_UNKNOWN &&
                          symbol_among(symbol_folded(object.text), "basis globalbasis");
    if (is_basis && symbol_among(name, "x y z"))
        return vector_constant(walker, *name == 'x', *name == 'y', *name == 'z');
    bool is_transform = object.kind == DATUM_UNKNOWN &&
                        (symbol_among(object.text, "transform orientation") ||
                         symbol_is(object_at(&walker->heap, object.id)->type, "Transform"));
    return is_transform && symbol_among(name, "up right forward") ? named_vector(walker, "3", name)
                                                                  : datum_absent();
}

static bool is_on_vector_type(const Call *call) {
    return is_vector_type(call->receiver_name);
}

static Datum follow_constructor(Walker *walker, const Call *call) {
    bool is_own_name = !symbol_among(call->name, "new create");
    return is_own_name || is_on_vector_type(call) ? vector_from_call(walker, call) : datum_absent();
}

// The vector that a call acts on: the receiver, or the first argument of a static method. `next` is
// set to the index of the first other argument.
static Datum vector_operand(Walker *walker, const Call *call, int *next) {
    *next = !is_vector(walker, call->receiver);
    return *next ? call_argument(call, 0) : call->receiver;
}

// A method whose result is not used changes its receiver.
static Datum store_if_in_place(Walker *walker, const Call *call, Datum result) {
    if (is_vector(walker, call->receiver) && call->node && node_is(call->node->parent, NODE_BLOCK))
        vector_assign(walker, call->receiver.id, result);
    return result;
}

static Datum follow_arithmetic(Walker *walker, const Call *call) {
    int next;
    Datum vector = vector_operand(walker, call, &next);
    if (!is_vector(walker, vector) ||
        (next && !is_on_vector_type(call) && strncmp(call->name, "vector", 6) != 0))
        return datum_absent();
    Datum other = call->count > next + 1 ? vector_make(walker, call->argument[next],
                                                       call->argument[next + 1], datum_absent())
                                         : call_argument(call, next);
    Operation operation = OP_MULTIPLY;
    if (strstr(call->name, "add") || strstr(call->name, "plus"))
        operation = OP_ADD;
    else if (strstr(call->name, "sub"))
        operation = OP_SUBTRACT;
    return store_if_in_place(walker, call, operate(walker, operation, vector, other));
}

static Datum follow_set(Walker *walker, const Call *call) {
    if (!is_vector(walker, call->receiver))
        return datum_absent();
    if (symbol_among(call->name, "setx sety"))
        field_write(walker, call->receiver.id, vector_axis_name(call->name[3] - 'x'),
                    call_argument(call, 0));
    else
        vector_assign(walker, call->receiver.id, vector_from_call(walker, call));
    return call->receiver;
}

static Datum follow_query(Walker *walker, const Call *call) {
    int next;
    Datum vector = vector_operand(walker, call, &next);
    if (!is_vector(walker, vector))
        return datum_absent();
    if (symbol_among(call->name, "getx gety"))
        return vector_part(walker, vector, call->name[3] - 'x');
    if (symbol_among(call->name, "length magnitude len mag"))
        return vector_length(walker, vector);
    if (symbol_among(call->name, "normalized normalize normalizeorzero"))
        return store_if_in_place(walker, call, normalised(walker, vector));
    // Turning about the vertical leaves y as it is.
    return operate(walker, OP_MULTIPLY, vector, number_constant(walker, 1));
}

static Datum follow_limit(Walker *walker, const Call *call) {
    int next;
    Datum vector = vector_operand(walker, call, &next);
    if (!is_vector(walker, vector))
        return datum_absent();
    if (call->count > next + 1)
        return vector_make(walker, vector_part(walker, vector, 0),
                           number_clamped(walker, vector_part(walker, vector, 1),
                                          vector_part(walker, call->argument[next], 1),
                                          vector_part(walker, call->argument[next + 1], 1)),
                           vector_part(walker, vector, 2));
    Datum length = vector_length(walker, vector);
    Datum limit = call->count > next ? call->argument[next] : number_constant(walker, 1);
    bool is_over =
        length.kind == DATUM_NUMBER && limit.kind == DATUM_NUMBER && length.number > limit.number;
    return store_if_in_place(
        walker, call,
        is_over ? operate(walker, OP_MULTIPLY, normalised(walker, vector), limit) : vector);
}

static Datum follow_move_toward(Walker *walker, const Call *call) {
    int next;
    Datum from = vector_operand(walker, call, &next);
    if (!is_vector(walker, from))
        return datum_absent();
    Datum to = call_argument(call, next), offset = operate(walker, OP_SUBTRACT, to, from);
    Datum length = vector_length(walker, offset), step = call_argument(call, next + 1);
    if (length.kind == DATUM_NUMBER &&
        (length.number == 0 || (step.kind == DATUM_NUMBER && length.number <= step.number)))
        return to;
    return operate(walker, OP_ADD, from,
                   operate(walker, OP_MULTIPLY, normalised(walker, offset), step));
}

static Datum follow_dot(Walker *walker, const Call *call) {
    int next;
    Datum vector = vector_operand(walker, call, &next);
    Datum products = operate(walker, OP_MULTIPLY, vector, call_argument(call, next));
    if (!is_vector(walker, products))
        return datum_absent();
    Datum sum =
        operate(walker, OP_ADD, vector_part(walker, products, 0), vector_part(walker, products, 1));
    return operate(walker, OP_ADD, sum, vector_part(walker, products, 2));
}

// pygame's Rect keeps whole numbers.
static Datum follow_rectangle(Walker *walker, const Call *call) {
    if (!walker_has_syntax(walker, SYNTAX_PYTHON))
        return datum_absent();
    Datum rectangle = opaque_new(walker, symbol_from("rect"));
    object_at(&walker->heap, rectangle.id)->type =
        symbol_from(strstr(call->name, "frect") ? "FRect" : "Rect");
    return rectangle;
}

static Datum follow_rectangle_move(Walker *walker, const Call *call) {
    Symbol type = object_at(&walker->heap, datum_fields(call->receiver))->type;
    if (!symbol_among(type, "Rect FRect") && !symbol_is(call->name, "moveip"))
        return datum_absent();
    const Datum moved =
        symbol_is(call->name, "moveip") ? call->receiver : follow_rectangle(walker, call);
    for (int axis = 0; axis < 2; axis++) {
        Symbol name = vector_axis_name(axis);
        Datum distance = call_argument(call, axis);
        if (call->count < 2)
            distance = vector_part(walker, call_argument(call, 0), axis);
        if (!symbol_is(type, "FRect"))
            distance = number_rounded(walker, distance, trunc);
        field_write(walker, datum_fields(moved), name,
                    operate(walker, OP_ADD, field_read(walker, call->receiver, name), distance));
    }
    return moved;
}

static Datum follow_with(Walker *walker, const Call *call) {
    Datum part[3];
    for (int axis = 0; axis < 3; axis++) {
        part[axis] = vector_part(walker, call->receiver, axis);
        for (int i = 0; i < call->count; i++)
            if (symbol_folded(call->argument_name[i]) == vector_axis_name(axis))
                part[axis] = call->argument[i];
    }
    return call->receiver.kind == DATUM_ABSENT ? datum_absent()
                                               : vector_make(walker, part[0], part[1], part[2]);
}

const Idiom VECTOR_IDIOMS[] = {
    {"with", follow_with},
    {VECTOR_TYPES " vector createvector new create", follow_constructor},
    {"add plus sub subtract scale mult multiply mul times multiplyscalar vector2add vector2scale "
     "vector2subtract vector3add vector3scale",
     follow_arithmetic},
    {"set setto update setx sety", follow_set},
    {"getx gety length magnitude len mag normalized normalize normalizeorzero clone copy rotated "
     "transformdirection projectonplane slide xform extend truncate",
     follow_query},
    {"clampmagnitude limitlength clamped limit clamp", follow_limit},
    {"movetoward movetowards", follow_move_toward},
    {"dot", follow_dot},
    {"rect frect getrect getfrect getboundingrect", follow_rectangle},
    {"move moveip", follow_rectangle_move},
    {NULL, NULL},
};
