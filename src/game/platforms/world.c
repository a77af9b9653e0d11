#include "game/platforms/world.h"

// The value of `key` in a table that is itself the value of `outer`, as in arcade: {gravity: ...}.
Datum world_config_value(Walker *walker, const char *outer, const char *key) {
    FileSet files = codebase_mentions(walker->codebase, symbol_from(outer), NAME_ASSIGNED,
                                      walker->route->launch->file);
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(walker->codebase, files.file[i]);
        const char *path = walker->codebase->files.items[files.file[i]].path;
        if (i + 1 < files.count && (words_in_path(path, walker->codebase->root) & WORD_SAMPLE))
            continue;
        for (Node *node = root; node; node = node_walk(node, root)) {
            if (node->kind != NODE_PAIR || !symbol_is(node->name, key) ||
                !symbol_is(node->parent->parent->name, outer))
                continue;
            Context context = walker_enter(walker, module_of(walker, node->file), node->file);
            Datum value = evaluate(walker, node->first);
            walker_leave(walker, context);
            return value;
        }
    }
    return idiom_no_match();
}

Datum world_object(Walker *walker, const char *name) {
    Datum object = datum_unknown(symbol_from(name));
    object.id = heap_child(&walker->heap, heap_slot(&walker->heap, walker->registry, object.text),
                           OBJECT_OPAQUE);
    return object;
}

// The y component of a vector field, or `otherwise` if it is not set.
static Datum field_y_or(Walker *walker, Datum object, const char *name, Datum otherwise) {
    Datum value = heap_get(
        &walker->heap,
        heap_child(&walker->heap, heap_slot(&walker->heap, datum_fields(object), symbol_from(name)),
                   OBJECT_VECTOR),
        "y");
    Datum whole = heap_get(&walker->heap, datum_fields(object), name);
    if (whole.kind == DATUM_OBJECT)
        value = heap_get(&walker->heap, whole.id, "y");
    return value.kind == DATUM_ABSENT ? otherwise : value;
}

// Whether the file is under assets/, where a demo bundled with art may set its own gravity.
static bool is_asset(const Walker *walker, int file) {
    return file != walker->route->launch->file &&
           strstr(walker->codebase->files.items[file].path, "assets/") &&
           !strstr(walker->codebase->files.items[walker->route->launch->file].path, "assets/");
}

// The value of a statement "holder.gravity.y = value" that the walk may not reach.
static Datum gravity_assigned(Walker *walker, const char *holders) {
    FileSet files = codebase_mentions(walker->codebase, symbol_from("gravity"), NAME_ASSIGNED,
                                      walker->route->launch->file);
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(walker->codebase, files.file[i]);
        for (Node *node = root; node; node = node_walk(node, root)) {
            const Node *vector = node->kind == NODE_ASSIGN ? node->first->first : NULL;
            if (!vector || !symbol_is(node->first->name, "y") || is_asset(walker, node->file) ||
                !symbol_is(vector->name, "gravity") ||
                !symbol_among(node_last_name(vector->first), holders) ||
                node_enclosing(node, NODE_IF) ||
                (symbol_is(vector->first->name, "body") && !(words_in(vector) & WORD_PLAYER) &&
                 node->file != walker->route->launch->file))
                continue;
            return number_guessed(walker, evaluate_in_its_file(walker, node->first->next), node,
                                  "could not tell whether this %s is in force; assuming that it is",
                                  "gravity");
        }
    }
    return idiom_no_match();
}

// A gravity that a script sets overrides the one in the game's configuration.
static Datum world_gravity(Walker *walker, const char *system, double otherwise) {
    Datum gravity = field_y_or(walker, world_object(walker, "world"), "gravity", idiom_no_match());
    if (gravity.kind == DATUM_ABSENT)
        gravity = heap_get(&walker->heap, walker->registry, "configured gravity");
    if (gravity.kind == DATUM_ABSENT) {
        Datum configured = world_config_value(walker, system, "gravity");
        gravity = configured.kind == DATUM_OBJECT ? heap_get(&walker->heap, configured.id, "y")
                                                  : configured;
        if (gravity.kind == DATUM_ABSENT)
            gravity = gravity_assigned(walker, "arcade world");
        gravity = gravity.kind == DATUM_ABSENT
                      ? number_default(walker, "the world's gravity", otherwise)
                      : gravity;
        heap_set(&walker->heap, walker->registry, "configured gravity", gravity);
    }
    return gravity;
}

