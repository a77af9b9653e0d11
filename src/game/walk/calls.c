// Resolves a call to one of the project's functions, a constructor, or an idiom.
#include "game/platforms/platform.h"

static Datum call_base(Walker *walker, const Node *callee, Call *call) {
    const Object scope = *object_at(&walker->heap, walker->scope);
    int base = object_at(&walker->heap, scope.home)->parent;
    const Node *method = node_enclosing(callee, NODE_FUNCTION);
    Symbol name = callee->kind == NODE_MEMBER                            ? callee->name
                  : walker_has_syntax(walker, SYNTAX_GDSCRIPT) && method ? method->name
                                                                         : NULL;
    if (!name && callee->kind == NODE_NAME && node_is(call->node->parent, NODE_MEMBER))
        return datum_nil();
    Datum function = heap_get(&walker->heap, base, name ? name : "constructor");
    function.self = scope.self;
    if (datum_is(&walker->heap, function, OBJECT_FUNCTION))
        return call_function(walker, function, call);
    call->receiver = datum_object(scope.self);
    return idiom_call(walker, call);
}

static bool is_base_call(const Walker *walker, const Node *callee) {
    const Node *first = callee->kind == NODE_MEMBER ? callee->first : callee;
    first = first->kind == NODE_CALL ? first->first : first;
    return first->kind == NODE_NAME && !walker_has_syntax(walker, SYNTAX_LUA) &&
           (symbol_is(first->name, "super") ||
            (symbol_is(first->name, "base") && walker_has_syntax(walker, SYNTAX_FLOAT_SUFFIX)));
}

// For a call on the route, the function that the route expects, even if the receiver is unknown.
static Datum routed_callee(Walker *walker, const Node *node, Datum callee, Call *call) {
    bool is_known = datum_is(&walker->heap, callee, OBJECT_FUNCTION) ||
                    datum_is(&walker->heap, callee, OBJECT_CLASS);
    for (int i = 0; i < walker->route->hop_count; i++) {
        const CallEdge *hop = &walker->route->hop[i];
        if (hop->call != node ||
            (is_known &&
             (object_at(&walker->heap, callee.id)->node == hop->function || !hop->is_sure)))
            continue;
        if (!(node->marks & MARK_TO_MOTION) && !is_launch_due(walker) &&
            !(hop->function->marks & MARK_TO_MOTION) && words_have(hop->function->name, WORD_JUMP))
            continue;
        callee = function_at(walker, hop->function);
        call->receiver = callee.self ? datum_object(callee.self) : call->receiver;
        break;
    }
    return callee;
}

static Datum find_callee(Walker *walker, Node *callee, Call *call) {
    if (callee->kind != NODE_MEMBER) {
        if (is_vector_type(callee->name))
            return datum_unknown(callee->name);
        // C#'s "new()" takes its type from the declaration.
        bool is_untyped = callee->kind == NODE_OPAQUE && node_is(call->node->parent, NODE_DECLARE);
        call->name = is_untyped ? symbol_folded(call->node->parent->type) : call->name;
        return is_untyped
                   ? datum_object(class_named(walker, call->node->parent->type, callee->file))
                   : evaluate(walker, callee);
    }
    call->receiver_name = node_last_name(callee->first);
    // In Vector2(1, 0).rotated(a) the receiver is a vector, and not the type.
    if (callee->first->kind == NODE_CALL && is_vector_type(call->receiver_name))
        call->receiver_name = NULL;
    call->receiver = is_vector_type(call->receiver_name)
                         ? datum_unknown(call->receiver_name)
                         : object_by_type(walker, evaluate(walker, callee->first));
    int fields = datum_fields(call->receiver);
    int slot = heap_find_slot(&walker->heap, fields, callee->name);
    if (!slot && datum_is(&walker->heap, call->receiver, OBJECT_MODULE))
        return name_in_project(walker, callee->name,
                               object_at(&walker->heap, fields)->node
                                   ? object_at(&walker->heap, fields)->node->file
                                   : callee->file);
    Datum method = slot_at(&walker->heap, slot)->value;
    // C++'s Base::update() is a call on this object.
    int self = object_at(&walker->heap, walker->scope)->self;
    if (datum_is(&walker->heap, call->receiver, OBJECT_CLASS) &&
        walker_has_syntax(walker, SYNTAX_OCTAL) && is_instance(walker, self, fields))
        method.self = self;
    return is_vector_type(callee->name) ? datum_unknown(callee->name) : method;
}

