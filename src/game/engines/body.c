// The physics step: applies forces, gravity and drag to bodies, and moves them.
#include "game/engines/platform.h"

#include "base/names.h"
#include "game/engines/state.h"
#include "physics/engine.h"

#include <math.h>

Datum body_field(Walker *walker, int body, const char *name, double otherwise) {
    Datum value = heap_get(&walker->heap, body, name);
    return datum_is_numeric(value)
               ? value
               : number_default(walker, phrase("%s %g", name, otherwise).text, otherwise);
}

int body_velocity(Walker *walker, int body) {
    Heap *heap = &walker->heap;
    int slot = heap_slot(heap, body, symbol_from("velocity"));
    if (!is_vector(walker, slot_at(heap, slot)->value)) {
        int vector = heap_child(heap, slot, OBJECT_VECTOR);
        slot_at(heap, slot)->value = datum_object(vector);
        heap_set(heap, vector, "x", number_of_term(walker, 0));
        heap_set(heap, vector, "y", number_of_term(walker, 0));
    }
    if (!state_is_set(walker, body, STATE_IS_BODY)) {
        state_set(walker, body, STATE_IS_BODY, datum_nil());
        list_append(heap, walker_list(walker, "bodies"), datum_object(body), 0);
    }
    return slot_at(heap, slot)->value.id;
}

// The forces on a body along each axis, until the next step.
static const char *const PUSHED[] = {"pushed x", "pushed y", "pushed z"};

static Datum speed_of(Walker *walker, int body, int axis) {
    const Datum speed =
        heap_get(&walker->heap, body_velocity(walker, body), vector_axis_name(axis));
    return speed.kind == DATUM_ABSENT ? number_of_term(walker, 0) : speed;
}

static bool is_zero(Datum datum) {
    return datum.kind == DATUM_NUMBER && datum.number == 0;
}

void body_set_speed(Walker *walker, int body, Datum speed) {
    field_write(walker, body_velocity(walker, body), vector_axis_name(1), speed);
}

void body_add_speed(Walker *walker, int body, int axis, Datum change) {
    if (axis == 1 || !is_zero(change))
        field_write(walker, body_velocity(walker, body), vector_axis_name(axis),
                    operate(walker, OP_ADD, speed_of(walker, body, axis), change));
}

void body_add_force(Walker *walker, int body, int axis, Datum acceleration) {
    const Datum before = heap_get(&walker->heap, body, PUSHED[axis]);
    body_velocity(walker, body);
    if (is_zero(acceleration))
        return;
    if (before.kind == DATUM_NUMBER)
        acceleration = operate(walker, OP_ADD, before, acceleration);
    heap_set(&walker->heap, body, PUSHED[axis], acceleration);
    if (axis == 1)
        walker->game->motion.push = walker->statement;
}

void body_scale_forces(Walker *walker, int body, double factor) {
    for (int axis = 0; axis < COUNT_OF(PUSHED); axis++) {
        const Datum force = heap_get(&walker->heap, body, PUSHED[axis]);
        if (force.kind == DATUM_NUMBER)
            heap_set(&walker->heap, body, PUSHED[axis],
                     operate(walker, OP_MULTIPLY, force, number_constant(walker, factor)));
    }
}

static Datum with_drag(Walker *walker, Datum speed, const BodyPhysics *physics, DragLaw kind) {
    Datum one = number_constant(walker, 1);
    Datum loss = kind == DRAG_PER_60TH ? physics->drag
                                       : operate(walker, OP_MULTIPLY, physics->drag,
                                                 number_of_term(walker, walker->game->fixed_step));
    if (physics->drag.kind != DATUM_NUMBER || physics->drag.number == 0 || kind == DRAG_KEPT)
        return speed;
    if (physics->is_damping)
        return operate(walker, OP_MULTIPLY, speed,
                       operate(walker, OP_POWER, physics->drag,
                               number_of_term(walker, walker->game->fixed_step)));
    if (kind == DRAG_SUBTRACTED)
        return number_moved_toward(walker, speed, number_constant(walker, 0), loss);
    if (kind == DRAG_DIVIDING)
        return operate(walker, OP_DIVIDE, speed, operate(walker, OP_ADD, one, loss));
    return operate(walker, OP_MULTIPLY, speed,
                   loss.number < 1 ? operate(walker, OP_SUBTRACT, one, loss)
                                   : number_constant(walker, 0));
}

// Speeds may be per 1/60 s, as Matter's are. Accelerations are always per second squared.
static Datum change_in_step(Walker *walker, Datum acceleration, const BodyPhysics *physics) {
    int step = term_scaled(&walker->terms, walker->game->fixed_step,
                           physics->speed_time_unit > 0 ? physics->speed_time_unit : 1);
    return operate(walker, OP_MULTIPLY, acceleration, number_of_term(walker, step));
}

