// Making an object of a class, and finding the one that the game would have.
#include "game/platforms/platform.h"

static Symbol instance_key(int class) {
    return symbol_from(phrase("instance %d", class).text);
}

static int instance_existing(Walker *walker, int class) {
    if (walker->player && (walker->player == class || is_instance(walker, walker->player, class)))
        return walker->player;
    return heap_get(&walker->heap, walker->registry, instance_key(class)).id;
}

// Records it as the instance of its class and of each base class that has none yet.
void instance_register(Walker *walker, int instance) {
    int base = object_at(&walker->heap, instance)->parent;
    for (int i = 0; base && i < MAX_BASES; i++, base = object_at(&walker->heap, base)->parent)
        if (!heap_get(&walker->heap, walker->registry, instance_key(base)).id)
            heap_set(&walker->heap, walker->registry, instance_key(base), datum_object(instance));
}

int instance_new(Walker *walker, int class) {
    int instance = heap_new(&walker->heap, OBJECT_PLAIN, class);
    instance_register(walker, instance);
    return instance;
}

static void set_fields_from(Walker *walker, int instance, const Node *body, bool late) {
    for (Node *member = body->first; member; member = member->next) {
        if (member->kind == NODE_BLOCK)
            set_fields_from(walker, instance, member, late);
        else if (member->kind == NODE_DECLARE && !(member->flags & NODE_IS_STATIC) &&
                 late == ((member->flags & NODE_IS_LATE) != 0) &&
                 !(late && heap_own_slot(&walker->heap, instance, member->name) &&
                   (member->flags & NODE_IS_EXPORTED)))
            declare(walker, member, instance);
    }
}

static void set_fields_of_class(Walker *walker, int instance, int class, bool late) {
    const Object definition = *object_at(&walker->heap, class);
    if (definition.kind != OBJECT_CLASS || !definition.node || walker_is_over_budget(walker))
        return;
    walker->depth++;
    set_fields_of_class(walker, instance, definition.parent, late);
    int scope = heap_new(&walker->heap, OBJECT_SCOPE, class);
    object_at(&walker->heap, scope)->self = instance;
    object_at(&walker->heap, scope)->home = class;
    Context context = walker_enter(walker, scope, definition.node->file);
    set_fields_from(
        walker, instance,
        definition.node->kind == NODE_CLASS ? definition.node->first->next : definition.node, late);
    int parts = heap_child(
        &walker->heap, heap_slot(&walker->heap, class, symbol_from("other parts")), OBJECT_LIST);
    for (int i = 0; i < list_length(&walker->heap, parts); i++)
        set_fields_from(walker, instance,
                        object_at(&walker->heap, heap_get(&walker->heap, parts, list_key(i)).id)
                            ->node->first->next,
                        late);
    walker_leave(walker, context);
    walker->depth--;
}

// `late` is for those of Godot's fields that wait until the scene is ready.
void instance_set_fields(Walker *walker, int instance, bool late) {
    set_fields_of_class(walker, instance, object_at(&walker->heap, instance)->parent, late);
}

static Datum find_constructor(Walker *walker, int class) {
    static const char *const NAMES[] = {"__init__",   "constructor", "_init",
                                        "initialize", "init",        "new"};
    // A declared class uses only the first names; the rest are for tables that act as classes.
    enum { CLASS_NAME_COUNT = 3 };
    const Object *definition = object_at(&walker->heap, class);
    if (definition->kind == OBJECT_FUNCTION)
        return datum_object(class);
    if (definition->kind == OBJECT_CLASS && definition->node &&
        language_has(walker->codebase->files.items[definition->node->file].language,
                     SYNTAX_TYPE_FIRST))
        return definition->name
                   ? slot_at(&walker->heap, heap_own_slot(&walker->heap, class, definition->name))
                         ->value
                   : datum_nil();
    for (int i = 0; i < (definition->kind == OBJECT_CLASS ? CLASS_NAME_COUNT : COUNT_OF(NAMES));
         i++)
        if (datum_is(&walker->heap, heap_get(&walker->heap, class, NAMES[i]), OBJECT_FUNCTION))
            return heap_get(&walker->heap, class, NAMES[i]);
    return datum_nil();
}

// False if the class has none.
bool instance_call_constructor(Walker *walker, int instance, int class, const Call *call) {
    Datum constructor = class ? find_constructor(walker, class) : datum_nil();
    if (!datum_is(&walker->heap, constructor, OBJECT_FUNCTION))
        return false;
    Call bound = *call;
    bound.receiver = datum_object(instance);
    constructor.self = instance;
    walker->returned = call_function(walker, constructor, &bound);
    return true;
}

// C's braces give the fields in order.
static void fill_in_order(Walker *walker, int instance, const Node *body, const Call *call,
                          int *index) {
    for (const Node *member = body->first; member && *index < call->count; member = member->next) {
        if (member->kind == NODE_BLOCK)
            fill_in_order(walker, instance, member, call, index);
        else if (member->kind == NODE_DECLARE && !call->argument_name[*index])
            field_write(walker, instance, member->name, call->argument[(*index)++]);
    }
}

