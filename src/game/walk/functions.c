// Entering the project's own functions: arguments, scopes and results.
#include "game/platforms/platform.h"
#include "game/statements.h"

enum {
    // The step limit of a call that is not on the route, so that it leaves steps for the jump.
    STEPS_PER_SIDE_CALL = 15000,
    // No call is entered at a greater Walker.depth, which stops endless recursion.
    MAX_CALL_DEPTH = 200
};

static bool takes_self(const Walker *walker, const Node *function) {
    const Node *first = function->first->first;
    if (walker_has_syntax(walker, SYNTAX_RUST))
        return first && symbol_is(first->name, "self");
    return walker_has_syntax(walker, SYNTAX_INDENTS) &&
           !walker_has_syntax(walker, SYNTAX_GDSCRIPT) &&
           node_is(function->parent->parent, NODE_CLASS) && !(function->flags & NODE_IS_STATIC);
}

static int argument_for(const Call *call, const Node *parameter, int *position) {
    for (int i = 0; i < call->count; i++)
        if (call->argument_name[i] && call->argument_name[i] == parameter->name)
            return i;
    return *position < call->count && !call->argument_name[*position] ? (*position)++ : -1;
}

// The "force" of a Jump(force) whose caller is not known is taken to be the player's jumpForce.
static Datum guess_launch_argument(Walker *walker, const Node *parameter) {
    int self = object_at(&walker->heap, walker->scope)->self;
    bool is_launch_parameter =
        parameter->parent->parent == node_enclosing(walker->route->launch, NODE_FUNCTION);
    Symbol wanted = symbol_folded(symbol_from(phrase("jump%s", parameter->name).text));
    for (int slot = object_at(&walker->heap, self)->first_slot; slot && is_launch_parameter;
         slot = slot_at(&walker->heap, slot)->next) {
        const Slot *field = slot_at(&walker->heap, slot);
        if (symbol_folded(field->name) == wanted ||
            (words_have(parameter->name, WORD_JUMP) &&
             symbol_folded(field->name) == symbol_folded(parameter->name)))
            return number_guessed(walker, field->value, walker->route->launch,
                                  "the jump function's argument was not found; assuming %s",
                                  field->name);
    }
    return datum_unknown(parameter->name);
}

// A value for a missing or unknown argument: the one object of its type if the project defines that
// type, or else a guess from its name.
static Datum missing_argument(Walker *walker, const Node *parameter, const Call *call,
                              Datum given) {
    int class = class_named(walker, parameter->type, parameter->file);
    if (class &&
        (given.kind == DATUM_ABSENT || object_at(&walker->heap, given.id)->first_slot == 0))
        return datum_object(instance_of(walker, class));
    if (given.kind != DATUM_ABSENT &&
        !(walker->frame >= 0 && words_have(parameter->name, WORD_TIME_STEP)))
        return given;
    if (given.kind == DATUM_ABSENT && call->node &&
        walker_has_syntax(walker, SYNTAX_LUA | SYNTAX_JAVASCRIPT))
        return datum_nil();
    if (words_have(parameter->name, WORD_TIME_STEP) || symbol_is(parameter->name, "step") ||
        (symbol_among(parameter->name, "time t") &&
         node_mentions(walker->route->gravity, parameter->name)))
        return number_of_term(
            walker, term_scaled(&walker->terms, walker->delta,
                                walker->scenario.counts_delta_in_frames ? walker->rate : 1));
    if (walker->actor && (words_have(parameter->name, WORD_PLAYER) ||
                          symbol_among(parameter->name, "e entity ent obj object actor o")))
        return datum_object(walker->actor);
    // What the function's caller passes, where that is known without following the caller.
    for (int i = 0; !call->node && i < walker->route->hop_count; i++) {
        const CallEdge *hop = &walker->route->hop[i];
        const Node *first = hop->function->first->first;
        Node *argument = hop->call->first->next;
        for (const Node *other = first && symbol_is(first->name, "self") ? first->next : first;
             other && argument && other != parameter; other = other->next)
            argument = argument->next;
        if (hop->function->first == parameter->parent && argument)
            return evaluate_in_its_file(walker, argument);
    }
    return call->node ? datum_unknown(parameter->name) : guess_launch_argument(walker, parameter);
}

