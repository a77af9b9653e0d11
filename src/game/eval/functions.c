// Entering the project's own functions: their scopes, step limits and results.
#include "game/eval/walker.h"

#include <string.h>

enum {
    // The step limit of a call that is not essential, so that it leaves steps for the jump.
    STEPS_PER_SIDE_CALL = 15000,
    // No call is entered at a greater Walker.depth, which stops endless recursion.
    MAX_CALL_DEPTH = 200
};

// One of a C++ constructor's ": speed(1), position(0, 0)".
static void initialise_field(Walker *walker, int self, Symbol name, const Call *call) {
    const Heap *heap = &walker->heap;
    const Datum old = heap_get(heap, self, name);
    if (is_vector(walker, old) && call->count > 1)
        field_write(walker, self, name, vector_from_call(walker, call));
    else if (datum_is(heap, old, OBJECT_PLAIN) && call_argument(call, 0).kind != DATUM_OBJECT)
        instance_call_constructor(walker, old.id, object_at(heap, old.id)->parent, call);
    else if (call->count == 1)
        field_write(walker, self, name, call->argument[0]);
}

static void walk_initialisers(Walker *walker, const Node *body, int self, int home) {
    const int base = object_at(&walker->heap, home)->parent;
    bool has_called_base = false;
    for (Node *pair = body->first; node_is(pair, NODE_PAIR); pair = pair->next) {
        Call call = {.node = pair->first};
        collect_arguments(walker, pair->first->first, &call);
        if (symbol_is(pair->name, "base") || object_has_type(walker, base, pair->name)) {
            instance_call_constructor(walker, self, base, &call);
            has_called_base = true;
        } else {
            initialise_field(walker, self, pair->name, &call);
        }
    }
    if (!has_called_base)
        instance_call_constructor(walker, self, base, &(Call){.count = 0});
}

// An old GameMaker script has no parameter list, and takes argument0, argument1 and so on.
static Datum walk_script(Walker *walker, Node *script, const Call *call) {
    int scope = heap_new(&walker->heap, OBJECT_SCOPE, walker->globals);
    object_at(&walker->heap, scope)->self = walker->player;
    for (int i = 0; i < call->count; i++)
        heap_set(&walker->heap, scope, phrase("argument%d", i).text, call->argument[i]);
    Context context = walker_enter(walker, scope, script->file);
    walk_block(walker, script);
    Datum result = walker->flow == FLOW_RETURN ? walker->returned : datum_nil();
    walker->flow = FLOW_NORMAL;
    walker_leave(walker, context);
    heap_release_scope(&walker->heap, scope);
    return result;
}

// The rest of a function after an "await". It runs once, however often its signal is sent.
static Datum walk_resumed(Walker *walker, int rest) {
    const Object waiting = *object_at(&walker->heap, rest);
    const Flow flow = walker->flow;
    if (heap_get(&walker->heap, rest, "has run").kind != DATUM_ABSENT)
        return datum_nil();
    heap_set(&walker->heap, rest, "has run", datum_nil());
    const Context context = walker_enter(walker, waiting.outer, waiting.node->file);
    walker->flow = FLOW_NORMAL;
    walk_rest(walker, waiting.node);
    walker->flow = flow;
    walker_leave(walker, context);
    return datum_nil();
}

static int self_for(const Walker *walker, Datum callee, const Node *node, const Call *call) {
    int self = callee.self ? callee.self : datum_fields(call->receiver);
    if (!self && walker_has_syntax(walker, SYNTAX_GML))
        self = walker_self(walker);
    // A function made inside a method keeps that method's object, unless the caller gives "this".
    const int captured = object_at(&walker->heap, callee.id)->self;
    const Language *language = walker->codebase->files.items[node->file].language;
    const bool is_arrow = !callee.self && node->first->next->kind == NODE_RETURN;
    const bool is_given =
        self && !is_arrow && language_has(language, SYNTAX_LUA | SYNTAX_JAVASCRIPT);
    return captured && !is_given ? captured : self;
}

