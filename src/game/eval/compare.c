// Comparisons. One that cannot be decided is left to the guesser.
#include "game/eval/walker.h"

Datum comparison_unknown(int likely_truth, Datum left, Datum right) {
    Datum result = datum_unknown(left.kind == DATUM_UNKNOWN ? left.text : right.text);
    const bool has_height = left.height_kind != HEIGHT_NONE || right.height_kind != HEIGHT_NONE;
    result.likely_truth = (int8_t)likely_truth;
    if (has_height || ((left.flags | right.flags) & DATUM_DEPENDS_ON_LEVEL))
        result.flags = DATUM_DEPENDS_ON_LEVEL;
    return result;
}

Datum logical_not(Datum truth) {
    truth.number = truth.number == 0;
    truth.likely_truth = (int8_t)-truth.likely_truth;
    return truth;
}

bool comparison_holds(Operation operation, double left, double right) {
    switch (operation) {
    case OP_LESS:
        return left < right;
    case OP_LESS_EQUAL:
        return left <= right;
    case OP_GREATER:
        return left > right;
    case OP_GREATER_EQUAL:
        return left >= right;
    case OP_EQUAL:
        return left == right;
    default:
        return left != right;
    }
}

static Datum equals(Walker *walker, Datum left, Datum right);

static Datum vectors_equal(Walker *walker, Datum left, Datum right) {
    const Datum same_x =
        equals(walker, vector_part(walker, left, 0), vector_part(walker, right, 0));
    if (truth_of(walker, same_x) <= 0)
        return same_x;
    return equals(walker, vector_part(walker, left, 1), vector_part(walker, right, 1));
}

// It also serves "is" and "instanceof".
static Datum equals(Walker *walker, Datum left, Datum right) {
    const Heap *heap = &walker->heap;
    if (left.kind == DATUM_KEY || right.kind == DATUM_KEY)
        return walker->library->event_equals(walker, left.kind == DATUM_KEY ? right : left);
    if (left.kind == DATUM_OBJECT && datum_is(heap, right, OBJECT_CLASS))
        return datum_bool(left.id == right.id || is_instance(walker, left.id, right.id));
    if (left.kind == DATUM_UNKNOWN)
        return walker->guesser->comparison(walker, OP_EQUAL, left, right);
    if (right.kind == DATUM_UNKNOWN) {
        if (left.kind == DATUM_OBJECT && object_has_type(walker, left.id, right.text))
            return datum_bool(true);
        return walker->guesser->comparison(walker, OP_EQUAL, right, left);
    }
    if (is_vector(walker, left) && is_vector(walker, right))
        return vectors_equal(walker, left, right);
    if (left.kind != right.kind)
        return datum_bool(false);
    if (datum_is_numeric(left))
        return datum_bool(left.number == right.number);
    if (datum_is(heap, left, OBJECT_FUNCTION))
        return datum_bool(object_at(heap, left.id)->node == object_at(heap, right.id)->node);
    return datum_bool(left.kind == DATUM_TEXT ? left.text == right.text : left.id == right.id);
}

static Datum is_member(Walker *walker, Datum item, Datum collection) {
    const Heap *heap = &walker->heap;
    Datum found = datum_bool(false);
    if (collection.kind != DATUM_OBJECT)
        return comparison_unknown(-1, collection, item);
    if (walker->library->element(walker, collection, NULL, item, NULL, &found))
        return found;
    const int length = list_length(heap, collection.id), first = walker_first_index(walker);
    for (int i = 0; i < length && truth_of(walker, found) <= 0; i++)
        found = compare(walker, OP_EQUAL, item, list_item(heap, collection.id, first + i));
    Symbol key = length == 0 ? field_key(walker, collection, item) : NULL;
    return key ? datum_bool(heap_find_slot(heap, collection.id, key)) : found;
}

static Datum compare_numbers(Walker *walker, Operation operation, Datum left, Datum right) {
    const uint8_t precision = precision_of_result(walker, left, right);
    Datum result = datum_bool(comparison_holds(operation, precision_round(precision, left.number),
                                               precision_round(precision, right.number)));
    result.text = left.text ? left.text : right.text;
    walker->library->note_comparison(walker, left, right);
    return result;
}

Datum compare(Walker *walker, Operation operation, Datum left, Datum right) {
    enum { GML_NOONE = -4 };
    if (operation == OP_IN)
        return is_member(walker, left, right);
    if (left.kind == DATUM_NIL && right.kind == DATUM_NUMBER &&
        walker_has_syntax(walker, SYNTAX_GML))
        left = number_constant(walker, GML_NOONE);
    if (left.height_kind != right.height_kind || left.height_kind == HEIGHT_MIXED)
        return walker->guesser->comparison(walker, operation, left, right);
    if (datum_is_numeric(left) && datum_is_numeric(right))
        return compare_numbers(walker, operation, left, right);
    if (operation == OP_EQUAL)
        return equals(walker, left, right);
    if (operation == OP_NOT_EQUAL)
        return logical_not(equals(walker, left, right));
    return walker->guesser->comparison(walker, operation, left, right);
}