// Lua's "...".
static bool is_varargs(const Walker *walker, const Node *node) {
    return walker_has_syntax(walker, SYNTAX_LUA) &&
           strncmp(walker->codebase->files.items[node->file].text.bytes + node->start, "...", 3) ==
               0;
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
        call->argument[call->count++] = heap_get(&walker->heap, list, list_key(i));
}

static void bind_arguments(Walker *walker, const Node *function, int self, const Call *call) {
    Heap *heap = &walker->heap;
    Node *parameter = function->first->first;
    int position = 0;
    bool has_colon = call->node && call->node->first
                         ? (call->node->first->flags & NODE_PASSES_SELF) || call->is_constructor
                         : self != 0;
    if (function->flags & NODE_PASSES_SELF) {
        heap_set(heap, walker->scope, "self",
                 has_colon ? datum_object(self) : call_argument(call, position++));
    } else if (parameter && self &&
               (takes_self(walker, function) ||
                (walker_has_syntax(walker, SYNTAX_LUA) && has_colon))) {
        bool is_unbound = object_at(heap, self)->kind == OBJECT_CLASS &&
                          (symbol_is(parameter->name, "self") ||
                           (call->node && walker_has_syntax(walker, SYNTAX_INDENTS) &&
                            !symbol_is(parameter->name, "cls")));
        heap_set(heap, walker->scope, parameter->name ? parameter->name : "",
                 is_unbound ? call_argument(call, position++) : datum_object(self));
        parameter = parameter->next;
    }
    if (!parameter && symbol_is(function->name, "set"))
        heap_set(heap, walker->scope, "value", call_argument(call, 0));
    for (int i = 0; !parameter && walker_has_syntax(walker, SYNTAX_GML) && i < call->count; i++)
        heap_set(heap, walker->scope, phrase("argument%d", i).text, call->argument[i]);
    for (; parameter; parameter = parameter->next) {
        if (is_varargs(walker, parameter)) {
            keep_varargs(walker, call, position);
            return;
        }
        int index = argument_for(call, parameter, &position);
        Datum value = index >= 0 ? call->argument[index] : (Datum){.kind = DATUM_ABSENT};
        if (!parameter->name && parameter->first)
            assign(walker, parameter->first,
                   index >= 0 ? value : datum_object(heap_new(heap, OBJECT_PLAIN, 0)));
        if (!parameter->name)
            continue;
        if (index < 0 && call->count == MAX_ARGUMENTS)
            walker_omit(walker, parameter, "it is given too many arguments");
        if (index < 0 && parameter->first)
            value = evaluate(walker, parameter->first);
        else if (index < 0 || value.kind == DATUM_UNKNOWN)
            value = missing_argument(walker, parameter, call, value);
        if (number_type_named(parameter->type).kind == TYPE_FLOAT)
            value = converted_to_type(walker, value, parameter->type);
        int slot = heap_slot(heap, walker->scope, parameter->name);
        slot_at(heap, slot)->is_integer = number_type_named(parameter->type).kind == TYPE_INTEGER;
        slot_at(heap, slot)->type = slot_at(heap, slot)->is_integer ? parameter->type : NULL;
        // A vector is not copied, since it may be passed by reference.
        if (value.kind == DATUM_NUMBER)
            slot_write(walker, slot, value);
        else
            slot_at(heap, slot)->value = value;
        if (parameter->flags & NODE_IS_EXPORTED)
            field_write(walker, self, parameter->name, value);
    }
}

void collect_arguments(Walker *walker, Node *first, Call *call) {
    for (Node *argument = first; argument && call->count < MAX_ARGUMENTS;
         argument = argument->next) {
        bool is_named = argument->kind == NODE_PAIR;
        if (is_varargs(walker, argument)) {
            pass_on_varargs(walker, call);
            continue;
        }
        call->argument_name[call->count] = is_named ? argument->name : NULL;
        call->argument_node[call->count] = is_named ? argument->first : argument;
        call->argument[call->count++] = evaluate(walker, is_named ? argument->first : argument);
    }
}