static int scope_for(Walker *walker, Datum callee, const Node *node, const Call *call) {
    const Object function = *object_at(&walker->heap, callee.id);
    const int self = self_for(walker, callee, node, call);
    // A C++ method sees the file that it is in, as well as its class.
    const bool is_out_of_class = node_child(node, 2) && function.home;
    const int outer = is_out_of_class ? module_of(walker, node->file) : function.outer;
    const int scope = heap_new(&walker->heap, OBJECT_SCOPE, outer);
    // A JavaScript function expression can call itself by its name.
    const bool is_named_value =
        node->name && (node->flags & NODE_IS_EXPRESSION) && !node_is(node->parent, NODE_PAIR);
    if (is_named_value && walker_has_syntax(walker, SYNTAX_JAVASCRIPT))
        heap_set(&walker->heap, scope, node->name, callee);
    object_at(&walker->heap, scope)->self = self;
    object_at(&walker->heap, scope)->home =
        function.home ? function.home : object_at(&walker->heap, outer)->home;
    return scope;
}

static Datum walk_body(Walker *walker, const Node *node, int home, const Call *call) {
    const int self = walker_self(walker);
    Node *body = node->first->next;
    walker->statement = body;
    bind_arguments(walker, node, self, call);
    const bool is_constructor = home && node->name == object_at(&walker->heap, home)->name;
    if (is_constructor && walker_has_syntax(walker, SYNTAX_TYPE_FIRST))
        walk_initialisers(walker, body, self, home);

    const Datum last = evaluate(walker, body);
    if (walker_is_over_budget(walker))
        return datum_unknown(node->name);
    if (walker->flow == FLOW_RETURN)
        return walker->returned;
    return walker_has_syntax(walker, SYNTAX_RUST) ? last : datum_nil();
}

static Datum walk_function(Walker *walker, Datum callee, const Call *call) {
    const Object function = *object_at(&walker->heap, callee.id);
    if (function.node->kind == NODE_BLOCK)
        return walk_script(walker, function.node, call);
    if (function.node->kind != NODE_FUNCTION)
        return walk_resumed(walker, callee.id);

    const Node *node = overload_for(walker, function.node, call);
    const int scope = scope_for(walker, callee, node, call);
    const long start = walker->steps;
    long steps_left = walker->step_limit - start;
    Context context = walker_enter(walker, scope, node->file);
    // A call that is not essential takes its steps from its caller's.
    const bool is_side_call = call->node && !walker_is_essential(walker, node);
    if (!call->is_constructor && steps_left > STEPS_PER_SIDE_CALL)
        steps_left = STEPS_PER_SIDE_CALL;
    if (is_side_call)
        walker->step_limit = start + steps_left;
    map_set(&walker->followed, node, 0, 1);
    walker->essential_calls += walker_is_essential(walker, node);

    const Datum result = walk_body(walker, node, function.home, call);
    if (walker->flow != FLOW_STOP || !call->node)
        walker->flow = FLOW_NORMAL;
    if (is_side_call)
        context.steps_left -= walker->steps - start;
    walker_leave(walker, context);
    write_back_references(walker, node, scope, call);
    heap_release_scope(&walker->heap, scope);
    return result;
}

Datum call_function(Walker *walker, Datum function, const Call *call) {
    const Heap *heap = &walker->heap;
    Datum result = datum_unknown(NULL);
    if (walker->depth > MAX_CALL_DEPTH) {
        walker_omit(walker, call->node ? call->node : walker->statement, "its calls go too deep");
        return result;
    }
    walker->depth++;
    if (datum_is(heap, function, OBJECT_FUNCTION))
        result = walk_function(walker, function, call);
    // An event is a list of its handlers.
    for (int i = 0; datum_is(heap, function, OBJECT_LIST) && i < list_length(heap, function.id);
         i++)
        result = call_function(walker, list_item(heap, function.id, i), call);
    walker->depth--;
    return result;
}

Datum call_with(Walker *walker, Datum function, int count, const Datum *arguments) {
    Call call = {.count = min_int(count, MAX_ARGUMENTS)};
    for (int i = 0; arguments && i < call.count; i++)
        call.argument[i] = arguments[i];
    return call_function(walker, function, &call);
}

bool call_method(Walker *walker, int object, const char *names, int count, const Datum *arguments) {
    for (size_t length; *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        Datum method = heap_get(&walker->heap, object, symbol_from_span(names, length));
        if (datum_is(&walker->heap, method, OBJECT_FUNCTION)) {
            method.self = object;
            call_with(walker, method, count, arguments);
            return true;
        }
    }
    return false;
}
