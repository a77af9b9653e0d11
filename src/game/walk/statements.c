// Blocks, loops and switches.
#include "game/walk/walker.h"

#include <math.h>
#include <stdlib.h>

enum {
    // Enough for a loop that moves a pixel at a time; a longer one is taken to build the level.
    MAX_ITERATIONS = 64,
    // The step limit of a loop that is not on the route, so that it leaves steps for the jump.
    STEPS_PER_SIDE_LOOP = 6000
};

static bool is_on_route(const Node *node) {
    return node && (node->marks & MARKS_OF_ROUTE);
}

// Whether to ignore an early exit, such as "if paused: return", that would skip the rest of the
// frame.
static bool ignores_early_exit(const Walker *walker, const Node *statement) {
    const unsigned about_jump =
        WORD_JUMP | WORD_SPEED | WORD_GROUND | WORD_AIR | WORD_INPUT | WORD_VERTICAL;
    if (walker->flow == FLOW_STOP || statement->kind != NODE_IF || is_on_route(statement) ||
        (words_in(statement->first) & about_jump))
        return false;
    bool is_forced = walker->scenario.is_forced && is_launch_due(walker);
    for (const Node *later = statement->next; later; later = later->next)
        if (later->marks & (MARK_TO_MOTION | (is_forced ? MARK_TO_LAUNCH : 0)))
            return is_forced || !(words_in(statement->first->next) & (WORD_SPEED | WORD_UPDATE));
    return false;
}

// Whether the block is the player's set-up function. Each of its statements gets its own step
// limit, so that building the level cannot use up the steps for making the player.
static bool is_player_set_up(const Walker *walker, const Node *block) {
    // After this many steps in all, set-up gets no extra ones, which leaves most for the jump.
    enum { MAX_SET_UP_STEPS = 500000 };
    return walker->frame < 0 && walker->steps < MAX_SET_UP_STEPS &&
           node_is(block->parent, NODE_FUNCTION) &&
           words_have(function_name(block->parent), WORD_SET_UP) &&
           ((words_of(walker->codebase->files.items[block->file].stem) & WORD_PLAYER) ||
            block->file == walker->route->launch->file);
}

Datum walk_block(Walker *walker, const Node *block) {
    Datum last = datum_nil();
    for (Node *statement = block->first; statement && walker->flow == FLOW_NORMAL;
         statement = statement->next) {
        const long steps_left = walker->step_limit - walker->steps;
        walker->statement = statement;
        // A flag launch is skipped until the press, even if no condition guards it.
        if (statement == walker->route->launch && walker->route->is_flag && is_before_press(walker))
            continue;
        // Each statement of an essential block gets its own step limit, so that earlier ones cannot
        // use up the steps for the jump.
        bool is_essential = is_on_route(block) || !block->parent || is_player_set_up(walker, block);
        if (is_essential)
            walker->step_limit = walker->steps + STEPS_PER_ENTRY;
        last = evaluate(walker, statement);
        if (is_essential)
            walker->step_limit = walker->steps + steps_left;
        if (walker->frame >= 0)
            motion_apply_landing(walker, statement);
        if (walker->flow != FLOW_NORMAL && ignores_early_exit(walker, statement))
            walker->flow = FLOW_NORMAL;
    }
    return last;
}

static Node *matching_case(Walker *walker, const Node *node, Datum subject) {
    Node *otherwise = NULL, *likeliest = NULL;
    bool is_unsure = false;
    for (Node *arm = node->first->next; arm; arm = arm->next) {
        otherwise = arm->first->first ? otherwise : arm;
        for (Node *label = arm->first->first; label; label = label->next) {
            Datum value = evaluate(walker, label);
            if (subject.kind == DATUM_KEY && value.kind != DATUM_TEXT &&
                words_have(node_last_name(label), WORD_JUMP))
                value.text = node_last_name(label);
            int truth = truth_of(walker, compare(walker, OP_EQUAL, subject, value));
            if (truth > 0)
                return arm;
            is_unsure |= truth == 0;
        }
        if (arm->marks & (is_launch_due(walker) ? MARKS_OF_ROUTE : MARK_TO_MOTION) && !likeliest)
            likeliest = arm;
    }
    return is_unsure && likeliest ? likeliest : otherwise;
}