// A constructor's ": base(a)" and ": speed(1)".
static void walk_initialisers(Walker *walker, const Node *body, int self, int home) {
    int base = object_at(&walker->heap, home)->parent;
    bool has_called_base = false;
    for (Node *pair = body->first; node_is(pair, NODE_PAIR); pair = pair->next) {
        Call call = {.node = pair->first};
        collect_arguments(walker, pair->first->first, &call);
        Datum old = heap_get(&walker->heap, self, pair->name);
        if (symbol_is(pair->name, "base") || object_has_type(walker, base, pair->name)) {
            instance_call_constructor(walker, self, base, &call);
            has_called_base = true;
        } else if (is_vector(walker, old) && call.count > 1)
            field_write(walker, self, pair->name, vector_from_call(walker, &call));
        else if (datum_is(&walker->heap, old, OBJECT_PLAIN) &&
                 call_argument(&call, 0).kind != DATUM_OBJECT)
            instance_call_constructor(walker, old.id, object_at(&walker->heap, old.id)->parent,
                                      &call);
        else if (call.count == 1)
            field_write(walker, self, pair->name, call.argument[0]);
    }
    if (!has_called_base)
        instance_call_constructor(walker, self, base, &(Call){.count = 0});
}

// Among overloads, the one with as many parameters as there are arguments.
static Node *overload_for(Node *function, const Call *call) {
    if (!call->node || !function->name || !function->parent ||
        node_child_count(function->first) == call->count)
        return function;
    for (Node *other = function->parent->first; other; other = other->next)
        if (other->kind == NODE_FUNCTION && other->name == function->name &&
            node_child_count(other->first) == call->count &&
            other->first->next->kind != NODE_OPAQUE &&
            node_last_name(node_child(other, 2)) == node_last_name(node_child(function, 2)))
            return other;
    return function;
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

static Datum walk_function(Walker *walker, Datum callee, const Call *call) {
    const Object function = *object_at(&walker->heap, callee.id);
    if (function.node->kind == NODE_BLOCK)
        return walk_script(walker, function.node, call);
    Node *node = overload_for(function.node, call);
    int self = callee.self ? callee.self : datum_fields(call->receiver);
    if (!self && walker_has_syntax(walker, SYNTAX_GML))
        self = object_at(&walker->heap, walker->scope)->self;
    // A function made inside a method keeps that method's object.
    if (function.self && (!self ||
                          !language_has(walker->codebase->files.items[node->file].language,
                                        SYNTAX_LUA | SYNTAX_JAVASCRIPT) ||
                          (!callee.self && node->first->next->kind == NODE_RETURN)))
        self = function.self;
    int outer = function.outer;
    // A C++ method sees the file that it is in, as well as its class.
    if (node_child(node, 2) && function.home)
        outer = module_of(walker, node->file);
    int scope = heap_new(&walker->heap, OBJECT_SCOPE, outer);
    object_at(&walker->heap, scope)->self = self;
    object_at(&walker->heap, scope)->home =
        function.home ? function.home : object_at(&walker->heap, outer)->home;
    const long steps_left = walker->step_limit - walker->steps, start = walker->steps;
    Context context = walker_enter(walker, scope, node->file);
    bool is_side_call = call->node && !(node->marks & MARKS_OF_ROUTE) && !call->is_constructor;
    if (call->node && !(node->marks & MARKS_OF_ROUTE))
        walker->step_limit =
            start +
            (is_side_call && steps_left > STEPS_PER_SIDE_CALL ? STEPS_PER_SIDE_CALL : steps_left);
    map_set(&walker->followed, node, 0, 1);
    walker->route_calls += (node->marks & MARKS_OF_ROUTE) != 0;
    walker->statement = node->first->next;
    bind_arguments(walker, node, self, call);
    if (function.home && node->name == object_at(&walker->heap, function.home)->name &&
        walker_has_syntax(walker, SYNTAX_TYPE_FIRST))
        walk_initialisers(walker, node->first->next, self, function.home);
    Datum last = evaluate(walker, node->first->next);
    Datum result = walker->flow == FLOW_RETURN              ? walker->returned
                   : walker_has_syntax(walker, SYNTAX_RUST) ? last
                                                            : datum_nil();
    if (walker_is_over_budget(walker))
        result = datum_unknown(node->name);
    walker->flow = walker->flow == FLOW_STOP && call->node ? FLOW_STOP : FLOW_NORMAL;
    if (call->node && !(node->marks & MARKS_OF_ROUTE))
        context.steps_left -= walker->steps - start;
    walker_leave(walker, context);
    heap_release_scope(&walker->heap, scope);
    return result;
}

Datum call_function(Walker *walker, Datum function, const Call *call) {
    Datum result = datum_unknown(NULL);
    if (walker->depth > MAX_CALL_DEPTH) {
        walker_omit(walker, call->node ? call->node : walker->statement, "its calls go too deep");
        return result;
    }
    walker->depth++;
    for (int i = 0; datum_is(&walker->heap, function, OBJECT_LIST) &&
                    i < list_length(&walker->heap, function.id);
         i++)
        result = call_function(walker, heap_get(&walker->heap, function.id, list_key(i)), call);
    if (datum_is(&walker->heap, function, OBJECT_FUNCTION))
        result = walk_function(walker, function, call);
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
        Datum method = slot_at(&walker->heap, heap_find_slot(&walker->heap, object,
                                                             symbol_from_span(names, length)))
                           ->value;
        if (datum_is(&walker->heap, method, OBJECT_FUNCTION)) {
            method.self = object;
            call_with(walker, method, count, arguments);
            return true;
        }
    }
    return false;
}

