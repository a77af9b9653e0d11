// Unity's rigid bodies and CharacterController: forces, moves and gravity.
#include "game/engines/unity.h"

#include "game/engines/state.h"

static bool is_3d(const Walker *walker, int body) {
    return !symbol_is(object_at(&walker->heap, body)->type, "Rigidbody2D");
}

// From a vector, from (x, y, z), or from the one number of AddForceX or AddForceY.
static Datum vector_argument(Walker *walker, const Call *call) {
    const Datum first = call_argument(call, 0), zero = number_of_term(walker, 0);
    if (symbol_is(call->name, "addforcex"))
        return vector_make(walker, first, zero, zero);
    if (symbol_is(call->name, "addforcey"))
        return vector_make(walker, zero, first, zero);
    if (call->count > 2 && datum_is_numeric(call->argument[1]))
        return vector_make(walker, first, call->argument[1], call->argument[2]);
    return first;
}

// NULL for none.
static Symbol force_mode(const Call *call) {
    if (call->count < 2)
        return NULL;
    Symbol mode = call->argument[call->count - 1].text;
    return mode ? mode : call_argument_name(call, call->count - 1);
}

static Datum mass_of(Walker *walker, int body) {
    const Datum mass = body_field(walker, body, "mass", 1);
    if (heap_get(&walker->heap, body, "useAutoMass").number == 0)
        return mass;
    return number_guessed(walker, mass, walker->statement,
                          "%s takes the mass from the colliders; assuming the saved one",
                          "useAutoMass");
}

// With no ForceMode, a force acts for one step. On a 3D body an impulse also waits for the next
// step.
Datum unity_follow_add_force(Walker *walker, const Call *call) {
    const int body = datum_fields(call->receiver);
    const Datum vector = vector_argument(walker, call);
    const Datum step = number_of_term(walker, walker->game->fixed_step);
    Symbol mode = force_mode(call);
    for (int axis = 0; body && axis < 3; axis++) {
        Datum force = vector_part(walker, vector, axis);
        if (!symbol_among(mode, "VelocityChange Acceleration"))
            force = operate(walker, OP_DIVIDE, force, mass_of(walker, body));
        if (!symbol_among(mode, "Impulse VelocityChange"))
            body_add_force(walker, body, axis, force);
        else if (is_3d(walker, body))
            body_add_force(walker, body, axis, operate(walker, OP_DIVIDE, force, step));
        else
            body_add_speed(walker, body, axis, force);
    }
    return datum_nil();
}

static Datum part_of_move(Walker *walker, const Call *call, int axis) {
    const Datum part = vector_part(walker, vector_argument(walker, call), axis);
    if (!symbol_is(call->name, "moveposition"))
        return part;
    const Datum from = field_read(walker, call->receiver, symbol_from("position"));
    return operate(walker, OP_SUBTRACT, part, vector_part(walker, from, axis));
}

Datum unity_controller_velocity(Walker *walker, int controller) {
    const Datum zero = number_constant(walker, 0);
    const Datum rise = slot_at(&walker->heap, walker->game->motion.speed)->value;
    const Datum move = state_get(walker, controller, STATE_LAST_MOVE);
    Datum velocity[3] = {zero, rise.kind == DATUM_NUMBER ? rise : zero, zero};
    for (int axis = 0; axis <= 2 && move.kind != DATUM_ABSENT; axis += 2)
        velocity[axis] = operate(walker, OP_DIVIDE, vector_part(walker, move, axis),
                                 number_of_term(walker, walker->game->delta));
    return vector_make(walker, velocity[0], velocity[1], velocity[2]);
}

Datum unity_follow_move(Walker *walker, const Call *call) {
    Motion *motion = &walker->game->motion;
    const Datum distance = part_of_move(walker, call, 1);
    if (walker->game->scenario.run && datum_fields(call->receiver))
        state_set(walker, call->receiver.id, STATE_LAST_MOVE, vector_argument(walker, call));
    for (int axis = 0; axis <= 2 && walker->game->scenario.run; axis += 2)
        motion_move_across(walker, axis, part_of_move(walker, call, axis));
    if (!number_is_from_launch(walker, distance)) {
        const bool is_level = distance.kind == DATUM_NUMBER && distance.number == 0;
        if (is_level || (motion->launch && symbol_is(call->name, "moveposition")))
            return opaque_new(walker, NULL);
    }
    motion->engine = "unity3d";
    motion->is_moved_by_engine = true;
    motion_move(walker, distance);
    return opaque_new(walker, NULL);
}

// Gravity plus the acceleration from the ConstantForce components on the body's game object.
static Datum with_constant_forces(Walker *walker, int body, Datum gravity) {
    static const char *const FORCES[] = {"force", "relativeForce"};
    const Heap *heap = &walker->heap;
    for (int i = 0, component; (component = unity_component_at(walker, i)); i++) {
        if (!symbol_among(object_at(heap, component)->type, "ConstantForce ConstantForce2D") ||
            state_get(walker, component, STATE_GAME_OBJECT).text !=
                state_get(walker, body, STATE_GAME_OBJECT).text ||
            body_field(walker, component, "enabled", 1).number == 0)
            continue;
        for (int kind = 0; kind < COUNT_OF(FORCES); kind++) {
            Datum force = vector_part(walker, heap_get(heap, component, FORCES[kind]), 1);
            if (force.kind == DATUM_NUMBER && force.number != 0)
                gravity =
                    operate(walker, OP_ADD, gravity,
                            operate(walker, OP_DIVIDE, force, body_field(walker, body, "mass", 1)));
        }
    }
    return gravity;
}

BodyPhysics unity_physics_of(Walker *walker, int body) {
    if (!symbol_among(object_at(&walker->heap, body)->type, "Rigidbody Rigidbody2D"))
        return (BodyPhysics){.engine = NULL};
    bool is_3d_body = is_3d(walker, body);
    Datum gravity = vector_part(
        walker,
        field_named(walker, unity_shared_object(walker, is_3d_body ? "Physics" : "Physics2D"),
                    "gravity"),
        1);
    bool is_kinematic = heap_get(&walker->heap, body, "isKinematic").number != 0;
    Datum scale = body_field(walker, body, "gravityScale", 1);
    // A script may turn gravity off at the start, as during a spawn animation. Assume that the
    // scene's value is back by the first jump.
    if (scale.number == 0 && walker->game->scenario.is_forced && !walker->game->route->gravity) {
        const Datum saved = state_get(walker, body, STATE_SAVED_GRAVITY_SCALE);
        if (saved.kind == DATUM_NUMBER)
            scale = saved;
    }
    if (is_kinematic || (is_3d_body && body_field(walker, body, "useGravity", 1).number == 0))
        scale = number_constant(walker, 0);
    if (heap_get(&walker->heap, body, "gravityScale").kind == DATUM_UNKNOWN)
        scale = heap_get(&walker->heap, body, "gravityScale");
    return (BodyPhysics){
        .engine = is_3d_body ? "unity3d" : "unity2d",
        .gravity = with_constant_forces(walker, body, operate(walker, OP_MULTIPLY, gravity, scale)),
        .drag = is_kinematic ? number_constant(walker, 0) : body_field(walker, body, "drag", 0)};
}
