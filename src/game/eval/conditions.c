// Truth, "and", "or" and "if", where a value may be unknown.
#include "game/eval/walker.h"

static bool is_true_number(const Walker *walker, double number) {
    if (walker_has_syntax(walker, SYNTAX_LUA))
        return true;
    return walker_has_syntax(walker, SYNTAX_GML) ? number > 0.5 : number != 0;
}

// In Python and GDScript an empty list and a zero vector are false.
static bool is_true_object(const Walker *walker, Datum datum) {
    const Heap *heap = &walker->heap;
    if (!walker_has_syntax(walker, SYNTAX_INDENTS))
        return true;
    if (datum_is(heap, datum, OBJECT_LIST))
        return list_length(heap, datum.id) > 0;
    if (is_vector(walker, datum))
        return heap_get(heap, datum.id, "x").number != 0 ||
               heap_get(heap, datum.id, "y").number != 0;
    return true;
}

static bool is_true(const Walker *walker, Datum datum) {
    switch (datum.kind) {
    case DATUM_BOOL:
        return datum.number != 0;
    case DATUM_NUMBER:
        return is_true_number(walker, datum.number);
    case DATUM_TEXT:
        return *datum.text || walker_has_syntax(walker, SYNTAX_LUA);
    case DATUM_OBJECT:
        return is_true_object(walker, datum);
    case DATUM_KEY:
        return walker->library->event_is_press(walker);
    default:
        return false;
    }
}

int truth_of(const Walker *walker, Datum datum) {
    if (datum.kind == DATUM_UNKNOWN)
        return 0;
    return is_true(walker, datum) ? 1 : -1;
}

// A bool, or an unknown that may have a likely value.
Datum as_condition(Walker *walker, Datum datum) {
    if (datum.kind == DATUM_UNKNOWN)
        return walker->guesser->truth(walker, datum);
    Datum result = datum_bool(is_true(walker, datum));
    if (datum.kind == DATUM_BOOL)
        result.text = datum.text;
    return result;
}

// "speed or 5" gives a default to what is missing.
static Datum with_default(Walker *walker, const Node *node, Datum unknown, Datum otherwise) {
    if (unknown.flags & DATUM_IS_MISSING)
        return otherwise;
    return number_guessed(walker, otherwise, node,
                          "%s was not found, so the default beside it is used", unknown.text);
}

static Datum walk_if_null(Walker *walker, const Node *node, Datum left) {
    if (left.kind == DATUM_NIL)
        return evaluate(walker, node->first->next);
    if (left.kind == DATUM_UNKNOWN)
        return with_default(walker, node, left, evaluate(walker, node->first->next));
    return left;
}

// Of two unknown operands, the one that likely decides the result.
static Datum deciding_operand(Datum first, Datum second, int short_circuit) {
    if (first.likely_truth == short_circuit)
        return first;
    if (second.likely_truth == short_circuit)
        return second;
    return first.likely_truth == 0 ? first : second;
}

Datum walk_logic(Walker *walker, const Node *node) {
    const Datum left = evaluate(walker, node->first);
    if (node->operation == OP_IF_NULL)
        return walk_if_null(walker, node, left);

    const int short_circuit = node->operation == OP_OR ? 1 : -1;
    const Datum first = as_condition(walker, left);
    if (truth_of(walker, first) == short_circuit)
        return left.kind == DATUM_UNKNOWN ? first : left;
    const Datum right = evaluate(walker, node->first->next);
    if (first.kind == DATUM_BOOL)
        return right;

    const bool is_test =
        right.kind == DATUM_BOOL || right.kind == DATUM_UNKNOWN || right.kind == DATUM_NIL;
    const bool picks_value = !is_test && !node_is(node->parent, NODE_IF);
    if (picks_value && node->operation == OP_OR)
        return with_default(walker, node, left, right);
    if (picks_value)
        return first.likely_truth > 0 ? right : first;

    const Datum second = as_condition(walker, right);
    if (second.kind == DATUM_BOOL)
        return truth_of(walker, second) == short_circuit ? second : first;
    Datum both = deciding_operand(first, second, short_circuit);
    both.flags |= (first.flags | second.flags) & DATUM_DEPENDS_ON_LEVEL;
    return both;
}

Datum walk_if(Walker *walker, const Node *node) {
    Node *then = node->first->next;
    const Datum test = as_condition(walker, evaluate(walker, node->first));
    return evaluate(walker, walker->guesser->takes_branch(walker, node, test) ? then : then->next);
}
