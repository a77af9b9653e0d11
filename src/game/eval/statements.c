// Blocks and switches.
#include "game/eval/walker.h"

static Datum walk_statements(Walker *walker, const Node *block, Node *first) {
    // With a step limit for each statement, earlier ones cannot use up the steps for the jump.
    const bool has_own_steps = walker_is_essential(walker, block) || !block->parent;
    Datum last = datum_nil();
    for (Node *statement = first; statement && walker->flow == FLOW_NORMAL;
         statement = statement->next) {
        const long steps_left = walker->step_limit - walker->steps;
        walker->statement = statement;
        if (walker->guesser->skips(walker, statement))
            continue;
        if (has_own_steps)
            walker->step_limit = walker->steps + STEPS_PER_ENTRY;
        const long steps = walker->steps, effects = walker->effects;
        last = evaluate(walker, statement);
        if (has_own_steps)
            walker->step_limit = walker->steps + steps_left;
        walker->guesser->after_statement(walker, statement,
                                         walker->effects == effects ? walker->steps - steps : 0);
    }
    return last;
}

Datum walk_block(Walker *walker, const Node *block) {
    return walk_statements(walker, block, block->first);
}

static void resume_loop(Walker *walker, const Node *loop) {
    const bool goes_on = walker->flow == FLOW_NORMAL || walker->flow == FLOW_CONTINUE;
    if (walker->flow != FLOW_RETURN)
        walker->flow = FLOW_NORMAL;
    if (goes_on && loop->kind == NODE_EACH)
        walker_omit(walker, loop, "it waits in a loop over a collection");
    if (goes_on && loop->kind == NODE_WHILE) {
        evaluate(walker, node_child(loop, 2));
        walk_while(walker, loop);
    }
}

void walk_rest(Walker *walker, const Node *await) {
    for (const Node *done = await; done->parent && done->kind != NODE_FUNCTION;
         done = done->parent) {
        const Node *around = done->parent;
        if (around->kind == NODE_BLOCK)
            walk_statements(walker, around, done->next);
        else if (around->kind == NODE_WHILE || around->kind == NODE_EACH)
            resume_loop(walker, around);
    }
}

// 1 if a label equals the subject, -1 if none does, and 0 if that is not known.
static int arm_matches(Walker *walker, const Node *node, const Node *arm, Datum subject) {
    int matches = -1;
    for (Node *label = arm->first->first; label && matches < 1; label = label->next) {
        Datum value = evaluate(walker, label);
        walker->guesser->operands(walker, node, &subject, label, &value);
        matches = max_int(matches, truth_of(walker, compare(walker, OP_EQUAL, subject, value)));
    }
    return matches;
}

static Node *choose_arm(Walker *walker, const Node *node) {
    const Datum subject = evaluate(walker, node->first);
    Node *otherwise = NULL;
    bool is_unsure = false;
    for (Node *arm = node->first->next; arm; arm = arm->next) {
        const int matches = arm_matches(walker, node, arm, subject);
        if (matches > 0)
            return walker->guesser->arm(walker, node, arm, false);
        if (!arm->first->first)
            otherwise = arm;
        is_unsure |= matches == 0;
    }
    return walker->guesser->arm(walker, node, otherwise, is_unsure);
}

Datum walk_switch(Walker *walker, const Node *node) {
    const bool falls_through = node->flags & NODE_FALLS_THROUGH;
    Datum last = datum_unknown(NULL);
    for (Node *arm = choose_arm(walker, node); arm && walker->flow == FLOW_NORMAL;
         arm = falls_through ? arm->next : NULL)
        last = evaluate(walker, arm->first->next);
    if (falls_through && walker->flow == FLOW_BREAK)
        walker->flow = FLOW_NORMAL;
    return last;
}
