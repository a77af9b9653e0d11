// Evaluates a node by its kind: operators, members and functions here, the rest in other files.
#include "game/eval/walker.h"

Datum function_make(Walker *walker, Node *function, int scope, int home) {
    int made = heap_new(&walker->heap, OBJECT_FUNCTION, 0);
    Object *object = object_at(&walker->heap, made);
    object->node = function;
    object->outer = scope;
    object->name = function->name;
    object->home = home;
    object->self = object_at(&walker->heap, scope)->self;
    scope_capture(&walker->heap, scope);
    if (walker_is_essential(walker, function))
        heap_set(&walker->heap, walker->registry,
                 phrase("function %d %u", function->file, function->start).text,
                 datum_object(made));
    return datum_object(made);
}

static Datum evaluate_function(Walker *walker, Node *node) {
    Node *owner = node_child(node, 2);
    if (node->first->next->kind == NODE_OPAQUE || (owner && !walker_has_syntax(walker, SYNTAX_LUA)))
        return datum_nil();
    Datum function = function_make(walker, node, walker->scope, 0);
    if (!node->name || (node->flags & NODE_IS_EXPRESSION))
        return function;
    int holder = walker->scope;
    if (owner)
        holder = datum_fields(evaluate(walker, owner));
    else if (walker_has_syntax(walker, SYNTAX_LUA) && !(node->flags & NODE_IS_LOCAL))
        holder = name_place(walker, node->name).object;
    heap_set(&walker->heap, holder, node->name, function);
    return function;
}

Datum converted_to_type(Walker *walker, Datum value, Symbol type) {
    const NumberType named = number_type_named(type);
    if (value.kind == DATUM_NUMBER && named.kind == TYPE_INTEGER) {
        value = number_as_integer(walker, value);
    } else if (value.kind == DATUM_NUMBER && named.kind == TYPE_FLOAT) {
        value.flags &= (uint8_t)~DATUM_IS_INTEGER;
        value = number_with_storage(walker, value, named.storage);
    }
    return value;
}

// The "Vector2" of Vector2.UP is the type, even where the project defines it.
static Datum evaluate_owner(Walker *walker, Node *owner) {
    Symbol name = node_last_name(owner);
    if (owner->kind != NODE_CALL && is_vector_type(name) && *name == 'V')
        return datum_unknown(name);
    return evaluate(walker, owner);
}

static Datum evaluate_member(Walker *walker, const Node *node) {
    const Datum object = evaluate_owner(walker, node->first);
    Node *index = node->kind == NODE_INDEX ? node->first->next : NULL;
    Datum key = node->kind == NODE_MEMBER ? datum_text(node->name) : datum_nil();
    Datum result;
    if (index)
        key = evaluate(walker, index);
    if (walker->library->element(walker, object, node_last_name(node->first), key,
                                 node_last_name(index), &result))
        return result;

    Symbol name = field_key(walker, object, key);
    if (name)
        return field_read(walker, object, name);

    result = datum_unknown(node_last_name(node->first));
    if (key.height_kind != HEIGHT_NONE || ((key.flags | object.flags) & DATUM_DEPENDS_ON_LEVEL))
        result.flags = DATUM_DEPENDS_ON_LEVEL;
    return result;
}

Datum walk_await(Walker *walker, const Node *node, Datum awaited) {
    // A wait during set-up is over before the first frame. One inside an expression is for a value.
    const bool is_value = awaited.kind != DATUM_UNKNOWN && !node_is(node->parent, NODE_BLOCK);
    if (walker->frame < 0 || is_value)
        return awaited;

    const int rest = heap_new(&walker->heap, OBJECT_FUNCTION, 0);
    object_at(&walker->heap, rest)->node = node->first->parent;
    object_at(&walker->heap, rest)->outer = walker->scope;
    scope_capture(&walker->heap, walker->scope);
    if (!walker->library->wait(walker, awaited, datum_object(rest))) {
        const Node *statement = node;
        while (!node_is(statement->parent, NODE_BLOCK))
            statement = statement->parent;
        for (statement = statement->next; statement; statement = statement->next)
            walker_omit(walker, statement, "it waits for something that is not followed");
    }
    walker->returned = datum_unknown(NULL);
    walker->flow = FLOW_RETURN;
    return datum_nil();
}