Datum walk_switch(Walker *walker, const Node *node) {
    Node *arm = matching_case(walker, node, evaluate(walker, node->first));
    bool is_forced = walker->scenario.is_forced && is_launch_due(walker);
    unsigned required =
        (node->marks & MARK_GAME_STATE_TEST ? MARK_TO_MOTION : 0) |
        (is_forced || (node->marks & MARK_GAME_STATE_TEST && is_launch_due(walker)) ? MARK_TO_LAUNCH
                                                                                    : 0);
    for (Node *other = node->first->next; other && !(arm && arm->marks & required);
         other = other->next)
        arm = other->marks & required ? other : arm;
    Datum last = datum_unknown(NULL);
    for (; arm && walker->flow == FLOW_NORMAL;
         arm = node->flags & NODE_FALLS_THROUGH ? arm->next : NULL)
        last = evaluate(walker, arm->first->next);
    if (walker->flow == FLOW_BREAK && (node->flags & NODE_FALLS_THROUGH))
        walker->flow = FLOW_NORMAL;
    return last;
}

// Whether a loop that started at `first_step` may go round again.
static bool may_repeat(Walker *walker, const Node *loop, int iteration, long first_step) {
    const bool has_steps = is_on_route(loop) || walker->steps < first_step + STEPS_PER_SIDE_LOOP;
    if (iteration < MAX_ITERATIONS && has_steps)
        return true;
    // In set-up, a loop that leads to the jump is one of frames, which are followed one by one.
    if (walker->frame >= 0 || !is_on_route(loop))
        walker_omit(walker, loop, "it goes round too many times");
    return false;
}

// False when the loop has been left.
static bool walk_iteration(Walker *walker, Node *body) {
    evaluate(walker, body);
    bool goes_on = walker->flow == FLOW_NORMAL || walker->flow == FLOW_CONTINUE;
    if (walker->flow == FLOW_BREAK || walker->flow == FLOW_CONTINUE)
        walker->flow = FLOW_NORMAL;
    return goes_on;
}

// Setting up ends at the main loop, whose body is then run once for each frame.
static bool stop_at_main_loop(Walker *walker, const Node *loop) {
    if (!(loop->marks & MARK_MAIN_LOOP))
        return false;
    if (walker->frame < 0 && !walker->main_loop) {
        walker->main_loop = loop;
        walker->main_scope = walker->scope;
        scope_capture(&walker->heap, walker->scope);
    }
    walker->flow = FLOW_STOP;
    return true;
}

