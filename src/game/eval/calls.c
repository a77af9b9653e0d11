// Resolves a call to one of the project's functions, to a constructor, or to a library.
#include "game/eval/walker.h"

// NULL for the base's constructor.
static Symbol base_method_name(const Walker *walker, const Node *callee) {
    if (callee->kind == NODE_MEMBER)
        return callee->name;
    const Node *method = node_enclosing(callee, NODE_FUNCTION);
    return method && walker_has_syntax(walker, SYNTAX_GDSCRIPT) ? method->name : NULL;
}

static Datum call_base(Walker *walker, const Node *callee, Call *call) {
    const Object scope = *object_at(&walker->heap, walker->scope);
    const int base = object_at(&walker->heap, scope.home)->parent;
    Symbol name = base_method_name(walker, callee);
    // The "super()" of Python's super().update().
    if (!name && callee->kind == NODE_NAME && node_is(call->node->parent, NODE_MEMBER))
        return datum_nil();
    Datum function = heap_get(&walker->heap, base, name ? name : "constructor");
    function.self = scope.self;
    if (datum_is(&walker->heap, function, OBJECT_FUNCTION))
        return call_function(walker, function, call);
    call->receiver = datum_object(scope.self);
    return walker->library->call(walker, call);
}

static bool is_base_call(const Walker *walker, const Node *callee) {
    const Node *first = callee->kind == NODE_MEMBER ? callee->first : callee;
    if (first->kind == NODE_CALL)
        first = first->first;
    if (first->kind != NODE_NAME || walker_has_syntax(walker, SYNTAX_LUA))
        return false;
    if (symbol_is(first->name, "base"))
        return walker_has_syntax(walker, SYNTAX_CSHARP_OR_JAVA);
    return symbol_is(first->name, "super");
}

static Datum find_function(Walker *walker, Node *callee, Call *call) {
    const Node *around = call->node->parent;
    if (is_vector_type(callee->name))
        return datum_unknown(callee->name);
    // C#'s "new()" takes its type from the declaration.
    if (callee->kind == NODE_OPAQUE && node_is(around, NODE_DECLARE)) {
        call->name = symbol_folded(around->type);
        return datum_object(class_named(walker, around->type, callee->file));
    }
    // After "new" a name is a type, even if a member has that name too.
    const bool names_type = callee->kind == NODE_NAME && (call->node->flags & NODE_IS_NEW) &&
                            walker_has_syntax(walker, SYNTAX_TYPE_FIRST);
    const int class = names_type ? class_named(walker, callee->name, callee->file) : 0;
    return class ? datum_object(class) : evaluate(walker, callee);
}

static Datum find_method(Walker *walker, const Node *callee, Call *call) {
    const Heap *heap = &walker->heap;
    call->receiver_name = node_last_name(callee->first);
    // In Vector2(1, 0).rotated(a) the receiver is a vector, and not the type.
    if (callee->first->kind == NODE_CALL && is_vector_type(call->receiver_name))
        call->receiver_name = NULL;
    if (is_vector_type(call->receiver_name))
        call->receiver = datum_unknown(call->receiver_name);
    else
        call->receiver = object_by_type(walker, evaluate(walker, callee->first));

    const int fields = datum_fields(call->receiver);
    const int slot = heap_find_slot(heap, fields, callee->name);
    if (!slot && datum_is(heap, call->receiver, OBJECT_MODULE)) {
        const Node *module = object_at(heap, fields)->node;
        return name_in_project(walker, callee->name, module ? module->file : callee->file);
    }
    if (is_vector_type(callee->name))
        return datum_unknown(callee->name);

    Datum method = slot_at(heap, slot)->value;
    // C++'s Base::update() is a call on this object.
    const bool is_on_class =
        datum_is(heap, call->receiver, OBJECT_CLASS) && walker_has_syntax(walker, SYNTAX_LIKE_C);
    if (is_on_class && is_instance(walker, walker_self(walker), fields))
        method.self = walker_self(walker);
    return method;
}

static bool is_constructed(const Walker *walker, const Node *node, Datum callee) {
    if (datum_is(&walker->heap, callee, OBJECT_FUNCTION))
        return node->flags & NODE_IS_NEW;
    return datum_is(&walker->heap, callee, OBJECT_CLASS) ||
           datum_is(&walker->heap, callee, OBJECT_PLAIN);
}

Datum walk_call(Walker *walker, const Node *node) {
    const Heap *heap = &walker->heap;
    Node *callee = node->first;
    Call call = {.node = node, .name = symbol_folded(node_last_name(callee))};
    if (is_base_call(walker, callee)) {
        collect_arguments(walker, callee->next, &call);
        return call_base(walker, callee, &call);
    }
    Datum function = callee->kind == NODE_MEMBER ? find_method(walker, callee, &call)
                                                 : find_function(walker, callee, &call);
    collect_arguments(walker, callee->next, &call);
    if (walker->flow != FLOW_NORMAL)
        return datum_unknown(NULL);
    if (walker_is_essential(walker, node))
        function = walker->guesser->callee(walker, &call, function);
    const bool is_branch = node_is(node->parent, NODE_IF) && node->parent->first != node;
    if (node_is(node->parent, NODE_BLOCK) || is_branch)
        walker->statement = node;

    if (is_constructed(walker, node, function)) {
        call.is_constructor = true;
        return construct(walker, function.id, &call);
    }
    if (datum_is(heap, function, OBJECT_FUNCTION) || datum_is(heap, function, OBJECT_LIST))
        return walker->guesser->call(walker, function, &call);
    // "vec = pygame.math.Vector2" gives the type another name.
    const bool is_alias = callee->kind == NODE_NAME && function.kind == DATUM_UNKNOWN;
    if (is_alias && is_vector_type(object_at(heap, function.id)->name))
        call.name = symbol_from("vector");
    return walker->library->call(walker, &call);
}
