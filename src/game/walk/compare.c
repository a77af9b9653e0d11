// Comparisons; one that cannot be decided gives an unknown that may be likely true or false.
#include "game/walk/walker.h"

#include <math.h>

static Datum unknown_result(int likely_truth, Datum left, Datum right) {
    Datum result = datum_unknown(left.kind == DATUM_UNKNOWN ? left.text : right.text);
    result.likely_truth = (int8_t)likely_truth;
    if (left.height_kind != HEIGHT_NONE || right.height_kind != HEIGHT_NONE ||
        ((left.flags | right.flags) & DATUM_DEPENDS_ON_LEVEL))
        result.flags = DATUM_DEPENDS_ON_LEVEL;
    return result;
}

static Datum logical_not(Datum truth) {
    truth.number = truth.number == 0;
    truth.likely_truth = (int8_t)-truth.likely_truth;
    return truth;
}

static Datum unknown_equals(Walker *walker, Datum unknown, Datum other) {
    bool is_falsy = other.kind == DATUM_NIL || (datum_is_numeric(other) && other.number == 0);
    if (other.kind == DATUM_BOOL ||
        (is_falsy &&
         (other.kind == DATUM_NIL || words_have(unknown.text, WORD_GROUND | WORD_COLLISION)))) {
        Datum truth = as_condition(walker, unknown);
        // What a library returns, or an editor has filled in, is seldom null.
        if (truth.kind == DATUM_UNKNOWN && truth.likely_truth == 0 && other.kind == DATUM_NIL)
            truth.likely_truth = 1;
        return is_falsy ? logical_not(truth) : truth;
    }
    // The members of an enum that the project does not define are known by their names.
    if (other.kind == DATUM_UNKNOWN && unknown.id && unknown.id == other.id)
        return datum_bool(true);
    return unknown_result(-1, unknown, other);
}

static Datum equals(Walker *walker, Datum left, Datum right) {
    if (left.kind == DATUM_KEY || right.kind == DATUM_KEY)
        return key_equals(walker, left.kind == DATUM_KEY ? right : left);
    if (left.kind == DATUM_OBJECT && datum_is(&walker->heap, right, OBJECT_CLASS))
        return datum_bool(left.id == right.id || is_instance(walker, left.id, right.id));
    if (left.kind == DATUM_OBJECT && right.kind == DATUM_UNKNOWN &&
        object_has_type(walker, left.id, right.text))
        return datum_bool(true);
    if (left.kind == DATUM_UNKNOWN || right.kind == DATUM_UNKNOWN)
        return left.kind == DATUM_UNKNOWN ? unknown_equals(walker, left, right)
                                          : unknown_equals(walker, right, left);
    if (is_vector(walker, left) && is_vector(walker, right)) {
        Datum same_x = equals(walker, vector_part(walker, left, 0), vector_part(walker, right, 0));
        return truth_of(walker, same_x) > 0
                   ? equals(walker, vector_part(walker, left, 1), vector_part(walker, right, 1))
                   : same_x;
    }
    if (left.kind != right.kind)
        return datum_bool(false);
    if (left.kind == DATUM_OBJECT && datum_is(&walker->heap, left, OBJECT_FUNCTION))
        return datum_bool(object_at(&walker->heap, left.id)->node ==
                          object_at(&walker->heap, right.id)->node);
    return datum_bool(left.kind == DATUM_TEXT ? left.text == right.text : left.id == right.id);
}

static Datum is_member(Walker *walker, Datum item, Datum collection) {
    if (collection.kind != DATUM_OBJECT)
        return unknown_result(-1, collection, item);
    Datum found = datum_bool(false);
    if (key_table_read(walker, collection, NULL, item, NULL, &found))
        return found;
    int length = list_length(&walker->heap, collection.id);
    for (int i = 0; i < length && truth_of(walker, found) <= 0; i++)
        found = compare(walker, OP_EQUAL, item,
                        heap_get(&walker->heap, collection.id,
                                 list_key(i + walker_has_syntax(walker, SYNTAX_LUA))));
    Symbol key = length == 0 ? field_key(walker, collection, item) : NULL;
    return key ? datum_bool(heap_find_slot(&walker->heap, collection.id, key)) : found;
}

static bool holds(Operation operation, double left, double right) {
    return operation == OP_LESS            ? left < right
           : operation == OP_LESS_EQUAL    ? left <= right
           : operation == OP_GREATER       ? left > right
           : operation == OP_GREATER_EQUAL ? left >= right
                                           : (left == right) == (operation == OP_EQUAL);
}

// Compares a height with a number of another kind, which is taken to be the height of the ground.
static Datum compare_with_ground(Walker *walker, Operation operation, Datum left, Datum right) {
    double up = walker->motion.up != 0 ? walker->motion.up : -1;
    bool has_left_ground = !is_on_ground(walker) || number_is_from_launch(walker, left) ||
                           number_is_from_launch(walker, right);
    double offset = has_left_ground ? up : 0;
    bool is_height_on_left = left.height_kind != HEIGHT_NONE;
    return unknown_result(
        holds(operation, is_height_on_left ? offset : 0, is_height_on_left ? 0 : offset) ? 1 : -1,
        left, right);
}

// Records the constant nearest to the speed that it is compared with, since gravity may change at
// that speed.
static void note_threshold(Walker *walker, Datum moving, Datum fixed) {
    Motion *motion = &walker->motion;
    double speed = fabs(slot_at(&walker->heap, motion->speed)->value.number);
    if (!number_is_from_launch(walker, moving) || number_is_from_launch(walker, fixed) ||
        fixed.kind != DATUM_NUMBER || fixed.number == 0)
        return;
    double best = fabs(term_at(&walker->terms, motion->threshold)->value);
    if (!motion->threshold || fabs(fabs(fixed.number) - speed) < fabs(best - speed))
        motion->threshold = fixed.id;
}

Datum compare(Walker *walker, Operation operation, Datum left, Datum right) {
    if (operation == OP_IN)
        return is_member(walker, left, right);
    // GameMaker's "noone" is -4.
    if (left.kind == DATUM_NIL && right.kind == DATUM_NUMBER &&
        walker_has_syntax(walker, SYNTAX_GML))
        left = number_constant(walker, -4);
    bool are_numbers = datum_is_numeric(left) && datum_is_numeric(right);
    if (left.height_kind != right.height_kind || left.height_kind == HEIGHT_MIXED)
        return compare_with_ground(walker, operation, left, right);
    if (are_numbers) {
        note_threshold(walker, left, right);
        note_threshold(walker, right, left);
        const uint8_t precision = precision_of_result(walker, left, right);
        Datum result = datum_bool(holds(operation, precision_round(precision, left.number),
                                        precision_round(precision, right.number)));
        result.text = left.text ? left.text : right.text;
        return result;
    }
    if (operation == OP_EQUAL || operation == OP_NOT_EQUAL)
        return operation == OP_EQUAL ? equals(walker, left, right)
                                     : logical_not(equals(walker, left, right));
    // An unknown count of contacts is 0 in the air.
    Datum unknown = left.kind == DATUM_UNKNOWN ? left : right;
    bool asks_for_any =
        (operation == OP_GREATER || operation == OP_GREATER_EQUAL) == (left.kind == DATUM_UNKNOWN);
    if (unknown.kind == DATUM_UNKNOWN && words_have(unknown.text, WORD_COLLISION | WORD_ON_GROUND))
        return asks_for_any ? as_condition(walker, unknown)
                            : logical_not(as_condition(walker, unknown));
    return unknown_result(words_name_health(unknown.text) ? (asks_for_any ? 1 : -1) : 0, left,
                          right);
}