static Datum evaluate_unary(Walker *walker, const Node *node) {
    const Datum operand = evaluate(walker, node->first);
    if (node->operation == OP_AWAIT) {
        // A function that has run to its end leaves nothing to wait for.
        const bool has_ended = node->first->kind == NODE_CALL && operand.kind == DATUM_NIL;
        return has_ended ? operand : walk_await(walker, node, operand);
    }
    if (node->operation == OP_NEGATE)
        return negate(walker, operand);
    if (node->operation == OP_NOT)
        return logical_not(as_condition(walker, operand));
    // Lua's "#".
    if (operand.kind == DATUM_OBJECT && walker_has_syntax(walker, SYNTAX_LUA))
        return number_constant(walker, list_length(&walker->heap, operand.id));
    return datum_unknown(operand.text);
}

static Datum evaluate_binary(Walker *walker, const Node *node) {
    if (node->operation == OP_AND || node->operation == OP_OR || node->operation == OP_IF_NULL)
        return walk_logic(walker, node);
    Datum left = evaluate(walker, node->first);
    Datum right = evaluate(walker, node->first->next);
    walker->guesser->operands(walker, node->first, &left, node->first->next, &right);
    return operate(walker, node->operation, left, right);
}

static Datum evaluate_cast(Walker *walker, const Node *node) {
    const bool is_compound_literal =
        node->first->kind == NODE_TABLE && node->type && walker_has_syntax(walker, SYNTAX_LIKE_C);
    if (is_compound_literal)
        return evaluate_as_type(walker, node->first, node->type);
    return converted_to_type(walker, evaluate(walker, node->first), node->type);
}

static Datum evaluate_table(Walker *walker, Node *node) {
    if (!symbol_is(node->type, "Self"))
        return evaluate_as_type(walker, node, node->type);
    const int home = object_at(&walker->heap, walker->scope)->home;
    return evaluate_as_type(walker, node, object_at(&walker->heap, home)->name);
}

static Datum evaluate_return(Walker *walker, const Node *node) {
    Datum value = node->first ? evaluate(walker, node->first) : datum_nil();
    walker->returned = value;
    if (walker->flow != FLOW_STOP)
        walker->flow = FLOW_RETURN;
    return value;
}

static Datum evaluate_statement(Walker *walker, Node *node) {
    switch (node->kind) {
    case NODE_DECLARE:
        declare(walker, node, walker->scope);
        break;
    case NODE_CLASS: {
        Datum class = datum_object(class_of(walker, node, walker->scope));
        if (node->name && !is_vector_type(node->name))
            heap_set(&walker->heap, walker->scope, node->name, class);
        return class;
    }
    case NODE_ENUM:
        return enum_of(walker, node, walker->scope);
    case NODE_IMPORT:
        walk_import(walker, node);
        break;
    case NODE_WHILE:
        walk_while(walker, node);
        break;
    case NODE_EACH:
        walk_each(walker, node);
        break;
    case NODE_WITH:
        walk_with(walker, node);
        break;
    case NODE_RETURN:
        return evaluate_return(walker, node);
    case NODE_BREAK:
    case NODE_CONTINUE:
        walker->flow = node->kind == NODE_BREAK ? FLOW_BREAK : FLOW_CONTINUE;
        break;
    default:
        break;
    }
    return datum_unknown(NULL);
}

static Datum evaluate_by_kind(Walker *walker, Node *node) {
    switch (node->kind) {
    case NODE_NUMBER:
        return evaluate_number(walker, node);
    case NODE_STRING:
        return datum_text(node->name);
    case NODE_NAME:
        return name_read(walker, node);
    case NODE_MEMBER:
    case NODE_INDEX:
        return evaluate_member(walker, node);
    case NODE_CALL:
        return walk_call(walker, node);
    case NODE_UNARY:
        return evaluate_unary(walker, node);
    case NODE_BINARY:
        return evaluate_binary(walker, node);
    case NODE_CAST:
        return evaluate_cast(walker, node);
    case NODE_LIST:
        return evaluate_list(walker, node);
    case NODE_TABLE:
        return evaluate_table(walker, node);
    case NODE_ASSIGN:
        return evaluate_assignment(walker, node);
    case NODE_FUNCTION:
        return evaluate_function(walker, node);
    case NODE_BLOCK:
        return walk_block(walker, node);
    case NODE_IF:
        return walk_if(walker, node);
    case NODE_SWITCH:
        return walk_switch(walker, node);
    default:
        return evaluate_statement(walker, node);
    }
}

Datum evaluate(Walker *walker, Node *node) {
    if (!node)
        return datum_unknown(NULL);
    if (walker_is_over_budget(walker)) {
        walker_omit(walker, node, "the code before it takes too many steps");
        return datum_unknown(NULL);
    }
    Datum result;
    if (walker->has_assumptions && walker->guesser->assumed(walker, node, &result))
        return result;
    walker->steps++;
    walker->depth++;
    result = evaluate_by_kind(walker, node);
    walker->depth--;
    return result;
}