// The function object for a definition, bound to its instance; made now if need be.
Datum function_at(Walker *walker, Node *function) {
    Phrase key = phrase("function %d %u", function->file, function->start);
    int class = class_of_function(walker, function);
    int self = function->flags & NODE_IS_STATIC ? class : instance_of(walker, class);
    Node *outer = node_enclosing(function, NODE_FUNCTION);
    if (outer && heap_get(&walker->heap, walker->registry, key.text).kind == DATUM_ABSENT) {
        const int frame = walker->frame;
        walker->frame = -1;
        call_with(walker, function_at(walker, outer), 0, NULL);
        walker->frame = frame;
    }
    Datum made = heap_get(&walker->heap, walker->registry, key.text);
    if (made.kind == DATUM_ABSENT)
        made = function_make(walker, function,
                             class && object_at(&walker->heap, class)->kind == OBJECT_CLASS
                                 ? class
                                 : module_of(walker, function->file),
                             0);
    made.self = self;
    return made;
}

// Evaluates the local declarations that come before a statement in its enclosing blocks.
static void declare_locals_before(Walker *walker, const Node *node) {
    if (!node->parent || node->kind == NODE_FUNCTION)
        return;
    declare_locals_before(walker, node->parent);
    bool is_python =
        walker_has_syntax(walker, SYNTAX_INDENTS) && !walker_has_syntax(walker, SYNTAX_GDSCRIPT);
    for (Node *earlier = node->parent->first;
         node->parent->kind == NODE_BLOCK && node->parent->parent && earlier != node;
         earlier = earlier->next)
        if (earlier->kind == NODE_DECLARE ||
            (earlier->kind == NODE_ASSIGN && earlier->operation == OP_NONE &&
             ((earlier->flags & NODE_IS_LOCAL) ||
              (is_python && earlier->first->kind == NODE_NAME))))
            evaluate(walker, earlier);
}

// Follows only `part`, which is the statement or an expression in it.
Datum walk_statement_alone(Walker *walker, Node *statement, Node *part) {
    Node *routine = enclosing_routine(statement);
    bool is_function = routine->kind == NODE_FUNCTION;
    Datum function = is_function ? function_at(walker, routine) : datum_nil();
    const Object made = *object_at(&walker->heap, function.id);
    int self = function.self ? function.self : made.self ? made.self : walker->actor;
    int scope = heap_new(&walker->heap, OBJECT_SCOPE,
                         is_function ? made.outer : module_of(walker, statement->file));
    object_at(&walker->heap, scope)->self = self;
    object_at(&walker->heap, scope)->home = made.home;
    Context context = walker_enter(walker, scope, statement->file);
    walker->flow = FLOW_NORMAL;
    walker->statement = statement;
    if (is_function)
        bind_arguments(walker, routine, self, &(Call){.count = 0});
    declare_locals_before(walker, statement);
    walker->written = walker->overwritten = datum_unknown(NULL);
    Datum result = evaluate(walker, part);
    walker->flow = FLOW_NORMAL;
    walker_leave(walker, context);
    return result;
}
