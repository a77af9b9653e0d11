// Blocks, loops and switches.
#include "game/walk/walker.h"

#include <math.h>

// A loop that moves a pixel at a time needs this many; a longer one is building the level.
enum { MAX_PASSES = 64, STEPS_PER_SIDE_LOOP = 6000 };

static bool leads_on(const Node *node) {
    return node && (node->marks & MARKS_OF_ROUTE);
}

// An early return such as "if paused: return" must not hide the rest of the frame.
static bool must_go_on(const Walker *walker, const Node *statement) {
    const unsigned about_jump =
        WORD_JUMP | WORD_SPEED | WORD_GROUND | WORD_AIR | WORD_INPUT | WORD_VERTICAL;
    if (walker->flow == FLOW_STOP || statement->kind != NODE_IF || leads_on(statement) ||
        (words_in(statement->first) & about_jump))
        return false;
    bool is_forced = walker->scenario.is_forced && is_launch_due(walker);
    for (const Node *later = statement->next; later; later = later->next)
        if (later->marks & (MARK_TO_MOTION | (is_forced ? MARK_TO_LAUNCH : 0)))
            return is_forced || !(words_in(statement->first->next) & (WORD_SPEED | WORD_UPDATE));
    return false;
}

// Building the level must not use up the steps for making the player.
static bool sets_up(const Walker *walker, const Node *block) {
    enum { MAX_SET_UP_STEPS = 500000 };
    return walker->frame < 0 && walker->steps < MAX_SET_UP_STEPS &&
           node_is(block->parent, NODE_FUNCTION) &&
           words_have(function_name(block->parent), WORD_SET_UP) &&
           ((words_of(walker->codebase->files.items[block->file].stem) & WORD_PLAYER) ||
            block->file == walker->route->launch->file);
}