static bool is_constructed(const Walker *walker, const Node *node, Datum callee) {
    if (datum_is(&walker->heap, callee, OBJECT_FUNCTION))
        return node->flags & NODE_IS_NEW;
    return datum_is(&walker->heap, callee, OBJECT_CLASS) ||
           datum_is(&walker->heap, callee, OBJECT_PLAIN);
}

static Datum call_defined(Walker *walker, Datum callee, Call *call) {
    const Node *node = call->node;
    const Node *function = object_at(&walker->heap, callee.id)->node;
    bool is_statement =
        node_is(node->parent, NODE_BLOCK) && !walker_has_syntax(walker, SYNTAX_RUST);
    bool is_on_route = function && (function->marks & MARKS_OF_ROUTE);
    Datum result;
    if (!is_on_route && is_statement &&
        (words_of(node_last_name(node)) & (WORD_DRAWING | WORD_UPDATE | WORD_JUMP)) ==
            WORD_DRAWING &&
        walker->frame >= 0)
        return datum_nil();
    // An object that wraps one or more keys is identified by the name of its variable.
    if (call->count == 0 && symbol_among(call->name, "isdown ispressed") &&
        words_have(call->receiver_name, WORD_INPUT))
        return button_state(walker, datum_unknown(NULL), call->receiver_name, BUTTON_HELD);
    // An input library, such as baton, is asked about an action by its name.
    if (call->count == 1 && words_have(call->argument[0].text, WORD_JUMP) &&
        call->argument[0].kind == DATUM_TEXT && symbol_among(call->name, "pressed down released") &&
        !is_on_route)
        return button_state(walker, call->argument[0], NULL,
                            *call->name == 'p'   ? BUTTON_PRESSED
                            : *call->name == 'd' ? BUTTON_HELD
                                                 : BUTTON_RELEASED);
    if (!is_on_route && !is_statement && answer_collision_call(walker, call, true, &result))
        return result;
    if (datum_fields(call->receiver) && words_have(node_last_name(node), WORD_SET_UP) &&
        call->receiver.kind == DATUM_OBJECT)
        heap_set(&walker->heap, call->receiver.id, "is set up", datum_nil());
    const int level_guesses = walker->level_guesses;
    result = call_function(walker, callee, call);
    // A bool that came from guesses about the level's layout is returned as unknown.
    if (result.kind == DATUM_BOOL && walker->level_guesses > level_guesses && !is_on_route)
        return (Datum){.kind = DATUM_UNKNOWN,
                       .flags = DATUM_DEPENDS_ON_LEVEL,
                       .likely_truth = -1,
                       .text = node_last_name(node)};
    if (result.kind == DATUM_UNKNOWN && !words_of(result.text))
        result.text = node_last_name(node);
    return result;
}

Datum walk_call(Walker *walker, const Node *node) {
    Node *callee = node->first;
    Call call = {.node = node, .name = symbol_folded(node_last_name(callee))};
    if (is_base_call(walker, callee)) {
        collect_arguments(walker, callee->next, &call);
        return call_base(walker, callee, &call);
    }
    Datum function = find_callee(walker, callee, &call);
    collect_arguments(walker, callee->next, &call);
    if (walker->flow != FLOW_NORMAL)
        return datum_unknown(NULL);
    if (node->marks & MARKS_OF_ROUTE)
        function = routed_callee(walker, node, function, &call);
    walker->statement = node_is(node->parent, NODE_BLOCK) ? node : walker->statement;
    walker->has_reached_launch |= node == walker->route->launch && !is_before_press(walker);
    if (is_constructed(walker, node, function)) {
        call.is_constructor = true;
        return construct(walker, function.id, &call);
    }
    if (datum_is(&walker->heap, function, OBJECT_FUNCTION) ||
        datum_is(&walker->heap, function, OBJECT_LIST))
        return call_defined(walker, function, &call);
    if (callee->kind == NODE_NAME && function.kind == DATUM_UNKNOWN &&
        is_vector_type(object_at(&walker->heap, function.id)->name))
        call.name = symbol_from("vector");
    return idiom_call(walker, &call);
}