void walk_while(Walker *walker, const Node *loop) {
    if (stop_at_main_loop(walker, loop))
        return;
    const long first_step = walker->steps;
    for (int iteration = 0; may_repeat(walker, loop, iteration, first_step); iteration++) {
        int truth = truth_of(walker, evaluate(walker, loop->first));
        // A loop that leads to the move runs at least once, since its condition may depend on an
        // unknown clock.
        bool is_needed = iteration == 0 && (loop->marks & MARK_TO_MOTION) &&
                         (truth == 0 || !(words_in(loop->first) & (WORD_SPEED | WORD_VERTICAL)));
        is_needed |= iteration == 0 && (loop->marks & MARK_TO_LAUNCH) && is_launch_due(walker);
        bool is_endless = loop->first->kind == NODE_NAME && !node_child(loop, 2);
        if ((truth <= 0 && !is_needed) || (is_endless && !is_on_route(loop) && walker->frame < 0) ||
            !walk_iteration(walker, loop->first->next))
            return;
        evaluate(walker, node_child(loop, 2));
        if (walker->flow != FLOW_NORMAL || (is_endless && is_on_route(loop))) {
            walker->flow = walker->flow == FLOW_BREAK ? FLOW_NORMAL : walker->flow;
            return;
        }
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

// False if its bounds are unknown.
static bool walk_range(Walker *walker, const Node *loop, Node *bounds, bool is_inclusive) {
    Datum first = evaluate(walker, bounds);
    Datum last = bounds->next ? evaluate(walker, bounds->next) : first;
    Datum step = bounds->next && bounds->next->next ? evaluate(walker, bounds->next->next)
                                                    : number_constant(walker, 1);
    first = bounds->next ? first : number_constant(walker, 0);
    if (!datum_is_numeric(first) || !datum_is_numeric(last) || !datum_is_numeric(step) ||
        first.height_kind || last.height_kind || step.number == 0)
        return false;
    double span = (last.number - first.number) / step.number;
    double iterations = is_inclusive ? floor(span) + 1 : ceil(span);
    if (number_is_from_launch(walker, last) && span != floor(span) && !walker->motion.rounding)
        walker->motion.rounding = loop;
    const long first_step = walker->steps;
    for (int iteration = 0;
         iteration < iterations && may_repeat(walker, loop, iteration, first_step); iteration++) {
        Datum counter = number_constant(walker, first.number + iteration * step.number);
        counter.flags = first.flags & DATUM_IS_INTEGER;
        if (!walk_iteration_with(walker, loop, counter))
            break;
    }
    return true;
}

// Returns how many items there were.
static int walk_items(Walker *walker, const Node *loop, int collection) {
    LIST_OF(int) slots = {0};
    // Slots are kept newest first.
    for (int slot = object_at(&walker->heap, collection)->first_slot; slot;
         slot = slot_at(&walker->heap, slot)->next)
        if (slot_at(&walker->heap, slot)->value.kind != DATUM_ABSENT &&
            !symbol_is(slot_at(&walker->heap, slot)->name, "#"))
            LIST_ADD(slots, slot);
    bool gives_keys =
        list_length(&walker->heap, collection) == 0 && !walker_has_syntax(walker, SYNTAX_LUA);
    const long first_step = walker->steps;
    for (int i = 0; i < slots.count && may_repeat(walker, loop, i, first_step); i++) {
        const int slot = slots.items[slots.count - 1 - i];
        Datum key = datum_text(slot_at(&walker->heap, slot)->name);
        Datum item = gives_keys ? key : slot_read(walker, slot);
        if (loop->first->kind == NODE_LIST && walker_has_syntax(walker, SYNTAX_LUA)) {
            int pair = heap_new(&walker->heap, OBJECT_LIST, 0);
            list_append(&walker->heap, pair, key, 1);
            list_append(&walker->heap, pair, item, 1);
            item = datum_object(pair);
        }
        if (!walk_iteration_with(walker, loop, item))
            break;
    }
    free(slots.items);
    return slots.count;
}

void walk_each(Walker *walker, const Node *loop) {
    if (stop_at_main_loop(walker, loop))
        return;
    Node *source = loop->first->next;
    bool is_call =
        source->kind == NODE_CALL && symbol_is(source->first->name, "range") && source->first->next;
    if ((source->kind == NODE_RANGE || is_call) &&
        walk_range(walker, loop, is_call ? source->first->next : source->first,
                   source->flags & NODE_IS_INCLUSIVE))
        return;
    Datum collection =
        source->kind == NODE_RANGE || is_call ? datum_unknown(NULL) : evaluate(walker, source);
    if (collection.kind == DATUM_NUMBER && walk_range(walker, loop, source, false))
        return;
    const int earlier_route_calls = walker->route_calls;
    int count = collection.kind == DATUM_OBJECT ? walk_items(walker, loop, collection.id) : 0;
    // An unknown collection is treated as empty, so there are no walls. If the loop leads to the
    // jump, it runs once with the player as the item.
    bool is_needed =
        (loop->marks & MARK_TO_MOTION) || ((loop->marks & MARK_TO_LAUNCH) && is_launch_due(walker));
    if (is_needed && walker->flow == FLOW_NORMAL &&
        (count == 0 || (walker->route_calls == earlier_route_calls && loop->marks & MARK_CALLS))) {
        Datum any = datum_object(walker->actor);
        if (loop->first->kind == NODE_LIST)
            for (const Node *name = loop->first->first; name; name = name->next)
                heap_set(&walker->heap, walker->scope, name->name ? name->name : "", any);
        if (loop->first->kind == NODE_LIST)
            walk_iteration(walker, node_child(loop, 2));
        else
            walk_iteration_with(walker, loop, any);
    }
}

// GML's "with" is followed only where it leads to the player.
void walk_with(Walker *walker, const Node *node) {
    if (!walker->player || !(is_on_route(node) || (words_in(node->first) & WORD_PLAYER)))
        return;
    int outside = object_at(&walker->heap, walker->scope)->self;
    object_at(&walker->heap, walker->scope)->self = walker->player;
    walk_iteration(walker, node->first->next);
    object_at(&walker->heap, walker->scope)->self = outside;
}
