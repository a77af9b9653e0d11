// The physics step: applies forces, gravity and drag to bodies, and moves them.
#include "game/platforms/platform.h"

#include "base/names.h"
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
    if (heap_get(heap, body, "is a body").kind == DATUM_ABSENT) {
        heap_set(heap, body, "is a body", datum_nil());
        list_append(heap, walker_list(walker, "bodies"), datum_object(body), 0);
    }
    return slot_at(heap, slot)->value.id;
}

static Datum speed_of(Walker *walker, int body) {
    return heap_get(&walker->heap, body_velocity(walker, body), "y");
}

void body_set_speed(Walker *walker, int body, Datum speed) {
    field_write(walker, body_velocity(walker, body), vector_axis_name(1), speed);
}

void body_add_speed(Walker *walker, int body, Datum change) {
    body_set_speed(walker, body, operate(walker, OP_ADD, speed_of(walker, body), change));
}

void body_add_force(Walker *walker, int body, Datum acceleration) {
    Datum before = heap_get(&walker->heap, body, "pushed");
    body_velocity(walker, body);
    if (acceleration.kind == DATUM_NUMBER && acceleration.number == 0)
        return;
    heap_set(&walker->heap, body, "pushed",
             before.kind == DATUM_NUMBER ? operate(walker, OP_ADD, before, acceleration)
                                         : acceleration);
    walker->motion.push = walker->statement;
}

static Datum with_drag(Walker *walker, Datum speed, const BodyPhysics *physics, DragLaw kind) {
    Datum one = number_constant(walker, 1);
    Datum loss = kind == DRAG_PER_60TH ? physics->drag
                                       : operate(walker, OP_MULTIPLY, physics->drag,
                                                 number_of_term(walker, walker->fixed_step));
    if (physics->drag.kind != DATUM_NUMBER || physics->drag.number == 0 || kind == DRAG_KEPT)
        return speed;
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
    int step = term_scaled(&walker->terms, walker->fixed_step,
                           physics->speed_time_unit > 0 ? physics->speed_time_unit : 1);
    return operate(walker, OP_MULTIPLY, acceleration, number_of_term(walker, step));
}

static void integrate(Walker *walker, int body, const BodyPhysics *physics, Datum before_force) {
    const Engine *engine = engine_at(names_find(engine_name_at, physics->engine));
    Datum start = speed_of(walker, body), speed = start;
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
    walker->motion.engine = physics->engine;
    walker->motion.drag = physics->drag.kind == DATUM_NUMBER ? physics->drag.id : 0;
    walker->motion.is_moved_by_engine = true;
    int step = term_scaled(&walker->terms, walker->fixed_step,
                           physics->speed_time_unit > 0 ? 1 / physics->speed_time_unit : 1);
    motion_move(walker,
                operate(walker, OP_MULTIPLY, engine->order == ORDER_MOVE_FIRST ? start : speed,
                        number_of_term(walker, step)));
}

// Only the body that the launch set in motion is integrated. The others stay on the ground.
void bodies_step(Walker *walker, BodyPhysics (*physics_of)(Walker *walker, int body)) {
    int bodies = walker_list(walker, "bodies");
    for (int i = 0; i < list_length(&walker->heap, bodies); i++) {
        int body = heap_get(&walker->heap, bodies, list_key(i)).id;
        BodyPhysics physics = physics_of(walker, body);
        Datum force = heap_get(&walker->heap, body, "pushed"),
              before_force = speed_of(walker, body);
        if (!physics.engine)
            continue;
        walker->statement = walker->motion.push ? walker->motion.push : walker->route->launch;
        heap_set(&walker->heap, body, "pushed", datum_nil());
        if (force.kind == DATUM_NUMBER || force.kind == DATUM_UNKNOWN)
            body_add_speed(walker, body, change_in_step(walker, force, &physics));
        if (!walker->motion.body && number_is_from_launch(walker, speed_of(walker, body)))
            walker->motion.body = body;
        if (body == walker->motion.body)
            integrate(walker, body, &physics, before_force);
        if (body != walker->motion.body || is_on_ground(walker))
            heap_set(&walker->heap, body_velocity(walker, body), "y", number_of_term(walker, 0));
    }
}