Datum walk_block(Walker *walker, const Node *block) {
    Datum last = datum_nil();
    for (Node *statement = block->first; statement && walker->flow == FLOW_ON;
         statement = statement->next) {
        const long allowance = walker->step_limit - walker->steps;
        walker->statement = statement;
        // A launch that is itself the move waits for the press, even if nothing makes it.
        if (statement == walker->route->launch && walker->route->is_flag && is_before_press(walker))
            continue;
        // What comes before the way to the jump must not use up the steps for the jump itself.
        bool is_essential = leads_on(block) || !block->parent || sets_up(walker, block);
        if (is_essential)
            walker->step_limit = walker->steps + 60000;
        last = evaluate(walker, statement);
        if (is_essential)
            walker->step_limit = walker->steps + allowance;
        if (walker->frame >= 0)
            motion_pass_landing(walker, statement);
        if (walker->flow != FLOW_ON && must_go_on(walker, statement))
            walker->flow = FLOW_ON;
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
        (node->marks & MARK_GATE ? MARK_TO_MOTION : 0) |
        (is_forced || (node->marks & MARK_GATE && is_launch_due(walker)) ? MARK_TO_LAUNCH : 0);
    for (Node *other = node->first->next; other && !(arm && arm->marks & required);
         other = other->next)
        arm = other->marks & required ? other : arm;
    Datum last = datum_unknown(NULL);
    for (; arm && walker->flow == FLOW_ON;
         arm = node->flags & NODE_FALLS_THROUGH ? arm->next : NULL)
        last = evaluate(walker, arm->first->next);
    if (walker->flow == FLOW_BREAK && (node->flags & NODE_FALLS_THROUGH))
        walker->flow = FLOW_ON;
    return last;
}

// False when the loop has been left.
static bool walk_pass(Walker *walker, Node *body) {
    evaluate(walker, body);
    bool goes_on = walker->flow == FLOW_ON || walker->flow == FLOW_CONTINUE;
    if (walker->flow == FLOW_BREAK || walker->flow == FLOW_CONTINUE)
        walker->flow = FLOW_ON;
    return goes_on;
}

void walk_while(Walker *walker, const Node *loop) {
    if (loop->marks & MARK_MAIN_LOOP) {
        if (walker->frame < 0 && !walker->main_loop) {
            walker->main_loop = loop;
            walker->main_scope = walker->scope;
            for (int scope = walker->scope;
                 scope && object_at(&walker->heap, scope)->kind == OBJECT_SCOPE;
                 scope = object_at(&walker->heap, scope)->parent)
                object_at(&walker->heap, scope)->is_captured = true;
        }
        walker->flow = FLOW_STOP;
        return;
    }
    const long last_step = walker->steps + STEPS_PER_SIDE_LOOP;
    for (int pass = 0; pass < MAX_PASSES && (leads_on(loop) || walker->steps < last_step); pass++) {
        int truth = truth_of(walker, evaluate(walker, loop->first));
        // A loop on the way to the move is taken once, where the clock that it waits for is
        // unknown.
        bool is_needed = pass == 0 && (loop->marks & MARK_TO_MOTION) &&
                         (truth == 0 || !(words_in(loop->first) & (WORD_SPEED | WORD_VERTICAL)));
        is_needed |= pass == 0 && (loop->marks & MARK_TO_LAUNCH) && is_launch_due(walker);
        bool is_endless = loop->first->kind == NODE_NAME && !node_child(loop, 2);
        if ((truth <= 0 && !is_needed) || (is_endless && !leads_on(loop) && walker->frame < 0) ||
            !walk_pass(walker, loop->first->next))
            return;
        evaluate(walker, node_child(loop, 2));
        if (walker->flow != FLOW_ON || (is_endless && leads_on(loop))) {
            walker->flow = walker->flow == FLOW_BREAK ? FLOW_ON : walker->flow;
            return;
        }
    }
}

static bool walk_pass_with(Walker *walker, const Node *loop, Datum item) {
    Node *variable = loop->first;
    if (variable->kind == NODE_NAME)
        slot_write(walker, heap_slot(&walker->heap, walker->scope, variable->name), item);
    else if (variable->kind == NODE_LIST)
        assign(walker, variable, item);
    return walk_pass(walker, node_child(loop, 2));
}

// False if its bounds are unknown.
static bool walk_range(Walker *walker, const Node *loop, Node *bounds, bool is_inclusive) {
    Datum first = evaluate(walker, bounds);
    Datum last = bounds->next ? evaluate(walker, bounds->next) : first;
    Datum step = bounds->next && bounds->next->next ? evaluate(walker, bounds->next->next)
                                                    : number_constant(walker, 1);
    first = bounds->next ? first : number_constant(walker, 0);
    if (!datum_is_numeric(first) || !datum_is_numeric(last) || !datum_is_numeric(step) ||
        first.level || last.level || step.number == 0)
        return false;
    double span = (last.number - first.number) / step.number;
    double passes = is_inclusive ? floor(span) + 1 : ceil(span);
    if (number_is_moving(walker, last) && span != floor(span) && !walker->motion.rounding)
        walker->motion.rounding = loop;
    const long last_step = walker->steps + STEPS_PER_SIDE_LOOP;
    for (int pass = 0;
         pass < fmin(passes, MAX_PASSES) && (leads_on(loop) || walker->steps < last_step); pass++) {
        Datum counter = number_constant(walker, first.number + pass * step.number);
        counter.flags = first.flags & DATUM_IS_INTEGER;
        if (!walk_pass_with(walker, loop, counter))
            break;
    }
    return true;
}

// Returns how many items there were.
static int walk_items(Walker *walker, const Node *loop, int collection) {
    int items[MAX_PASSES];
    int count = 0;
    // Slots are kept newest first.
    for (int slot = object_at(&walker->heap, collection)->first_slot; slot && count < MAX_PASSES;
         slot = slot_at(&walker->heap, slot)->next)
        if (slot_at(&walker->heap, slot)->value.kind != DATUM_ABSENT &&
            !symbol_is(slot_at(&walker->heap, slot)->name, "#"))
            items[count++] = slot;
    bool gives_keys =
        list_length(&walker->heap, collection) == 0 && !walker_speaks(walker, SYNTAX_LUA);
    const long last_step = walker->steps + STEPS_PER_SIDE_LOOP;
    for (int i = count - 1; i >= 0 && (leads_on(loop) || walker->steps < last_step); i--) {
        Datum key = datum_text(slot_at(&walker->heap, items[i])->name);
        Datum item = gives_keys ? key : slot_read(walker, items[i]);
        if (loop->first->kind == NODE_LIST && walker_speaks(walker, SYNTAX_LUA)) {
            int pair = heap_new(&walker->heap, OBJECT_LIST, 0);
            list_append(&walker->heap, pair, key, 1);
            list_append(&walker->heap, pair, item, 1);
            item = datum_object(pair);
        }
        if (!walk_pass_with(walker, loop, item))
            break;
    }
    return count;
}

void walk_each(Walker *walker, const Node *loop) {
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
    const int moves = walker->route_calls;
    int count = collection.kind == DATUM_OBJECT ? walk_items(walker, loop, collection.id) : 0;
    // A collection that is not known holds no walls, but on the way to the jump it holds the
    // player.
    bool is_needed =
        (loop->marks & MARK_TO_MOTION) || ((loop->marks & MARK_TO_LAUNCH) && is_launch_due(walker));
    if (is_needed && walker->flow == FLOW_ON &&
        (count == 0 || (walker->route_calls == moves && loop->marks & MARK_CALLS))) {
        Datum any = datum_object(walker->actor);
        if (loop->first->kind == NODE_LIST)
            for (const Node *name = loop->first->first; name; name = name->next)
                heap_set(&walker->heap, walker->scope, name->name ? name->name : "", any);
        if (loop->first->kind == NODE_LIST)
            walk_pass(walker, node_child(loop, 2));
        else
            walk_pass_with(walker, loop, any);
    }
}

// GML's "with" is followed only where it leads to the player.
void walk_with(Walker *walker, const Node *node) {
    if (!walker->player || !(leads_on(node) || (words_in(node->first) & WORD_PLAYER)))
        return;
    int outside = object_at(&walker->heap, walker->scope)->self;
    object_at(&walker->heap, walker->scope)->self = walker->player;
    walk_pass(walker, node->first->next);
    object_at(&walker->heap, walker->scope)->self = outside;
}