static Datum as_world_setting(Walker *walker, Datum value) {
    const Term *term = term_at(&walker->terms, value.kind == DATUM_NUMBER ? value.id : 0);
    if (term->kind == TERM_SITE && walker->terms.sites.items[term->left].kind < SITE_WORLD)
        walker->terms.sites.items[term->left].kind = SITE_WORLD;
    return value;
}

static bool has_shape_option(const Walker *walker) {
    const Node *root = codebase_tree(walker->codebase, walker->route->launch->file);
    for (const Node *node = root; node; node = node_walk(node, root))
        if (node->kind == NODE_PAIR && symbol_is(node->name, "shape") &&
            !node_is(node->first, NODE_TABLE) && !node_is(node->first, NODE_STRING))
            return true;
    return false;
}

static BodyPhysics matter_physics(Walker *walker, int body) {
    // Matter's gravity and forces are per millisecond squared, hence 1e6 for seconds. Its gravity
    // is also scaled by 0.001, hence 1000.
    Datum gravity =
        operate(walker, OP_MULTIPLY, as_world_setting(walker, world_gravity(walker, "matter", 1)),
                number_constant(walker, 1000));
    Datum force = field_y_or(walker, datum_object(body), "force", number_constant(walker, 0));
    heap_set(&walker->heap,
             heap_child(&walker->heap, heap_slot(&walker->heap, body, symbol_from("force")),
                        OBJECT_VECTOR),
             "y", number_constant(walker, 0));
    heap_set(&walker->heap, body, "force", idiom_no_match());
    if (force.number != 0)
        body_add_force(walker, body,
                       operate(walker, OP_DIVIDE, force, heap_get(&walker->heap, body, "mass")));
    Datum push = heap_get(&walker->heap, body, "pushed");
    if (push.kind == DATUM_NUMBER)
        heap_set(&walker->heap, body, "pushed",
                 operate(walker, OP_MULTIPLY, push, number_constant(walker, 1e6)));
    Datum drag = body_field(walker, body, "frictionAir", 0.01);
    if (heap_get(&walker->heap, body, "frictionAir").kind == DATUM_ABSENT &&
        has_shape_option(walker))
        gravity = number_guessed(
            walker, gravity, walker->route->launch,
            "the body comes from a shape file, which may set %s; assuming 0.01", "frictionAir");
    return (BodyPhysics){"matter", gravity, drag, .speed_time_unit = 1.0 / 60};
}

static bool may_belong_to_player(unsigned words, int file_count) {
    return (words & WORD_PLAYER) || (file_count == 1 && !(words & WORD_ENEMY));
}

// A body's own gravity may be set where the walk does not reach.
static Datum gravity_set_elsewhere(Walker *walker) {
    Datum gravity = heap_get(&walker->heap, walker->registry, "own gravity");
    FileSet files = codebase_mentions(walker->codebase, symbol_from("setGravityY"), NAME_USED,
                                      walker->route->launch->file);
    for (int i = 0; i < files.count && gravity.kind == DATUM_ABSENT; i++) {
        Node *root = codebase_tree(walker->codebase, files.file[i]);
        unsigned path = words_in_path(walker->codebase->files.items[files.file[i]].path,
                                      walker->codebase->root);
        for (Node *call = root; call && gravity.kind == DATUM_ABSENT;
             call = node_walk(call, root)) {
            if (call->kind != NODE_CALL || !symbol_is(node_last_name(call), "setGravityY") ||
                !call->first->next ||
                !may_belong_to_player(path | words_in(call->first),
                                      call->file == walker->route->launch->file ? files.count
                                                                                : 0) ||
                node_enclosing(call, NODE_IF))
                continue;
            gravity = evaluate_in_its_file(walker, call->first->next);
            gravity = gravity.kind == DATUM_NUMBER ? gravity : number_constant(walker, 0);
            gravity = number_guessed(
                walker, gravity, call,
                "could not tell whether this %s is the player's; assuming that it is",
                "setGravityY");
        }
    }
    gravity = gravity.kind == DATUM_ABSENT ? gravity_assigned(walker, "body") : gravity;
    gravity = gravity.kind == DATUM_ABSENT ? number_constant(walker, 0) : gravity;
    heap_set(&walker->heap, walker->registry, "own gravity", gravity);
    return gravity;
}