static Datum move_in_step(Walker *walker, Datum speed, const BodyPhysics *physics) {
    const double factor = physics->speed_time_unit > 0 ? 1 / physics->speed_time_unit : 1;
    const int step = term_scaled(&walker->terms, walker->game->fixed_step, factor);
    return operate(walker, OP_MULTIPLY, speed, number_of_term(walker, step));
}

static void integrate(Walker *walker, int body, const BodyPhysics *physics, Datum before_force) {
    const Engine *engine = engine_at(names_find(engine_name_at, physics->engine));
    Datum start = speed_of(walker, body, 1), speed = start;
    // A force acts with gravity, so drag that comes before gravity does not touch it.
    if (engine->drag_time == DRAG_BEFORE_GRAVITY)
        speed = operate(walker, OP_ADD, with_drag(walker, before_force, physics, engine->drag_law),
                        operate(walker, OP_SUBTRACT, start, before_force));
    speed = operate(walker, OP_ADD, speed, change_in_step(walker, physics->gravity, physics));
    if (engine->drag_time != DRAG_BEFORE_GRAVITY)
        speed = with_drag(walker, speed, physics, engine->drag_law);
    if (physics->speed_limit.kind == DATUM_NUMBER)
        speed = number_clamped(walker, speed, negate(walker, physics->speed_limit),
                               physics->speed_limit);
    if (speed.kind != DATUM_NUMBER) {
        request_lookup(walker, speed.text);
        speed = start;
    }
    heap_set(&walker->heap, body_velocity(walker, body), "y", speed);
    walker->game->motion.engine = physics->engine;
    const bool has_usual_drag = physics->drag.kind == DATUM_NUMBER && !physics->is_damping;
    walker->game->motion.drag = has_usual_drag ? physics->drag.id : 0;
    walker->game->motion.is_moved_by_engine = true;
    motion_move(walker,
                move_in_step(walker, engine->order == ORDER_MOVE_FIRST ? start : speed, physics));
}

static void apply_force(Walker *walker, int body, int axis, const BodyPhysics *physics) {
    const Datum force = heap_get(&walker->heap, body, PUSHED[axis]);
    if (force.kind != DATUM_NUMBER && force.kind != DATUM_UNKNOWN)
        return;
    heap_set(&walker->heap, body, PUSHED[axis], datum_nil());
    body_add_speed(walker, body, axis, change_in_step(walker, force, physics));
}

// Phaser's drag along x acts only while there is no acceleration.
static Datum phaser_speed_across(Walker *walker, Datum speed, BodyPhysics physics) {
    physics.drag = physics.across_drag;
    if (is_zero(physics.across_acceleration))
        speed = with_drag(walker, speed, &physics, DRAG_SUBTRACTED);
    speed = operate(walker, OP_ADD, speed,
                    change_in_step(walker, physics.across_acceleration, &physics));
    if (physics.across_limit.kind != DATUM_NUMBER)
        return speed;
    return number_clamped(walker, speed, negate(walker, physics.across_limit),
                          physics.across_limit);
}

// Friction with the ground is left out.
static void integrate_across(Walker *walker, int body, int axis, const BodyPhysics *physics) {
    const Engine *engine = engine_at(names_find(engine_name_at, physics->engine));
    apply_force(walker, body, axis, physics);
    Datum speed = speed_of(walker, body, axis);
    if (axis == 2 && is_zero(speed))
        return;
    if (physics->across_acceleration.kind != DATUM_ABSENT)
        speed = phaser_speed_across(walker, speed, *physics);
    else
        speed = with_drag(walker, speed, physics, engine->drag_law);
    heap_set(&walker->heap, body_velocity(walker, body), vector_axis_name(axis), speed);
    motion_move_across(walker, axis, move_in_step(walker, speed, physics));
}

// Only the body that the launch set in motion is integrated. The others stay on the ground.
void bodies_step(Walker *walker, BodyPhysics (*physics_of)(Walker *walker, int body)) {
    Motion *motion = &walker->game->motion;
    const int bodies = walker_list(walker, "bodies");
    for (int i = 0; i < list_length(&walker->heap, bodies); i++) {
        const int body = list_item(&walker->heap, bodies, i).id;
        const BodyPhysics physics = physics_of(walker, body);
        const Datum before_force = speed_of(walker, body, 1);
        if (!physics.engine)
            continue;
        walker->statement = motion->push ? motion->push : walker->game->route->launch;
        apply_force(walker, body, 1, &physics);
        if (!motion->body && number_is_from_launch(walker, speed_of(walker, body, 1)))
            motion->body = body;
        if (body == motion->body)
            integrate(walker, body, &physics, before_force);
        if (body != motion->body || is_on_ground(walker))
            heap_set(&walker->heap, body_velocity(walker, body), "y", number_of_term(walker, 0));
        for (int axis = 0; axis <= 2 && body == motion->running_body; axis += 2)
            integrate_across(walker, body, axis, &physics);
    }
}
