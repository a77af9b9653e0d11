#include "game/engines/world.h"

#include "game/engines/changes.h"
#include "game/engines/state.h"

// `key` in a table that is itself the value of `outer`, as in arcade: {gravity: ...}; NULL for
// none.
static Node *config_pair(Walker *walker, const char *outer, const char *key) {
    FileSet files = codebase_mentions(walker->codebase, symbol_from(outer), NAME_ASSIGNED,
                                      walker->game->route->launch->file);
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(walker->codebase, files.file[i]);
        const Ownership owner =
            walker->game->guesser->owner_of_file(walker->codebase, files.file[i]);
        if (i + 1 < files.count && owner.is_sample)
            continue;
        for (Node *node = root; node; node = node_walk(node, root))
            if (node->kind == NODE_PAIR && symbol_is(node->name, key) &&
                symbol_is(node->parent->parent->name, outer))
                return node;
    }
    return NULL;
}

Datum world_config_value(Walker *walker, const char *outer, const char *key) {
    Node *pair = config_pair(walker, outer, key);
    if (!pair)
        return datum_absent();
    const Context context = walker_enter(walker, module_of(walker, pair->file), pair->file);
    const Datum value = evaluate(walker, pair->first);
    walker_leave(walker, context);
    return value;
}

Datum world_object(Walker *walker, const char *name) {
    Datum object = datum_unknown(symbol_from(name));
    object.id = heap_child(&walker->heap, heap_slot(&walker->heap, walker->registry, object.text),
                           OBJECT_OPAQUE);
    return object;
}

// One axis of a vector field, or `otherwise` if it is not set.
static Datum field_axis_or(Walker *walker, int object, const char *name, int axis,
                           Datum otherwise) {
    Heap *heap = &walker->heap;
    const Datum whole = heap_get(heap, object, name);
    int vector = heap_child(heap, heap_slot(heap, object, symbol_from(name)), OBJECT_VECTOR);
    if (whole.kind == DATUM_OBJECT)
        vector = whole.id;
    const Datum value = heap_get(heap, vector, vector_axis_name(axis));
    return value.kind == DATUM_ABSENT ? otherwise : value;
}

// A gravity that a script sets overrides the one in the game's configuration.
static Datum world_gravity(Walker *walker, const char *system, double otherwise) {
    Datum gravity =
        field_axis_or(walker, world_object(walker, "world").id, "gravity", 1, datum_absent());
    if (gravity.kind == DATUM_ABSENT)
        gravity = state_get(walker, walker->registry, STATE_WORLD_GRAVITY);
    if (gravity.kind == DATUM_ABSENT) {
        Datum configured = world_config_value(walker, system, "gravity");
        gravity = configured.kind == DATUM_OBJECT ? heap_get(&walker->heap, configured.id, "y")
                                                  : configured;
        if (gravity.kind == DATUM_ABSENT)
            gravity = walker->game->guesser->gravity_set_elsewhere(walker, false);
        gravity = gravity.kind == DATUM_ABSENT
                      ? number_default(walker, "the world's gravity", otherwise)
                      : gravity;
        state_set(walker, walker->registry, STATE_WORLD_GRAVITY, gravity);
    }
    return gravity;
}

void world_configure(Walker *walker, Datum gravity) {
    Datum y = heap_get(&walker->heap, datum_fields(gravity), "y");
    const Datum scale = heap_get(&walker->heap, datum_fields(gravity), "scale");
    if (y.kind == DATUM_ABSENT)
        y = number_default(walker, "the world's gravity", 1);
    // The default scale is 0.001.
    if (scale.kind == DATUM_NUMBER)
        y = operate(walker, OP_MULTIPLY, y,
                    operate(walker, OP_MULTIPLY, scale, number_constant(walker, 1000)));
    if (gravity.kind == DATUM_OBJECT)
        state_set(walker, walker->registry, STATE_WORLD_GRAVITY, y);
}

void world_read_arcade_options(Walker *walker) {
    const Datum rate = world_config_value(walker, "arcade", "fps");
    if (rate.kind == DATUM_NUMBER && rate.number >= 1 && rate.number != 60) {
        // Each physics step is followed as a frame.
        walker->game->rate = rate.number;
        walker->game->found_rate = rate.id;
        walker->game->has_fixed_rate = true;
        walker_set_rates(walker, 0);
    }
    const Node *scale = config_pair(walker, "arcade", "timeScale");
    if (scale)
        changes_note(
            walker,
            (Change){walker->registry, scale->name,
                     symbol_printf("%g", world_config_value(walker, "arcade", "timeScale").number),
                     scale->file, scale->line, .is_saved = true});
}

static Datum as_world_setting(Walker *walker, Datum value) {
    const Term *term = term_at(&walker->terms, value.kind == DATUM_NUMBER ? value.id : 0);
    if (term->kind == TERM_SITE && walker->terms.sites.items[term->left].kind < SITE_WORLD)
        walker->terms.sites.items[term->left].kind = SITE_WORLD;
    return value;
}