static BodyPhysics phaser_physics(Walker *walker, int body) {
    Datum zero = number_constant(walker, 0), owner = datum_object(body);
    Datum own = field_y_or(walker, owner, "gravity", idiom_no_match());
    own = own.kind == DATUM_ABSENT ? gravity_set_elsewhere(walker) : own;
    Datum gravity =
        operate(walker, OP_ADD, as_world_setting(walker, world_gravity(walker, "arcade", 0)), own);
    Datum allows = heap_get(&walker->heap, body, "allowGravity");
    gravity =
        operate(walker, OP_ADD, allows.kind == DATUM_BOOL && allows.number == 0 ? zero : gravity,
                field_y_or(walker, owner, "acceleration", zero));
    return (BodyPhysics){"phaser", gravity, field_y_or(walker, owner, "drag", zero),
                         field_y_or(walker, owner, "maxVelocity", idiom_no_match()), 0};
}

static BodyPhysics physics_of(Walker *walker, int body) {
    if (walker_has_syntax(walker, SYNTAX_JAVASCRIPT)) {
        return heap_get(&walker->heap, walker->registry, "is Matter").number != 0
                   ? matter_physics(walker, body)
                   : phaser_physics(walker, body);
    }
    Datum world = heap_get(&walker->heap, walker->registry, "physics world");
    Datum gravity =
        world.kind == DATUM_ABSENT
            ? datum_unknown(symbol_from("the world's gravity"))
            : as_world_setting(
                  walker,
                  vector_part(walker, field_read(walker, world, symbol_from("gravity")), 1));
    return (BodyPhysics){
        .engine = walker_has_syntax(walker, SYNTAX_LUA) ? "love" : "chipmunk",
        .gravity =
            operate(walker, OP_MULTIPLY, gravity, body_field(walker, body, "gravityScale", 1)),
        .drag = body_field(walker, body, "damping", walker_has_syntax(walker, SYNTAX_LUA) ? 0 : 1)};
}

void world_step_bodies(Walker *walker) {
    if (walker->frame >= 0 && !walker->has_stepped_bodies) {
        const Node *statement = walker->statement;
        walker->has_stepped_bodies = true;
        bodies_step(walker, physics_of);
        walker->statement = statement;
    }
}

// There is one world, however a script gets at it.
bool world_member(Walker *walker, Datum object, Symbol name, Datum *result) {
    if (!walker_has_syntax(walker, SYNTAX_JAVASCRIPT) || !datum_fields(object) ||
        heap_get(&walker->heap, walker->registry, "is Matter").kind == DATUM_ABSENT)
        return false;
    bool is_engine = symbol_among(object.text, "physics matter engine create");
    if (symbol_among(name, "world arcade") && is_engine)
        *result = world_object(walker, "world");
    else if (symbol_is(name, "gravity") && is_engine)
        *result = field_read(walker, world_object(walker, "world"), name);
    else if (symbol_is(name, "y") && symbol_is(object.text, "gravity") &&
             object.id ==
                 slot_at(&walker->heap,
                         heap_slot(&walker->heap, world_object(walker, "world").id, object.text))
                     ->child)
        *result = world_gravity(walker, "arcade", 0);
    else if (symbol_is(name, "velocity") && object.kind == DATUM_UNKNOWN)
        *result = datum_object(body_velocity(walker, object.id));
    else if (symbol_among(name, "gravity body drag acceleration maxVelocity force"))
        *result = (Datum){.kind = DATUM_UNKNOWN,
                          .text = name,
                          .id = heap_child(&walker->heap, heap_slot(&walker->heap, object.id, name),
                                           OBJECT_OPAQUE)};
    else
        return false;
    return true;
}
