// Expressions, assignments and declarations.
#include "game/platforms/platform.h"
#include "source/definition.h"

#include <math.h>

static bool is_negation_or_cast(const Node *node) {
    return node &&
           (node->kind == NODE_CAST || (node->kind == NODE_UNARY && node->operation == OP_NEGATE));
}

static Site site_of(const Walker *walker, const Node *number) {
    const Language *language = walker->codebase->files.items[number->file].language;
    const Node *value = number;
    while (is_negation_or_cast(value->parent))
        value = value->parent;
    Site site = {SITE_INLINE, number->file,   number->line, number->start,
                 number->end, number->number, NULL,         definition_type_of(value, language),
                 false};
    bool is_component =
        node_is(value->parent, NODE_CALL) && is_vector_type(node_last_name(value->parent));
    if (is_component && language_has(language, SYNTAX_FLOAT_SUFFIX | SYNTAX_GDSCRIPT))
        site.type = number_type_named(symbol_from("float"));
    char last = walker->codebase->files.items[number->file].text.bytes[number->end - 1];
    if (language_has(language, SYNTAX_CARTRIDGE))
        site.type.storage = STORED_FIXED_16_16;
    else if (number->flags & NODE_IS_FLOAT
                 ? last == 'f' || last == 'F'
                 : site.type.kind == TYPE_UNSTATED && language_has(language, SYNTAX_FLOAT_SUFFIX))
        site.type.storage = STORED_SINGLE;
    bool is_hex =
        strchr("0$", walker->codebase->files.items[number->file].text.bytes[number->start]);
    site.is_whole = site.type.kind == TYPE_INTEGER || (!(number->flags & NODE_IS_FLOAT) &&
                                                       (site.type.kind == TYPE_INFERRED || is_hex));
    if (definition_name_of(is_component ? value->parent : value))
        site.kind = SITE_NAMED;
    while (value->parent && !definition_name_of(value) && value->parent->kind != NODE_BLOCK)
        value = value->parent;
    site.name = definition_name_of(value) ? definition_name_of(value)->name : NULL;
    return site;
}

static Datum evaluate_number(Walker *walker, const Node *node) {
    int term = map_get(&walker->literal_terms, node, 0);
    if (!term && node->number != 0) {
        // The 1 of "a++" is in no file.
        term = node->end > node->start ? term_site(&walker->terms, site_of(walker, node))
                                       : term_constant(&walker->terms, node->number);
        map_set(&walker->literal_terms, node, 0, term);
    }
    Datum number = number_of_term(walker, term);
    if (walker_has_syntax(walker, SYNTAX_FLOAT_SUFFIX) && fabs(number.number) < MAX_FLOAT_VALUE)
        number.number = (float)number.number;
    number.flags = node->flags & NODE_IS_FLOAT ? 0 : DATUM_IS_INTEGER;
    return number;
}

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

static Datum converted(Walker *walker, Datum value, Symbol type) {
    TypeKind kind = number_type_named(type).kind;
    if (value.kind == DATUM_NUMBER && kind == TYPE_INTEGER) {
        value = number_rounded(walker, value, trunc);
        value.flags |= DATUM_IS_INTEGER;
    } else if (value.kind == DATUM_NUMBER && kind == TYPE_FLOAT) {
        value.flags &= (uint8_t)~DATUM_IS_INTEGER;
    }
    return value;
}

static Datum evaluate_list(Walker *walker, const Node *node) {
    int list = heap_new(&walker->heap, node->kind == NODE_LIST ? OBJECT_LIST : OBJECT_PLAIN, 0);
    for (Node *item = node->first; item; item = item->next) {
        Datum value = evaluate(walker, item->kind == NODE_PAIR ? item->first : item);
        bool is_shorthand = node->kind == NODE_TABLE && item->kind == NODE_NAME &&
                            walker_has_syntax(walker, SYNTAX_JAVASCRIPT | SYNTAX_RUST);
        bool is_spread = node->kind == NODE_TABLE && item->kind == NODE_CAST &&
                         value.kind == DATUM_OBJECT && walker_has_syntax(walker, SYNTAX_JAVASCRIPT);
        if (item->kind == NODE_PAIR || is_shorthand) {
            slot_write(walker, heap_slot(&walker->heap, list, item->name), value);
        } else if (is_spread) {
            object_at(&walker->heap, list)->parent = value.id;
        } else if (node->kind == NODE_TABLE && walker_has_syntax(walker, SYNTAX_INDENTS) &&
                   item->next) {
            // A key that is an expression, and its value after it.
            Symbol key = field_key(walker, datum_object(list), value);
            field_write(walker, list, key, evaluate(walker, item = item->next));
        } else {
            list_append(&walker->heap, list, value, walker_has_syntax(walker, SYNTAX_LUA));
        }
    }
    return datum_object(list);
}

