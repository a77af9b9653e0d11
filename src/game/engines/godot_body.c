#include "game/engines/godot_body.h"

Symbol godot_engine_type(const Walker *walker, int object) {
    for (int i = 0; object && i < MAX_BASES; i++, object = object_at(&walker->heap, object)->parent)
        if (object_at(&walker->heap, object)->type)
            return object_at(&walker->heap, object)->type;
    return "";
}

static Datum gravity_along_y(Walker *walker, int body) {
    const bool is_3d =
        *godot_engine_type(walker, body) && !strstr(godot_engine_type(walker, body), "2D");
    walker->game->uses_worlds_gravity = true;
    return godot_gravity(walker, is_3d);
}

Datum godot_follow_get_gravity(Walker *walker, const Call *call) {
    return vector_make(walker, number_constant(walker, 0),
                       gravity_along_y(walker, godot_receiver(walker, call)), datum_absent());
}

// Godot 4 moves by the body's own velocity. Godot 3 is given one, and returns what is left of it.
Datum godot_follow_move_and_slide(Walker *walker, const Call *call) {
    Datum velocity = call->count > 0
                         ? call->argument[0]
                         : field_named(walker, godot_receiver(walker, call), "velocity");
    bool is_distance = symbol_among(call->name, "moveandcollide translate");
    walker->game->motion.engine = "godot-character";
    motion_move_by_engine(walker, velocity, is_distance ? 0 : walker->game->delta);
    if (is_distance) {
        const bool is_level = vector_part(walker, velocity, 1).kind == DATUM_NUMBER &&
                              vector_part(walker, velocity, 1).number == 0;
        return is_on_ground(walker) && !is_level ? opaque_new(walker, symbol_from("grounded"))
                                                 : datum_nil();
    }
    if (!is_on_ground(walker) || walker->game->motion.launch)
        return velocity;
    if (call->count == 0)
        heap_set(&walker->heap, datum_fields(velocity), "y", number_of_term(walker, 0));
    return vector_make(walker, vector_part(walker, velocity, 0), number_of_term(walker, 0),
                       vector_part(walker, velocity, 2));
}

Datum godot_follow_apply_force(Walker *walker, const Call *call) {
    int body = godot_receiver(walker, call);
    bool has_offset_first = call->count > 1 && walker->game->is_godot_3;
    const Datum vector = call_argument(call, has_offset_first);
    if (symbol_is(call->name, "setaxisvelocity")) {
        body_set_speed(walker, body, vector_part(walker, vector, 1));
        return datum_nil();
    }
    for (int axis = 0; axis < 3; axis++) {
        const Datum push = operate(walker, OP_DIVIDE, vector_part(walker, vector, axis),
                                   body_field(walker, body, "mass", 1));
        if (strstr(call->name, "impulse"))
            body_add_speed(walker, body, axis, push);
        else
            body_add_force(walker, body, axis, push);
    }
    return datum_nil();
}

static Datum gravity_of_body(Walker *walker, int body) {
    return operate(walker, OP_MULTIPLY, gravity_along_y(walker, body),
                   body_field(walker, body, "gravity_scale", 1));
}

Datum godot_follow_total_gravity(Walker *walker, const Call *call) {
    const Datum gravity = gravity_of_body(walker, godot_receiver(walker, call));
    return vector_make(walker, number_constant(walker, 0), gravity, datum_absent());
}

Datum godot_up_direction(Walker *walker, int body) {
    return vector_constant(walker, 0, strstr(godot_engine_type(walker, body), "2D") ? -1 : 1, 0);
}

// A body that stands has one contact, with a floor that is level and at rest.
Datum godot_follow_contact(Walker *walker, const Call *call) {
    if (symbol_is(call->name, "getcontactcount"))
        return number_constant(walker, is_on_ground(walker));
    if (strstr(call->name, "normal"))
        return godot_up_direction(walker, godot_receiver(walker, call));
    return vector_constant(walker, 0, 0, 0);
}

// A jump in open air touches nothing.
Datum godot_follow_is_on_wall(Walker *walker, const Call *call) {
    (void)walker;
    (void)call;
    return datum_bool(false);
}

// A player who runs does so to the right, so that is where a wall is.
Datum godot_follow_wall_normal(Walker *walker, const Call *call) {
    (void)call;
    return vector_constant(walker, -1, 0, 0);
}

// Godot 4 adds a body's damping to the project's. In Godot 3 it replaces it, unless it is -1.
BodyPhysics godot_physics_of(Walker *walker, int body) {
    if (!strstr(godot_engine_type(walker, body), "Rigid"))
        return (BodyPhysics){.engine = NULL};
    const Datum zero = number_constant(walker, 0);
    if (heap_get(&walker->heap, body, "custom_integrator").number != 0)
        return (BodyPhysics){.engine = "godot-rigid", .gravity = zero, .drag = zero};
    Datum drag =
        godot_setting(walker,
                      strstr(godot_engine_type(walker, body), "2D") ? "2d/default_linear_damp"
                                                                    : "3d/default_linear_damp",
                      0.1);
    Datum own = heap_get(&walker->heap, body, "linear_damp");
    bool replaces =
        walker->game->is_godot_3 || heap_get(&walker->heap, body, "linear_damp_mode").number == 1;
    if (own.kind == DATUM_ABSENT && !walker->game->is_godot_3)
        own = zero;
    if (own.kind == DATUM_NUMBER && own.number >= 0 && (replaces || own.number > 0))
        drag = replaces ? own : operate(walker, OP_ADD, drag, own);
    return (BodyPhysics){
        .engine = "godot-rigid", .drag = drag, .gravity = gravity_of_body(walker, body)};
}
