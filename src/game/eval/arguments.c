// Collecting a call's arguments, choosing the overload that they fit, and binding them.
#include "game/eval/walker.h"

#include <string.h>

// Lua's "...".
static bool is_varargs(const Walker *walker, const Node *node) {
    const char *text = walker->codebase->files.items[node->file].text.bytes;
    return walker_has_syntax(walker, SYNTAX_LUA) && strncmp(text + node->start, "...", 3) == 0;
}

static void keep_varargs(Walker *walker, const Call *call, int first) {
    int list = heap_new(&walker->heap, OBJECT_LIST, 0);
    for (int i = first; i < call->count; i++)
        list_append(&walker->heap, list, call->argument[i], 0);
    heap_set(&walker->heap, walker->scope, "...", datum_object(list));
}

static void pass_on_varargs(const Walker *walker, Call *call) {
    int list = heap_get(&walker->heap, walker->scope, "...").id;
    for (int i = 0; i < list_length(&walker->heap, list) && call->count < MAX_ARGUMENTS; i++)
        call->argument[call->count++] = list_item(&walker->heap, list, i);
}

void collect_arguments(Walker *walker, Node *first, Call *call) {
    for (Node *argument = first; argument && call->count < MAX_ARGUMENTS;
         argument = argument->next) {
        if (is_varargs(walker, argument)) {
            pass_on_varargs(walker, call);
            continue;
        }
        const bool is_named = argument->kind == NODE_PAIR;
        Node *value = is_named ? argument->first : argument;
        call->argument_name[call->count] = is_named ? argument->name : NULL;
        call->argument_node[call->count] = value;
        const Datum given = evaluate(walker, value);
        call->argument[call->count++] = given;
    }
}

// Only what is surely of another type is ruled out.
static bool fits_type(const Walker *walker, Datum argument, Symbol type) {
    if (argument.kind == DATUM_UNKNOWN || !type)
        return true;
    if (symbol_among(type, "bool boolean"))
        return argument.kind == DATUM_BOOL;
    if (number_type_named(type).kind != TYPE_UNSTATED)
        return argument.kind == DATUM_NUMBER;
    if (is_vector_type(type))
        return argument.kind == DATUM_OBJECT;
    return !is_vector(walker, argument) && argument.kind != DATUM_BOOL;
}

// Higher for a better fit: first by the count of arguments, and then by their types.
static int overload_fit(const Walker *walker, const Node *function, const Call *call) {
    enum { EXACT_COUNT = 1, SAME_TYPES = 2, POSSIBLE_COUNT = 4 };
    int count = 0, required = 0;
    bool has_types = true;
    for (const Node *parameter = function->first->first; parameter; parameter = parameter->next) {
        has_types &= fits_type(walker, call_argument(call, count), parameter->type);
        required += !parameter->first;
        count++;
    }
    if (call->count < required || call->count > count)
        return 0;
    return POSSIBLE_COUNT + SAME_TYPES * has_types + EXACT_COUNT * (count == call->count);
}

static bool is_overload(const Node *other, const Node *function) {
    if (other == function || other->kind != NODE_FUNCTION || other->name != function->name)
        return false;
    const bool has_body = other->first->next->kind != NODE_OPAQUE;
    return has_body &&
           node_last_name(node_child(other, 2)) == node_last_name(node_child(function, 2));
}

Node *overload_for(const Walker *walker, Node *function, const Call *call) {
    const Language *language = walker->codebase->files.items[function->file].language;
    if (!call->node || !function->name || !language_has(language, SYNTAX_TYPE_FIRST))
        return function;
    Node *best = function;
    for (Node *other = function->parent->first; other; other = other->next)
        if (is_overload(other, function) &&
            overload_fit(walker, other, call) > overload_fit(walker, best, call))
            best = other;
    return best;
}

static bool takes_self(const Walker *walker, const Node *function, bool has_colon) {
    if (walker_has_syntax(walker, SYNTAX_RUST))
        return symbol_is(function->first->first->name, "self");
    if (walker_has_syntax(walker, SYNTAX_PYTHON))
        return node_is(function->parent->parent, NODE_CLASS) && !(function->flags & NODE_IS_STATIC);
    return walker_has_syntax(walker, SYNTAX_LUA) && has_colon;
}

// Whether a method is called on its class, as in Base.update(self), so that "self" is an argument.
static bool is_unbound(const Walker *walker, const Node *parameter, int self, const Call *call) {
    if (object_at(&walker->heap, self)->kind != OBJECT_CLASS)
        return false;
    if (symbol_is(parameter->name, "self"))
        return true;
    return call->node && walker_has_syntax(walker, SYNTAX_INDENTS) &&
           !symbol_is(parameter->name, "cls");
}