// Braces that fill in a type: its constructor's arguments, or its fields.
static Datum evaluate_as_type(Walker *walker, Node *table, Symbol type) {
    int class = class_named(walker, type, table->file);
    if (!class && !is_vector_type(type))
        return evaluate_list(walker, table);
    Call call = {.node = table, .name = symbol_folded(type)};
    int fields = 0;
    for (Node *item = table->first; item; item = item->next)
        fields += item->kind == NODE_PAIR || walker_has_syntax(walker, SYNTAX_RUST);
    if (class && fields > 0) {
        int instance = instance_new(walker, class);
        instance_set_fields(walker, instance, false);
        for (Node *item = table->first; item; item = item->next)
            field_write(walker, instance, item->name,
                        evaluate(walker, item->kind == NODE_PAIR ? item->first : item));
        return datum_object(instance);
    }
    for (Node *item = table->first; item && call.count < MAX_ARGUMENTS; item = item->next) {
        call.argument_name[call.count] = item->kind == NODE_PAIR ? item->name : NULL;
        call.argument[call.count++] =
            evaluate(walker, item->kind == NODE_PAIR ? item->first : item);
    }
    return class ? construct(walker, class, &call) : vector_from_call(walker, &call);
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

static void destructure(Walker *walker, const Node *pattern, Datum values, bool declares) {
    int index = walker_has_syntax(walker, SYNTAX_LUA);
    // In Lua a function's several results are a list, and one result goes to the first name.
    bool is_single =
        index == 1 && !datum_is(&walker->heap, values, OBJECT_LIST) && values.kind != DATUM_UNKNOWN;
    for (Node *item = pattern->first; item; item = item->next, index++) {
        Node *target = item->kind == NODE_PAIR || item->kind == NODE_ASSIGN ? item->first : item;
        Symbol key = pattern->kind == NODE_TABLE
                         ? item->name
                         : field_key(walker, values, number_constant(walker, index));
        Datum value = is_single ? (index == 1 ? values : datum_nil())
                      : key     ? field_read(walker, values, key)
                                : datum_unknown(NULL);
        // "{speed = 3}" gives a default, and "{speed: s}" another name.
        if (item->kind == NODE_PAIR && target->kind != NODE_NAME)
            value = value.kind == DATUM_UNKNOWN ? evaluate(walker, target) : value;
        while (target->kind == NODE_CAST)
            target = target->first;
        if (declares && (target->kind == NODE_NAME || item->name))
            slot_write(walker,
                       heap_slot(&walker->heap, walker->scope,
                                 target->kind == NODE_NAME ? target->name : item->name),
                       value);
        else
            assign(walker, target, value);
    }
}

static Place place_of(Walker *walker, Node *target) {
    if (target->kind == NODE_CAST)
        return place_of(walker, target->first);
    if (target->kind == NODE_NAME)
        return name_place(walker, target->name);
    if (target->kind != NODE_MEMBER && target->kind != NODE_INDEX)
        return (Place){0, NULL};
    Datum object = object_by_type(walker, evaluate(walker, target->first));
    Datum key = target->kind == NODE_MEMBER ? datum_text(target->name)
                : target->first->next       ? evaluate(walker, target->first->next)
                                            : datum_nil();
    // Lua's t[#t + 1] = v.
    if (key.kind == DATUM_NUMBER && walker_has_syntax(walker, SYNTAX_LUA) && datum_fields(object) &&
        key.number == list_length(&walker->heap, object.id) + 1)
        list_append(&walker->heap, object.id, datum_nil(), 1);
    return (Place){datum_fields(object), field_key(walker, object, key)};
}

void assign(Walker *walker, Node *target, Datum value) {
    if (target->kind == NODE_LIST || target->kind == NODE_TABLE) {
        destructure(walker, target, value,
                    node_is(target->parent, NODE_DECLARE) ||
                        (target->parent->flags & NODE_IS_LOCAL));
        return;
    }
    Place place = place_of(walker, target);
    if (symbol_is(place.name, "prototype") && value.kind == DATUM_OBJECT && place.object)
        object_at(&walker->heap, place.object)->parent = value.id;
    else
        field_write(walker, place.object, place.name, value);
}

static Datum evaluate_assignment(Walker *walker, Node *node) {
    Node *target = node->first, *source = target->next;
    Datum value = source->kind == NODE_OPAQUE && !source->first && (node->flags & NODE_IS_LOCAL)
                      ? datum_nil()
                      : evaluate(walker, source);
    Datum old = node->operation != OP_NONE ? evaluate(walker, target) : value;
    if (node->operation != OP_NONE) {
        if (node->operation == OP_ADD && datum_is(&walker->heap, value, OBJECT_FUNCTION))
            listeners_add(walker, node_last_name(target),
                          target->first ? evaluate(walker, target->first) : old, value);
        value = node->operation == OP_IF_NULL ? (old.kind == DATUM_OBJECT ? old : value)
                                              : operate(walker, node->operation, old, value);
    }
    if (target->kind != NODE_LIST && walker_has_syntax(walker, SYNTAX_LUA) &&
        datum_is(&walker->heap, value, OBJECT_LIST))
        value = heap_get(&walker->heap, value.id, "1");
    if (value.kind == DATUM_OBJECT && !object_at(&walker->heap, value.id)->name)
        object_at(&walker->heap, value.id)->name = node_last_name(target);
    walker->statement = node;
    walker->has_reached_launch |= node == walker->route->launch && !is_before_press(walker);
    if (target->kind == NODE_NAME && (node->flags & NODE_IS_LOCAL))
        slot_write(walker, heap_slot(&walker->heap, walker->scope, target->name), value);
    else
        assign(walker, target, value);
    return node->flags & NODE_IS_LATE ? old : value;
}

static Datum default_of_type(Walker *walker, const Node *declaration) {
    Symbol type = declaration->type;
    if (number_type_named(type).kind != TYPE_UNSTATED)
        return number_constant(walker, 0);
    if (symbol_among(type, "bool boolean"))
        return datum_bool(false);
    if (is_vector_type(type))
        return vector_constant(walker, 0, 0, 0);
    if (symbol_among(type, "Dictionary Array") && walker_has_syntax(walker, SYNTAX_GDSCRIPT))
        return datum_object(heap_new(&walker->heap, OBJECT_LIST, 0));
    // In C and C++ a variable of a class is an object already, and a pointer has been given one.
    int class =
        walker_has_syntax(walker, SYNTAX_OCTAL) ? class_named(walker, type, declaration->file) : 0;
    const char *text = walker->codebase->files.items[declaration->file].text.bytes;
    size_t before = declaration->name_start;
    while (class && before > 0 && text[before - 1] == ' ')
        before--;
    if (class && before > 0 && !strchr("*&>", text[before - 1]) &&
        !(declaration->flags & NODE_IS_GLOBAL))
        return construct(walker, class, &(Call){.count = 0});
    Datum unknown = datum_unknown(declaration->name);
    unknown.flags = DATUM_IS_MISSING;
    unknown.likely_truth =
        (int8_t)(declaration->flags & NODE_IS_EXPORTED && !(declaration->flags & NODE_IS_STATIC)
                     ? 1
                     : -1);
    return unknown;
}

void declare(Walker *walker, Node *declaration, int object) {
    Node *value = declaration->first;
    while (value && (value->flags & NODE_IS_PROPERTY))
        value = value->next;
    if (!declaration->name || ((declaration->flags & NODE_IS_PROPERTY) && !value &&
                               !walker_has_syntax(walker, SYNTAX_GDSCRIPT)))
        return;
    if (declaration->flags & NODE_IS_GLOBAL && !value) {
        heap_set(&walker->heap, walker->scope, phrase("global %s", declaration->name).text,
                 datum_nil());
        if (walker_has_syntax(walker, SYNTAX_GML))
            heap_set(&walker->heap, walker->globals, declaration->name, datum_nil());
        return;
    }
    Datum datum = !value ? default_of_type(walker, declaration)
                  : value->kind == NODE_TABLE && !value->type &&
                          walker_has_syntax(walker, SYNTAX_TYPED_LITERALS)
                      ? evaluate_as_type(walker, value, declaration->type)
                      : evaluate(walker, value);
    if (datum.kind == DATUM_OBJECT && !object_at(&walker->heap, datum.id)->name)
        object_at(&walker->heap, datum.id)->name = declaration->name;
    int slot = heap_slot(&walker->heap, object, declaration->name);
    bool is_inferred = (declaration->flags & NODE_IS_INFERRED) &&
                       (datum.flags & DATUM_IS_INTEGER) && !walker_has_syntax(walker, SYNTAX_RUST);
    slot_at(&walker->heap, slot)->is_integer =
        is_inferred || number_type_named(declaration->type).kind == TYPE_INTEGER;
    slot_at(&walker->heap, slot)->type = declaration->type;
    slot_at(&walker->heap, slot)->value.kind = DATUM_ABSENT;
    slot_write(walker, slot, converted(walker, datum, declaration->type));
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
                   : converted(walker, evaluate(walker, node->first), node->type);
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
    if (!node || walker_is_over_budget(walker))
        return datum_unknown(NULL);
    walker->steps++;
    walker->depth++;
    Datum result = evaluate_by_kind(walker, node);
    walker->depth--;
    return result;
}
