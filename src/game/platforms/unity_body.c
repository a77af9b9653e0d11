// Unity's rigid bodies and CharacterController: forces, moves and gravity.
#include "game/platforms/unity.h"

static bool is_3d(const Walker *walker, int body) {
    return !symbol_is(object_at(&walker->heap, body)->type, "Rigidbody2D");
}

// With no ForceMode, a force acts for one step. On a 3D body an impulse also waits for the next
// step.
Datum unity_follow_add_force(Walker *walker, const Call *call) {
    int body = datum_fields(call->receiver);
    Symbol mode = call->count > 1 ? call_argument_name(call, call->count - 1) : NULL;
    Datum force = call->count > 2 && datum_is_numeric(call->argument[0])
                      ? call->argument[1]
                      : vector_part(walker, call_argument(call, 0), 1);
    if (!body || symbol_is(call->name, "addforcex"))
        return datum_nil();
    mode = call->count > 1 && call->argument[call->count - 1].text
               ? call->argument[call->count - 1].text
               : mode;
    if (!symbol_among(mode, "VelocityChange Acceleration"))
        force = operate(walker, OP_DIVIDE, force, body_field(walker, body, "mass", 1));
    if (!symbol_among(mode, "Impulse VelocityChange"))
        body_add_force(walker, body, force);
    else if (is_3d(walker, body))
        body_add_force(
            walker, body,
            operate(walker, OP_DIVIDE, force, number_of_term(walker, walker->fixed_step)));
    else
        body_add_speed(walker, body, force);
    return datum_nil();
}

Datum unity_follow_move(Walker *walker, const Call *call) {
    Datum distance = call->count > 1 && datum_is_numeric(call->argument[0])
                         ? call->argument[1]
                         : vector_part(walker, call_argument(call, 0), 1);
    if (symbol_is(call->name, "moveposition")) {
        Datum from =
            vector_part(walker, field_read(walker, call->receiver, symbol_from("position")), 1);
        distance = operate(walker, OP_SUBTRACT, distance, from);
        if (!number_is_from_launch(walker, distance) && walker->motion.launch)
            return datum_nil();
    }
    if (distance.kind == DATUM_NUMBER && distance.number == 0 &&
        !number_is_from_launch(walker, distance))
        return opaque_new(walker, NULL);
    walker->motion.engine = "unity3d";
    walker->motion.is_moved_by_engine = true;
    motion_move(walker, distance);
    return opaque_new(walker, NULL);
}

// Gravity plus the acceleration from the ConstantForce components on the body's game object.
static Datum with_constant_forces(Walker *walker, int body, Datum gravity) {
    const Heap *heap = &walker->heap;
    for (int i = 0, component; (component = unity_component_at(walker, i)); i++) {
        if (!symbol_among(object_at(heap, component)->type, "ConstantForce ConstantForce2D") ||
            heap_get(heap, component, "game object").text !=
                heap_get(heap, body, "game object").text ||
            body_field(walker, component, "enabled", 1).number == 0)
            continue;
        for (const char *name = "force\0relativeForce\0"; *name; name += strlen(name) + 1) {
            Datum force = vector_part(walker, heap_get(heap, component, name), 1);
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
    if (scale.number == 0 && walker->scenario.is_forced && !walker->route->gravity)
        scale = body_field(walker, body, "gravityScale in the scene", 0);
    if (is_kinematic || (is_3d_body && body_field(walker, body, "useGravity", 1).number == 0))
        scale = number_constant(walker, 0);
    if (heap_get(&walker->heap, body, "gravityScale").kind == DATUM_UNKNOWN)
        scale = heap_get(&walker->heap, body, "gravityScale");
    return (BodyPhysics){
        .engine = is_3d_body ? "unity3d" : "unity2d",
        .gravity = with_constant_forces(walker, body, operate(walker, OP_MULTIPLY, gravity, scale)),
        .drag = is_kinematic ? number_constant(walker, 0) : body_field(walker, body, "drag", 0)};
}
