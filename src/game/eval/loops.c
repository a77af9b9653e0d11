// Loops, and GML's "with".
#include "game/eval/walker.h"

#include <math.h>
#include <stdlib.h>

enum {
    // Enough for a loop that moves a pixel at a time; a longer one is taken to build the level.
    MAX_ITERATIONS = 64,
    // The step limit of a loop that is not essential, so that it leaves steps for the jump.
    STEPS_PER_SIDE_LOOP = 6000
};

typedef struct {
    const Node *node;
    long first_step;
    int most_iterations;
} Loop;

static bool may_repeat(Walker *walker, const Loop *loop, int iteration) {
    const bool is_essential = walker_is_essential(walker, loop->node);
    const bool has_steps = is_essential || walker->steps < loop->first_step + STEPS_PER_SIDE_LOOP;
    if (iteration < loop->most_iterations && has_steps)
        return true;
    // In set-up, a loop that leads to the jump is one of frames, which are followed one by one.
    if (walker->frame >= 0 || !is_essential)
        walker_omit(walker, loop->node, "it goes round too many times");
    return false;
}

// False when the loop has been left.
static bool walk_iteration(Walker *walker, Node *body) {
    evaluate(walker, body);
    const bool goes_on = walker->flow == FLOW_NORMAL || walker->flow == FLOW_CONTINUE;
    if (walker->flow == FLOW_BREAK || walker->flow == FLOW_CONTINUE)
        walker->flow = FLOW_NORMAL;
    return goes_on;
}

static bool stops_at(Walker *walker, const Node *loop) {
    if (!walker->guesser->is_main_loop(walker, loop))
        return false;
    walker->flow = FLOW_STOP;
    return true;
}

void walk_while(Walker *walker, const Node *node) {
    const Loop loop = {node, walker->steps, MAX_ITERATIONS};
    const bool is_essential = walker_is_essential(walker, node);
    // "while running", which only an event ends.
    const bool is_endless = node->first->kind == NODE_NAME && !node_child(node, 2);
    if (stops_at(walker, node))
        return;
    for (int iteration = 0; may_repeat(walker, &loop, iteration); iteration++) {
        if (truth_of(walker, evaluate(walker, node->first)) <= 0)
            return;
        if (is_endless && !is_essential && walker->frame < 0)
            return;
        if (!walk_iteration(walker, node->first->next))
            return;

        evaluate(walker, node_child(node, 2));
        const bool has_ended = walker->flow != FLOW_NORMAL || (is_endless && is_essential);
        if (walker->flow == FLOW_BREAK)
            walker->flow = FLOW_NORMAL;
        if (has_ended)
            return;
    }
}

static bool walk_iteration_with(Walker *walker, const Node *loop, Datum item) {
    Node *variable = loop->first;
    if (variable->kind == NODE_NAME)
        slot_write(walker, heap_slot(&walker->heap, walker->scope, variable->name), item);
    else if (variable->kind == NODE_LIST)
        assign(walker, variable, item);
    return walk_iteration(walker, node_child(loop, 2));
}

static bool is_known_bound(Datum bound) {
    return datum_is_numeric(bound) && bound.height_kind == HEIGHT_NONE;
}

// `bounds` is "last", "first, last" or "first, last, step". False if they are unknown.
static bool walk_range(Walker *walker, const Node *node, Node *bounds, bool is_inclusive) {
    Datum first = number_constant(walker, 0), step = number_constant(walker, 1);
    Datum last = evaluate(walker, bounds);
    // In GDScript's "for i in count" the loop's body follows the one bound.
    const bool has_first = bounds->next && bounds->parent != node;
    if (has_first) {
        first = last;
        last = evaluate(walker, bounds->next);
    }
    if (has_first && bounds->next->next)
        step = evaluate(walker, bounds->next->next);
    if (!is_known_bound(first) || !is_known_bound(last))
        return false;
    if (!datum_is_numeric(step) || step.number == 0)
        return false;

    const double span = (last.number - first.number) / step.number;
    const double iterations = is_inclusive ? floor(span) + 1 : ceil(span);
    if (span != floor(span))
        walker->library->note_rounding(walker, last, floor(last.number));
    // A side loop, such as one that fills a table, is limited by its steps.
    const Loop loop = {node, walker->steps,
                       walker_is_essential(walker, node) ? MAX_ITERATIONS : STEPS_PER_SIDE_LOOP};
    for (int i = 0; i < iterations && may_repeat(walker, &loop, i); i++) {
        Datum counter = number_constant(walker, first.number + i * step.number);
        counter.flags = first.flags & DATUM_IS_INTEGER;
        if (!walk_iteration_with(walker, node, counter))
            break;
    }
    return true;
}

