// What an unknown value is likely to be, as a condition and in a comparison.
#include "game/guess/guess.h"

static Datum likely(Datum unknown, int truth) {
    unknown.likely_truth = (int8_t)truth;
    return unknown;
}

static bool names_ground(unsigned words) {
    return (words & WORD_ON_GROUND) || (words & (WORD_GROUND | WORD_QUANTITY)) == WORD_GROUND;
}

Datum guess_truth(Walker *walker, Datum unknown) {
    const unsigned words = words_of(unknown.text);
    const bool has_fields = object_at(&walker->heap, unknown.id)->first_slot != 0;
    const bool is_missing = unknown.flags & DATUM_IS_MISSING;
    Datum result = likely(datum_unknown(unknown.text), unknown.likely_truth);
    result.flags = unknown.flags & DATUM_DEPENDS_ON_LEVEL;
    if (result.likely_truth != 0 || result.flags)
        return result;

    const bool is_other_input = (words & WORD_INPUT) && (words & (WORD_HORIZONTAL | WORD_QUANTITY));
    if ((words & WORD_SPECIAL) || (is_other_input && !has_fields))
        return likely(result, -1);
    if (names_ground(words))
        return datum_bool(is_on_ground(walker));
    if (words & WORD_AIR)
        return datum_bool(!is_on_ground(walker));
    if (words & WORD_COLLISION) {
        result.flags = DATUM_DEPENDS_ON_LEVEL;
        return likely(result, -1);
    }
    if ((words & WORD_ENABLING) || (has_fields && !is_missing))
        return likely(result, 1);
    // Where "this" is implicit, a name that is not found may be the engine's.
    const bool may_be_inherited =
        walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS) && !walker_has_syntax(walker, SYNTAX_GML);
    if (is_missing)
        return likely(result, may_be_inherited ? 1 : -1);
    return result;
}

static Datum unknown_equals(Walker *walker, Datum unknown, Datum other) {
    const bool is_zero = datum_is_numeric(other) && other.number == 0;
    const bool is_no_contact = is_zero && words_have(unknown.text, WORD_GROUND | WORD_COLLISION);
    if (other.kind == DATUM_BOOL || other.kind == DATUM_NIL || is_no_contact) {
        Datum truth = as_condition(walker, unknown);
        // What a library returns, or an editor has filled in, is seldom null.
        if (truth.kind == DATUM_UNKNOWN && truth.likely_truth == 0 && other.kind == DATUM_NIL)
            truth.likely_truth = 1;
        return is_zero || other.kind == DATUM_NIL ? logical_not(truth) : truth;
    }
    // The members of an enum that the project does not define are known by their names.
    if (other.kind == DATUM_UNKNOWN && unknown.id && unknown.id == other.id)
        return datum_bool(true);
    return comparison_unknown(-1, unknown, other);
}

// A height is compared with a number of another kind, which is taken to be the ground's.
static Datum compare_with_ground(Walker *walker, Operation operation, Datum left, Datum right) {
    const double up = walker->game->motion.up != 0 ? walker->game->motion.up : -1;
    const bool has_left_ground = !is_on_ground(walker) || number_is_from_launch(walker, left) ||
                                 number_is_from_launch(walker, right);
    const double offset = has_left_ground ? up : 0;
    const bool holds = left.height_kind != HEIGHT_NONE ? comparison_holds(operation, offset, 0)
                                                       : comparison_holds(operation, 0, offset);
    return comparison_unknown(holds ? 1 : -1, left, right);
}

// For OP_EQUAL with no height, the unknown is on the left.
Datum guess_comparison(Walker *walker, Operation operation, Datum left, Datum right) {
    if (left.height_kind != HEIGHT_NONE || right.height_kind != HEIGHT_NONE)
        return compare_with_ground(walker, operation, left, right);
    if (operation == OP_EQUAL)
        return unknown_equals(walker, left, right);

    const Datum unknown = left.kind == DATUM_UNKNOWN ? left : right;
    const bool is_greater = operation == OP_GREATER || operation == OP_GREATER_EQUAL;
    const bool asks_for_any = is_greater == (left.kind == DATUM_UNKNOWN);
    // An unknown count of contacts is 0 in the air.
    if (unknown.kind == DATUM_UNKNOWN &&
        words_have(unknown.text, WORD_COLLISION | WORD_ON_GROUND)) {
        const Datum has_any = as_condition(walker, unknown);
        return asks_for_any ? has_any : logical_not(has_any);
    }
    if (words_name_health(unknown.text))
        return comparison_unknown(asks_for_any ? 1 : -1, left, right);
    return comparison_unknown(0, left, right);
}

void guess_operands(Walker *walker, const Node *left_node, Datum *left, const Node *right_node,
                    Datum *right) {
    // A key also matches by the name of what it is compared with, such as JUMP_KEY.
    if (left->kind == DATUM_KEY && right->kind != DATUM_TEXT &&
        words_have(node_last_name(right_node), WORD_JUMP))
        right->text = node_last_name(right_node);
    if (left->kind != DATUM_NUMBER || left->number != 0)
        return;
    // The code that gives the player health may not have been followed.
    Symbol name = node_last_name(left_node);
    if (words_name_health(name) &&
        choose_to_overrule(walker, left_node, name, "was taken to be above 0, as health is"))
        *left = datum_unknown(name);
}