static bool has_shape_option(const Walker *walker) {
    const Node *root = codebase_tree(walker->codebase, walker->game->route->launch->file);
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
    Datum force = field_axis_or(walker, body, "force", 1, number_constant(walker, 0));
    heap_set(&walker->heap,
             heap_child(&walker->heap, heap_slot(&walker->heap, body, symbol_from("force")),
                        OBJECT_VECTOR),
             "y", number_constant(walker, 0));
    heap_set(&walker->heap, body, "force", datum_absent());
    if (force.number != 0)
        body_add_force(walker, body, 1,
                       operate(walker, OP_DIVIDE, force, heap_get(&walker->heap, body, "mass")));
    body_scale_forces(walker, body, 1e6);
    Datum drag = body_field(walker, body, "frictionAir", 0.01);
    if (heap_get(&walker->heap, body, "frictionAir").kind == DATUM_ABSENT &&
        has_shape_option(walker))
        gravity = number_guessed(
            walker, gravity, walker->game->route->launch,
            "the body comes from a shape file, which may set %s; assuming 0.01", "frictionAir");
    return (BodyPhysics){"matter", gravity, drag, .speed_time_unit = 1.0 / 60};
}

static Datum own_gravity(Walker *walker, int body) {
    Datum gravity = field_axis_or(walker, body, "gravity", 1, datum_absent());
    if (gravity.kind == DATUM_ABSENT)
        gravity = state_get(walker, walker->registry, STATE_BODY_GRAVITY);
    if (gravity.kind != DATUM_ABSENT)
        return gravity;
    gravity = walker->game->guesser->gravity_set_elsewhere(walker, true);
    if (gravity.kind == DATUM_ABSENT)
        gravity = number_constant(walker, 0);
    state_set(walker, walker->registry, STATE_BODY_GRAVITY, gravity);
    return gravity;
}

static BodyPhysics phaser_physics(Walker *walker, int body) {
    const Datum zero = number_constant(walker, 0), own = own_gravity(walker, body);
    const Datum allows = heap_get(&walker->heap, body, "allowGravity");
    Datum gravity = as_world_setting(walker, world_gravity(walker, "arcade", 0));
    gravity = operate(walker, OP_ADD, gravity, own);
    if (allows.kind == DATUM_BOOL && allows.number == 0)
        gravity = zero;
    const Datum acceleration = field_axis_or(walker, body, "acceleration", 1, zero);
    return (BodyPhysics){
        .engine = "phaser",
        .gravity = operate(walker, OP_ADD, gravity, acceleration),
        // There is no drag while an acceleration is set.
        .drag = acceleration.number != 0 ? zero : field_axis_or(walker, body, "drag", 1, zero),
        .is_damping = heap_get(&walker->heap, body, "useDamping").number != 0,
        .speed_limit = field_axis_or(walker, body, "maxVelocity", 1, datum_absent()),
        .across_acceleration = field_axis_or(walker, body, "acceleration", 0, zero),
        .across_drag = field_axis_or(walker, body, "drag", 0, zero),
        .across_limit = field_axis_or(walker, body, "maxVelocity", 0, datum_absent())};
}

static Datum gravity_of_space(Walker *walker) {
    const Datum world = state_get(walker, walker->registry, STATE_WORLD);
    if (world.kind == DATUM_ABSENT)
        return datum_unknown(symbol_from("the world's gravity"));
    const Datum gravity = field_read(walker, world, symbol_from("gravity"));
    return as_world_setting(walker, vector_part(walker, gravity, 1));
}

// Box2D moves a body at most 2 metres in a step.
static Datum love_speed_limit(Walker *walker) {
    const double step = term_at(&walker->terms, walker->game->fixed_step)->value;
    return number_constant(walker, 2 * love_pixels_per_metre(walker).number / step);
}

static BodyPhysics physics_of(Walker *walker, int body) {
    if (walker->game->world == WORLD_MATTER)
        return matter_physics(walker, body);
    if (walker_has_syntax(walker, SYNTAX_JAVASCRIPT))
        return phaser_physics(walker, body);
    const Datum gravity = operate(walker, OP_MULTIPLY, gravity_of_space(walker),
                                  body_field(walker, body, "gravityScale", 1));
    if (walker_has_syntax(walker, SYNTAX_LUA))
        return (BodyPhysics){.engine = "love",
                             .gravity = gravity,
                             .drag = body_field(walker, body, "damping", 0),
                             .speed_limit = love_speed_limit(walker)};
    return (BodyPhysics){
        .engine = "chipmunk", .gravity = gravity, .drag = body_field(walker, body, "damping", 1)};
}

void world_step_bodies(Walker *walker) {
    if (walker->frame >= 0 && !walker->game->has_stepped_bodies) {
        const Node *statement = walker->statement;
        walker->game->has_stepped_bodies = true;
        bodies_step(walker, physics_of);
        walker->statement = statement;
    }
}

// There is one world, however a script gets at it.
bool world_member(Walker *walker, Datum object, Symbol name, Datum *result) {
    if (walker->game->world == WORLD_OTHER || !datum_fields(object))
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