// Binds a "self" that is passed as an argument. Returns the first of the other parameters.
static Node *bind_self(Walker *walker, const Node *function, int self, const Call *call,
                       int *position) {
    Node *first = function->first->first;
    bool has_colon = self != 0;
    if (call->node && call->node->first)
        has_colon = (call->node->first->flags & NODE_PASSES_SELF) || call->is_constructor;
    if (function->flags & NODE_PASSES_SELF) {
        heap_set(&walker->heap, walker->scope, "self",
                 has_colon ? datum_object(self) : call_argument(call, (*position)++));
        return first;
    }
    if (!first || !self || !takes_self(walker, function, has_colon))
        return first;
    Datum value = datum_object(self);
    if (is_unbound(walker, first, self, call))
        value = call_argument(call, (*position)++);
    heap_set(&walker->heap, walker->scope, first->name ? first->name : "", value);
    return first->next;
}

// DATUM_ABSENT if the call gives none.
static Datum argument_for(const Call *call, const Node *parameter, int *position) {
    for (int i = 0; i < call->count; i++)
        if (call->argument_name[i] && call->argument_name[i] == parameter->name)
            return call->argument[i];
    if (*position >= call->count || call->argument_name[*position])
        return datum_absent();
    const Datum value = call->argument[(*position)++];
    return value.kind == DATUM_ABSENT ? datum_nil() : value;
}

static void bind_parameter(Walker *walker, const Node *parameter, const Call *call, Datum value) {
    Heap *heap = &walker->heap;
    const bool is_given = value.kind != DATUM_ABSENT;
    const TypeKind kind = number_type_named(parameter->type).kind;
    if (!is_given && call->count == MAX_ARGUMENTS)
        walker_omit(walker, parameter, "it is given too many arguments");
    if (!is_given && parameter->first)
        value = evaluate(walker, parameter->first);
    else if (!is_given || value.kind == DATUM_UNKNOWN)
        value = walker->guesser->argument(walker, parameter, call, value);
    if (kind == TYPE_FLOAT)
        value = converted_to_type(walker, value, parameter->type);

    const int slot = heap_slot(heap, walker->scope, parameter->name);
    slot_at(heap, slot)->is_integer = kind == TYPE_INTEGER;
    slot_at(heap, slot)->type = kind == TYPE_INTEGER ? parameter->type : NULL;
    // A vector is not copied, since it may be passed by reference.
    if (value.kind == DATUM_NUMBER)
        slot_write(walker, slot, value);
    else
        slot_at(heap, slot)->value = value;
    // TypeScript's constructor(public speed).
    if (parameter->flags & NODE_IS_EXPORTED)
        field_write(walker, walker_self(walker), parameter->name, value);
}

// A setter's "value", and GameMaker's argument0, argument1 and so on.
static void bind_implicit(Walker *walker, const Node *function, const Call *call) {
    if (symbol_is(function->name, "set"))
        heap_set(&walker->heap, walker->scope, "value", call_argument(call, 0));
    for (int i = 0; walker_has_syntax(walker, SYNTAX_GML) && i < call->count; i++)
        heap_set(&walker->heap, walker->scope, phrase("argument%d", i).text, call->argument[i]);
}

void bind_arguments(Walker *walker, const Node *function, int self, const Call *call) {
    int position = 0;
    Node *parameter = bind_self(walker, function, self, call, &position);
    if (!parameter)
        bind_implicit(walker, function, call);
    for (; parameter; parameter = parameter->next) {
        if (is_varargs(walker, parameter)) {
            keep_varargs(walker, call, position);
            return;
        }
        Datum value = argument_for(call, parameter, &position);
        if (parameter->name) {
            bind_parameter(walker, parameter, call, value);
        } else if (parameter->first) {
            // A pattern, such as {x, y}.
            if (value.kind == DATUM_ABSENT)
                value = datum_object(heap_new(&walker->heap, OBJECT_PLAIN, 0));
            assign(walker, parameter->first, value);
        }
    }
}

void write_back_references(Walker *walker, const Node *function, int scope, const Call *call) {
    if (!node_is(call->node, NODE_CALL))
        return;
    Node *argument = call->node->first->next;
    int index = 0;
    for (const Node *parameter = function->first->first; parameter && argument;
         parameter = parameter->next, argument = argument->next, index++) {
        if (!(parameter->flags & NODE_IS_REFERENCE) || !parameter->name)
            continue;
        const Datum value = heap_get(&walker->heap, scope, parameter->name);
        const Datum given = call_argument(call, index);
        const bool is_unchanged =
            value.kind == given.kind && value.id == given.id && value.number == given.number;
        if (datum_is_numeric(value) && !is_unchanged)
            assign(walker,
                   argument->kind == NODE_OPAQUE && argument->first ? argument->first : argument,
                   value);
    }
}