// Lua gives a key and a value, and the other languages a list's value or a table's key.
static Datum item_in(Walker *walker, const Node *loop, int collection, int slot) {
    const Datum key = datum_text(slot_at(&walker->heap, slot)->name);
    if (!walker_has_syntax(walker, SYNTAX_LUA))
        return list_length(&walker->heap, collection) == 0 ? key : slot_read(walker, slot);
    const Datum value = slot_read(walker, slot);
    if (loop->first->kind != NODE_LIST)
        return value;
    const int pair = heap_new(&walker->heap, OBJECT_LIST, 0);
    list_append(&walker->heap, pair, key, 1);
    list_append(&walker->heap, pair, value, 1);
    return datum_object(pair);
}

// Returns how many items there were.
static int walk_items(Walker *walker, const Node *node, int collection) {
    const Heap *heap = &walker->heap;
    LIST_OF(int) slots = {0};
    for (int slot = object_at(heap, collection)->first_slot; slot; slot = slot_at(heap, slot)->next)
        if (slot_at(heap, slot)->value.kind != DATUM_ABSENT &&
            !symbol_is(slot_at(heap, slot)->name, "#"))
            LIST_ADD(slots, slot);
    const Loop loop = {node, walker->steps, slots.count};
    for (int i = 0; i < slots.count && may_repeat(walker, &loop, i); i++) {
        // Slots are kept newest first.
        const int slot = slots.items[slots.count - 1 - i];
        if (!walk_iteration_with(walker, node, item_in(walker, node, collection, slot)))
            break;
    }
    free(slots.items);
    return slots.count;
}

static void walk_extra_item(Walker *walker, const Node *loop, Datum item) {
    if (loop->first->kind != NODE_LIST) {
        walk_iteration_with(walker, loop, item);
        return;
    }
    for (const Node *name = loop->first->first; name; name = name->next)
        heap_set(&walker->heap, walker->scope, name->name ? name->name : "", item);
    walk_iteration(walker, node_child(loop, 2));
}

// The first bound of a range, or NULL for any other collection.
static Node *bounds_of(const Node *source) {
    if (source->kind == NODE_RANGE)
        return source->first;
    if (source->kind == NODE_CALL && symbol_is(source->first->name, "range"))
        return source->first->next;
    return NULL;
}

void walk_each(Walker *walker, const Node *loop) {
    Node *source = loop->first->next, *bounds = bounds_of(source);
    if (stops_at(walker, loop))
        return;
    if (bounds && walk_range(walker, loop, bounds, source->flags & NODE_IS_INCLUSIVE))
        return;
    const Datum collection = bounds ? datum_unknown(NULL) : evaluate(walker, source);
    if (collection.kind == DATUM_NUMBER && walk_range(walker, loop, source, false))
        return;

    const int earlier_calls = walker->essential_calls;
    const int count = collection.kind == DATUM_OBJECT ? walk_items(walker, loop, collection.id) : 0;
    if (walker->flow != FLOW_NORMAL)
        return;
    const int extra =
        walker->guesser->extra_item(walker, loop, count, walker->essential_calls > earlier_calls);
    if (extra)
        walk_extra_item(walker, loop, datum_object(extra));
}

void walk_with(Walker *walker, const Node *node) {
    const int outside = walker_self(walker), object = walker->guesser->with_object(walker, node);
    if (!object)
        return;
    object_at(&walker->heap, walker->scope)->self = object;
    walk_iteration(walker, node->first->next);
    object_at(&walker->heap, walker->scope)->self = outside;
}