Datum construct(Walker *walker, int class, const Call *call) {
    int instance = instance_new(walker, class);
    const Object definition = *object_at(&walker->heap, class);
    // The player's constructor gets its own step limit, however many steps its caller has used.
    bool is_player = definition.node && definition.node->file == walker->route->launch->file;
    const long steps_left = walker->step_limit - walker->steps;
    if (is_player || words_have(definition.name, WORD_PLAYER))
        walker->step_limit = walker->steps + STEPS_PER_ENTRY;
    instance_set_fields(walker, instance, false);
    bool has_constructor = instance_call_constructor(walker, instance, class, call);
    Datum made = walker->returned;
    if (is_player || words_have(definition.name, WORD_PLAYER))
        walker->step_limit = walker->steps + steps_left;
    int index = 0;
    if (!has_constructor && definition.kind == OBJECT_CLASS && node_is(definition.node, NODE_CLASS))
        fill_in_order(walker, instance, definition.node->first->next, call, &index);
    for (int i = 0;
         i < call->count && (!has_constructor || walker_has_syntax(walker, SYNTAX_TYPE_FIRST)); i++)
        field_write(walker, instance, call->argument_name[i], call->argument[i]);
    if (!has_constructor || definition.kind == OBJECT_CLASS ||
        !datum_is(&walker->heap, made, OBJECT_PLAIN) || made.id == instance)
        return datum_object(instance);
    // A constructor in Lua or JavaScript may return an object of its own making.
    if (heap_get(&walker->heap, walker->registry, instance_key(class)).id == instance)
        heap_set(&walker->heap, walker->registry, instance_key(class), made);
    return made;
}

static bool constructs(const Node *call, Symbol name) {
    if (call->kind != NODE_CALL)
        return false;
    const Node *callee = call->first;
    if (callee->kind == NODE_MEMBER && words_have(callee->name, WORD_SET_UP) &&
        node_last_name(callee->first) == name)
        return node_enclosing(call, NODE_CLASS) == NULL ||
               node_enclosing(call, NODE_CLASS)->name != name;
    return node_last_name(callee) == name && callee->kind != NODE_CALL;
}

// Makes an instance by evaluating the project's first constructor call, to get its arguments.
static int construct_as_the_game_does(Walker *walker, int class) {
    Symbol name = object_at(&walker->heap, class)->name;
    int near = walker->route->launch->file;
    FileSet files = codebase_mentions(walker->codebase, name, NAME_USED, near);
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(walker->codebase, files.file[i]);
        for (Node *node = root; node; node = node_walk(node, root)) {
            if (!constructs(node, name))
                continue;
            int scope = heap_new(&walker->heap, OBJECT_SCOPE, module_of(walker, node->file));
            if (instance_existing(walker, class))
                return instance_existing(walker, class);
            Context context = walker_enter(walker, scope, node->file);
            Datum made = evaluate(walker, node);
            walker_leave(walker, context);
            if (instance_existing(walker, class))
                return instance_existing(walker, class);
            return datum_is(&walker->heap, made, OBJECT_PLAIN)             ? made.id
                   : object_at(&walker->heap, class)->kind == OBJECT_PLAIN ? class
                                                                           : 0;
        }
    }
    return 0;
}

// A table that is never used as a class is its own instance.
static int make_instance(Walker *walker, int class) {
    int instance = 0;
    if (walker->platform->make_instance &&
        walker->platform->make_instance(walker, class, &instance))
        return instance;
    bool is_table = object_at(&walker->heap, class)->kind != OBJECT_CLASS &&
                    object_at(&walker->heap, class)->kind != OBJECT_FUNCTION;
    if (is_table && heap_own_slot(&walker->heap, class, symbol_from("is set up")))
        return class;
    instance = construct_as_the_game_does(walker, class);
    if (!instance && is_table &&
        !call_method(walker, class, "load init initialize new create", 0, NULL))
        return class;
    if (!instance)
        instance = instance_existing(walker, class);
    return instance   ? instance
           : is_table ? class
                      : construct(walker, class, &(Call){.count = 0}).id;
}

int instance_of(Walker *walker, int class) {
    int instance = class ? instance_existing(walker, class) : 0;
    Symbol busy = symbol_from(phrase("making %d", class).text);
    if (instance || !class || heap_own_slot(&walker->heap, walker->registry, busy))
        return instance;
    heap_set(&walker->heap, walker->registry, busy, datum_nil());
    const Flow flow = walker->flow;
    const int frame = walker->frame;
    walker->flow = FLOW_NORMAL;
    walker->frame = -1;
    instance = make_instance(walker, class);
    walker->flow = flow;
    walker->frame = frame;
    heap_set(&walker->heap, walker->registry, instance_key(class), datum_object(instance));
    return instance;
}
