// Entering code directly, without following the calls that lead to it.
#include "game/eval/walker.h"

static Datum function_made(const Walker *walker, const Node *function) {
    return heap_get(&walker->heap, walker->registry,
                    phrase("function %d %u", function->file, function->start).text);
}

// The function object for a definition, bound to its instance; made now if need be.
Datum function_at(Walker *walker, Node *function) {
    const int class = class_of_function(walker, function);
    const int self = function->flags & NODE_IS_STATIC ? class : instance_of(walker, class);
    Node *outer = node_enclosing(function, NODE_FUNCTION);
    if (outer && function_made(walker, function).kind == DATUM_ABSENT) {
        const int frame = walker->frame;
        walker->frame = -1;
        call_with(walker, function_at(walker, outer), 0, NULL);
        walker->frame = frame;
    }
    Datum made = function_made(walker, function);
    if (made.kind == DATUM_ABSENT) {
        const bool is_method = class && object_at(&walker->heap, class)->kind == OBJECT_CLASS;
        const int scope = is_method ? class : module_of(walker, function->file);
        made = function_make(walker, function, scope, 0);
    }
    made.self = self;
    return made;
}

Datum evaluate_in_its_file(Walker *walker, Node *value) {
    int module = module_of(walker, value->file);
    int scope = heap_new(&walker->heap, OBJECT_SCOPE, module);
    Context context = walker_enter(walker, scope, value->file);
    const Flow flow = walker->flow;
    const int frame = walker->frame;
    walker->flow = FLOW_NORMAL;
    walker->frame = -1;
    Datum result = evaluate(walker, value);
    walker->flow = flow;
    walker->frame = frame;
    walker_leave(walker, context);
    return result;
}

static bool declares_local(const Walker *walker, const Node *statement) {
    if (statement->kind == NODE_DECLARE)
        return true;
    if (statement->kind != NODE_ASSIGN || statement->operation != OP_NONE)
        return false;
    if (statement->flags & NODE_IS_LOCAL)
        return true;
    return walker_has_syntax(walker, SYNTAX_PYTHON) && statement->first->kind == NODE_NAME;
}

// Evaluates the local declarations that come before a statement in its enclosing blocks.
static void declare_locals_before(Walker *walker, const Node *node) {
    const Node *around = node->parent;
    if (!around || node->kind == NODE_FUNCTION)
        return;
    declare_locals_before(walker, around);
    if (around->kind != NODE_BLOCK || !around->parent)
        return;
    for (Node *earlier = around->first; earlier != node; earlier = earlier->next)
        if (declares_local(walker, earlier))
            evaluate(walker, earlier);
}

// Follows only `part`, which is the statement or an expression in it. `self` is used if its
// function has no object of its own.
Datum walk_statement_alone(Walker *walker, Node *statement, Node *part, int self) {
    Node *routine = enclosing_routine(statement);
    const bool is_function = routine->kind == NODE_FUNCTION;
    const Datum function = is_function ? function_at(walker, routine) : datum_nil();
    const Object made = *object_at(&walker->heap, function.id);
    if (function.self || made.self)
        self = function.self ? function.self : made.self;
    const int outer = is_function ? made.outer : module_of(walker, statement->file);
    const int scope = heap_new(&walker->heap, OBJECT_SCOPE, outer);
    object_at(&walker->heap, scope)->self = self;
    object_at(&walker->heap, scope)->home = made.home;

    const Context context = walker_enter(walker, scope, statement->file);
    walker->flow = FLOW_NORMAL;
    walker->statement = statement;
    if (is_function)
        bind_arguments(walker, routine, self, &(Call){.count = 0});
    declare_locals_before(walker, statement);
    walker->written = walker->overwritten = datum_unknown(NULL);
    const Datum result = evaluate(walker, part);
    walker->flow = FLOW_NORMAL;
    walker_leave(walker, context);
    return result;
}
