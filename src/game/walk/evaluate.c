// Evaluates a node by its kind: operators, members and functions here, the rest in other files.
#include "game/platforms/platform.h"

Datum function_make(Walker *walker, Node *function, int scope, int home) {
    int made = heap_new(&walker->heap, OBJECT_FUNCTION, 0);
    Object *object = object_at(&walker->heap, made);
    object->node = function;
    object->outer = scope;
    object->name = function->name;
    object->home = home;
    object->self = object_at(&walker->heap, scope)->self;
    scope_capture(&walker->heap, scope);
    if (function->marks & MARKS_OF_ROUTE)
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
    bool is_global = walker_has_syntax(walker, SYNTAX_LUA) && !(node->flags & NODE_IS_LOCAL);
    int holder = owner       ? datum_fields(evaluate(walker, owner))
                 : is_global ? name_place(walker, node->name).object
                             : walker->scope;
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

static Datum evaluate_member(Walker *walker, const Node *node) {
    Datum object = is_vector_type(node_last_name(node->first)) && node->first->kind != NODE_CALL &&
                           *node_last_name(node->first) == 'V'
                       ? datum_unknown(node_last_name(node->first))
                       : evaluate(walker, node->first);
    Datum key = node->kind == NODE_MEMBER ? datum_text(node->name)
                : node->first->next       ? evaluate(walker, node->first->next)
                                          : datum_nil();
    Datum result;
    if (key_table_read(walker, object, node_last_name(node->first), key,
                       node->kind == NODE_INDEX ? node_last_name(node->first->next) : NULL,
                       &result))
        return result;
    // An unfilled list of players was resolved to the player, so indexing it gives the player too.
    if (node->kind == NODE_INDEX && key.kind == DATUM_NUMBER && object.kind == DATUM_OBJECT &&
        object.id == walker->actor && list_length(&walker->heap, object.id) == 0)
        return object;
    Symbol name = field_key(walker, object, key);
    if (name)
        return field_read(walker, object, name);
    result = datum_unknown(node_last_name(node->first));
    result.flags =
        key.height_kind != HEIGHT_NONE || ((key.flags | object.flags) & DATUM_DEPENDS_ON_LEVEL)
            ? DATUM_DEPENDS_ON_LEVEL
            : 0;
    // An unknown index into a list of players gives the first one.
    bool is_any = list_length(&walker->heap, datum_fields(object)) > 0 &&
                  words_have(node_last_name(node->first), WORD_PLAYER);
    return is_any ? field_read(walker, object, list_key(walker_has_syntax(walker, SYNTAX_LUA)))
                  : result;
}

static Datum evaluate_unary(Walker *walker, const Node *node) {
    Datum operand = evaluate(walker, node->first);
    // Code after "await" runs on a later frame, so return here. During set-up it only waits for the
    // scene to start, so carry on.
    if (node->operation == OP_AWAIT && walker->frame >= 0) {
        walker->returned = datum_nil();
        walker->flow = FLOW_RETURN;
    }
    if (node->operation == OP_NEGATE)
        return negate(walker, operand);
    if (node->operation != OP_NOT)
        return operand.kind == DATUM_OBJECT && walker_has_syntax(walker, SYNTAX_LUA)
                   ? number_constant(walker, list_length(&walker->heap, operand.id))
                   : datum_unknown(operand.text);
    operand = as_condition(walker, operand);
    operand.number = operand.number == 0;
    operand.likely_truth = (int8_t)-operand.likely_truth;
    return operand;
}

static Datum evaluate_binary(Walker *walker, const Node *node) {
    if (node->operation == OP_AND || node->operation == OP_OR || node->operation == OP_IF_NULL)
        return walk_logic(walker, node);
    Datum left = evaluate(walker, node->first);
    Datum right = evaluate(walker, node->first->next);
    // A health of 0 is treated as unknown, since the code that sets it may not have been followed.
    if (left.kind == DATUM_NUMBER && left.number == 0 &&
        words_name_health(node_last_name(node->first)))
        left = datum_unknown(node_last_name(node->first));
    // A key also matches by the name of what it is compared with, such as JUMP_KEY.
    if (left.kind == DATUM_KEY && right.kind != DATUM_TEXT &&
        words_have(node_last_name(node->first->next), WORD_JUMP))
        right.text = node_last_name(node->first->next);
    return operate(walker, node->operation, left, right);
}

static Datum evaluate_return(Walker *walker, const Node *node) {
    Datum value = node->first ? evaluate(walker, node->first) : datum_nil();
    walker->returned = value;
    walker->flow = walker->flow == FLOW_STOP ? FLOW_STOP : FLOW_RETURN;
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
        return node->first->kind == NODE_TABLE && node->type &&
                       walker_has_syntax(walker, SYNTAX_OCTAL)
                   ? evaluate_as_type(walker, node->first, node->type)
                   : converted_to_type(walker, evaluate(walker, node->first), node->type);
    case NODE_LIST:
        return evaluate_list(walker, node);
    case NODE_TABLE:
        return evaluate_as_type(
            walker, node,
            symbol_is(node->type, "Self")
                ? object_at(&walker->heap, object_at(&walker->heap, walker->scope)->home)->name
                : node->type);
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
    walker->steps++;
    walker->depth++;
    Datum result = evaluate_by_kind(walker, node);
    walker->depth--;
    return result;
}
