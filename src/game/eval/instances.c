// Making an object of a class, and finding the one that the game would have.
#include "game/eval/walker.h"

static Symbol instance_key(Walker *walker, int class) {
    return walker_key(walker, "instance", list_key(class));
}

int instance_existing(Walker *walker, int class) {
    if (walker->player && (walker->player == class || is_instance(walker, walker->player, class)))
        return walker->player;
    return heap_get(&walker->heap, walker->registry, instance_key(walker, class)).id;
}

// Records it as the instance of its class and of each base class that has none yet.
void instance_register(Walker *walker, int instance) {
    int base = object_at(&walker->heap, instance)->parent;
    for (int i = 0; base && i < MAX_BASES; i++, base = object_at(&walker->heap, base)->parent)
        if (!heap_get(&walker->heap, walker->registry, instance_key(walker, base)).id)
            heap_set(&walker->heap, walker->registry, instance_key(walker, base),
                     datum_object(instance));
}

int instance_new(Walker *walker, int class) {
    int instance = heap_new(&walker->heap, OBJECT_PLAIN, class);
    instance_register(walker, instance);
    return instance;
}

static bool is_set_now(const Walker *walker, int instance, const Node *member, bool late) {
    if (member->kind != NODE_DECLARE || (member->flags & NODE_IS_STATIC))
        return false;
    if (!(member->flags & NODE_IS_LATE))
        return !late;
    const bool is_set_by_scene =
        (member->flags & NODE_IS_EXPORTED) && heap_own_slot(&walker->heap, instance, member->name);
    return late && !is_set_by_scene;
}

static void set_fields_from(Walker *walker, int instance, const Node *body, bool late) {
    for (Node *member = body->first; member; member = member->next) {
        if (member->kind == NODE_BLOCK)
            set_fields_from(walker, instance, member, late);
        else if (is_set_now(walker, instance, member, late))
            declare(walker, member, instance);
    }
}

static const Node *body_of(const Node *definition) {
    return definition->kind == NODE_CLASS ? definition->first->next : definition;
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
    set_fields_from(walker, instance, body_of(definition.node), late);
    int parts = heap_child(
        &walker->heap, heap_slot(&walker->heap, class, symbol_from("other parts")), OBJECT_LIST);
    for (int i = 0; i < list_length(&walker->heap, parts); i++) {
        const Node *part = object_at(&walker->heap, list_item(&walker->heap, parts, i).id)->node;
        set_fields_from(walker, instance, body_of(part), late);
    }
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
    const bool is_declared = definition->kind == OBJECT_CLASS;
    const CodeFile *files = walker->codebase->files.items;
    if (is_declared && definition->node &&
        language_has(files[definition->node->file].language, SYNTAX_TYPE_FIRST))
        return slot_at(&walker->heap, heap_own_slot(&walker->heap, class, definition->name))->value;
    for (int i = 0; i < (is_declared ? CLASS_NAME_COUNT : COUNT_OF(NAMES)); i++) {
        const Datum method = heap_get(&walker->heap, class, NAMES[i]);
        if (datum_is(&walker->heap, method, OBJECT_FUNCTION))
            return method;
    }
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
    instance_set_fields(walker, instance, false);
    const bool has_constructor = instance_call_constructor(walker, instance, class, call);
    const Datum made = walker->returned;

    int index = 0;
    if (!has_constructor && definition.kind == OBJECT_CLASS && node_is(definition.node, NODE_CLASS))
        fill_in_order(walker, instance, body_of(definition.node), call, &index);
    // Named arguments are fields in a data class, and in C#'s "new Pad { Down = true }".
    if (!has_constructor || walker_has_syntax(walker, SYNTAX_TYPE_FIRST))
        for (int i = 0; i < call->count; i++)
            field_write(walker, instance, call->argument_name[i], call->argument[i]);
    if (!has_constructor || definition.kind == OBJECT_CLASS)
        return datum_object(instance);
    if (!datum_is(&walker->heap, made, OBJECT_PLAIN))
        return datum_object(instance);
    // A constructor in Lua or JavaScript may return an object of its own making.
    if (heap_get(&walker->heap, walker->registry, instance_key(walker, class)).id == instance)
        heap_set(&walker->heap, walker->registry, instance_key(walker, class), made);
    return made;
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
    instance = walker->guesser->instance(walker, class);
    walker->flow = flow;
    walker->frame = frame;
    heap_set(&walker->heap, walker->registry, instance_key(walker, class), datum_object(instance));
    return instance;
}
