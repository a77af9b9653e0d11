// The bodies of Phaser, Matter, LOVE and pymunk, and the libraries that move a box by a distance.
#include "game/engines/world.h"

#include "game/engines/state.h"

#include <math.h>

// The libraries' own defaults.
#define MATTER_DENSITY 0.001
#define MATTER_FRICTION_AIR 0.01
enum { MATTER_MIN_CIRCLE_SIDES = 10, MATTER_MAX_CIRCLE_SIDES = 25 };
enum { LOVE_PIXELS_PER_METRE = 30, WINDFIELD_PIXELS_PER_METRE = 32 };

static Datum times(Walker *walker, Datum a, Datum b) {
    return operate(walker, OP_MULTIPLY, a, b);
}

// Matter's Body.setVelocity(body, v), also where the game calls the module `body`.
static bool takes_body_first(Walker *walker, const Call *call) {
    if (symbol_is(call->receiver_name, "Body"))
        return true;
    if (!symbol_is(call->receiver_name, "body") || call->count < 2)
        return false;
    const Datum first = call->argument[0];
    return datum_fields(first) && !is_vector(walker, first) &&
           call->argument[1].kind == DATUM_OBJECT;
}

// The body that a call acts on. Matter's functions take it first, and Phaser's are methods of a
// sprite or of its body. `next` is set to the index of the first other argument.
static int body_of(Walker *walker, const Call *call, int *next) {
    *next = takes_body_first(walker, call) ? 1 : 0;
    if (*next)
        return datum_fields(call_argument(call, 0));
    bool is_sprite =
        walker_has_syntax(walker, SYNTAX_JAVASCRIPT) &&
        !symbol_is(object_at(&walker->heap, datum_fields(call->receiver))->name, "body");
    return datum_fields(is_sprite ? field_read(walker, call->receiver, symbol_from("body"))
                                  : call->receiver);
}

// One axis from (x, y), from a vector, or from the one number of a call such as setVelocityY.
static Datum axis_argument(Walker *walker, const Call *call, int next, int axis) {
    const Datum first = call_argument(call, next);
    if (first.kind == DATUM_OBJECT)
        return vector_part(walker, first, axis);
    return call->count > next + 1 ? call->argument[next + axis] : first;
}

static Datum follow_set_velocity(Walker *walker, const Call *call) {
    int next, body = body_of(walker, call, &next);
    bool is_x = symbol_is(call->name, "setvelocityx");
    if (body && !symbol_is(call->name, "setvelocityy"))
        field_write(walker, body_velocity(walker, body), vector_axis_name(0),
                    vector_part(walker, call_argument(call, next), 0));
    if (body && !is_x)
        body_set_speed(walker, body, axis_argument(walker, call, next, 1));
    return call->receiver;
}

static Datum pair_of(Walker *walker, Datum first, Datum second) {
    int pair = heap_new(&walker->heap, OBJECT_LIST, 0);
    list_append(&walker->heap, pair, first, 1);
    list_append(&walker->heap, pair, second, 1);
    return datum_object(pair);
}

static Datum follow_get_velocity(Walker *walker, const Call *call) {
    int next, body = body_of(walker, call, &next);
    Datum velocity = body ? datum_object(body_velocity(walker, body)) : datum_absent();
    if (!body || !walker_has_syntax(walker, SYNTAX_LUA))
        return velocity;
    return pair_of(walker, vector_part(walker, velocity, 0), vector_part(walker, velocity, 1));
}

// Phaser's setGravity(x, y), setGravityX(x) and their like, which store a vector in the body.
static Datum follow_set_vector(Walker *walker, const Call *call) {
    static const char *const FIELDS[] = {"gravity", "drag", "acceleration", "maxVelocity"};
    int next, body = body_of(walker, call, &next);
    for (int i = 0; i < COUNT_OF(FIELDS) && body; i++) {
        Symbol field = symbol_folded(symbol_from(FIELDS[i]));
        const char *rest = strstr(call->name, field);
        if (!rest)
            continue;
        rest += strlen(field);
        const int vector = datum_fields(field_named(walker, body, FIELDS[i]));
        for (int axis = 0; axis < 2; axis++)
            if (*rest == '\0' || *rest == *vector_axis_name(axis))
                field_write(walker, vector, vector_axis_name(axis),
                            axis_argument(walker, call, next, axis));
    }
    return call->receiver;
}

static Datum follow_set_property(Walker *walker, const Call *call) {
    static const char *const FIELDS[][2] = {
        {"setallowgravity", "allowGravity"}, {"setdamping", "useDamping"},
        {"setgravityscale", "gravityScale"}, {"setlineardamping", "damping"},
        {"setfrictionair", "frictionAir"},   {"setmass", "mass"}};
    int next, body = body_of(walker, call, &next);
    for (int i = 0; i < COUNT_OF(FIELDS); i++)
        if (symbol_is(call->name, FIELDS[i][0]))
            field_write(walker, body, symbol_from(FIELDS[i][1]), call_argument(call, next));
    return call->receiver;
}

Datum love_pixels_per_metre(Walker *walker) {
    const Datum given = state_get(walker, walker->registry, STATE_PIXELS_PER_METRE);
    if (given.kind == DATUM_NUMBER)
        return given;
    return number_default(walker, "30 pixels in a metre", LOVE_PIXELS_PER_METRE);
}

static Datum follow_push(Walker *walker, const Call *call) {
    int next, body = body_of(walker, call, &next);
    if (!body)
        return datum_absent();
    Datum mass = heap_get(&walker->heap, body, "mass");
    if (mass.kind != DATUM_NUMBER)
        mass = walker->game->guesser->assumed_number(walker, symbol_from("mass"));
    for (int axis = 0; axis < 2; axis++) {
        // Matter's force comes after the point that it acts on.
        const Datum push =
            operate(walker, OP_DIVIDE, axis_argument(walker, call, next * 2, axis), mass);
        if (strstr(call->name, "impulse"))
            body_add_speed(walker, body, axis, push);
        else
            body_add_force(walker, body, axis, push);
    }
    return call->receiver;
}

static Datum with_field(Walker *walker, const char *name, Datum value) {
    Datum object = opaque_new(walker, symbol_from("body"));
    heap_set(&walker->heap, object.id, name, value);
    return object;
}

// Matter's circle is a polygon with an even number of sides; LOVE's is a true circle.
static Datum circle_area(Walker *walker, Datum radius) {
    double sides =
        ceil(fmax(MATTER_MIN_CIRCLE_SIDES, fmin(MATTER_MAX_CIRCLE_SIDES, radius.number)) / 2) * 2;
    double factor =
        walker_has_syntax(walker, SYNTAX_LUA) ? acos(-1) : sides / 2 * sin(2 * acos(-1) / sides);
    return times(walker, times(walker, radius, radius), number_constant(walker, factor));
}

static Datum follow_matter_body(Walker *walker, const Call *call) {
    if (!symbol_is(call->receiver_name, "Bodies") && !symbol_is(call->receiver_name, "bodies"))
        return datum_absent();
    int options = datum_fields(call_argument(call, call->count - 1));
    Datum area = *call->name == 'c' ? circle_area(walker, call_argument(call, 2))
                                    : times(walker, call_argument(call, 2), call_argument(call, 3));
    Datum mass = heap_get(&walker->heap, options, "mass");
    Datum body = with_field(
        walker, "mass",
        mass.kind == DATUM_NUMBER
            ? mass
            : times(walker, area, body_field(walker, options, "density", MATTER_DENSITY)));
    heap_set(&walker->heap, body.id, "frictionAir",
             body_field(walker, options, "frictionAir", MATTER_FRICTION_AIR));
    body_velocity(walker, body.id);
    return body;
}

// Matter's Body.create(options), which joins parts, and Engine.create(options).
static Datum follow_matter_compound(Walker *walker, const Call *call) {
    int options = datum_fields(call_argument(call, 0));
    if (symbol_is(call->receiver_name, "Engine"))
        world_configure(walker, heap_get(&walker->heap, options, "gravity"));
    if (!symbol_is(call->receiver_name, "Body") || !walker_has_syntax(walker, SYNTAX_JAVASCRIPT))
        return datum_absent();
    return with_field(walker, "frictionAir",
                      body_field(walker, options, "frictionAir", MATTER_FRICTION_AIR));
}

static Datum follow_set_body(Walker *walker, const Call *call) {
    if (datum_fields(call->receiver) && datum_fields(call_argument(call, 0)))
        field_write(walker, call->receiver.id, symbol_from("body"), call->argument[0]);
    return call->receiver;
}

// In square metres, from the last arguments of LOVE's shapes and of windfield's colliders.
static Datum love_area(Walker *walker, const Call *call) {
    bool has_position = strstr(call->name, "collider") || call->count > 2;
    const int size_index = has_position ? 2 : 0;
    Datum first = call_argument(call, size_index);
    Datum second = call_argument(call, size_index + 1);
    Datum area =
        strstr(call->name, "circle") ? circle_area(walker, first) : times(walker, first, second);
    if (strstr(call->name, "bsg"))
        area = operate(walker, OP_SUBTRACT, area,
                       times(walker, number_constant(walker, 2),
                             times(walker, call_argument(call, 4), call_argument(call, 4))));
    return operate(walker, OP_DIVIDE, area,
                   times(walker, love_pixels_per_metre(walker), love_pixels_per_metre(walker)));
}

static Datum follow_shape(Walker *walker, const Call *call) {
    // A windfield collider has two fixtures of its shape, one solid and one sensor, so twice the
    // mass.
    if (strstr(call->name, "collider"))
        return with_field(walker, "mass",
                          times(walker, love_area(walker, call), number_constant(walker, 2)));
    return with_field(walker, "area", love_area(walker, call));
}

static Datum follow_fixture(Walker *walker, const Call *call) {
    int body = datum_fields(call_argument(call, 0));
    Datum mass = heap_get(&walker->heap, datum_fields(call_argument(call, 1)), "area");
    mass = call->count > 2 ? times(walker, mass, call->argument[2]) : mass;
    Datum before = heap_get(&walker->heap, body, "mass");
    heap_set(&walker->heap, body, "mass",
             before.kind == DATUM_NUMBER ? operate(walker, OP_ADD, before, mass) : mass);
    return opaque_new(walker, NULL);
}

static Datum follow_get_mass(Walker *walker, const Call *call) {
    return heap_get(&walker->heap, datum_fields(call->receiver), "mass");
}

static Datum follow_set_metre(Walker *walker, const Call *call) {
    state_set(walker, walker->registry, STATE_PIXELS_PER_METRE, call_argument(call, 0));
    return datum_nil();
}

// windfield's newWorld also sets the pixels in a metre. bump's takes only a cell size.
static Datum follow_world(Walker *walker, const Call *call) {
    Datum world = opaque_new(walker, symbol_from("world"));
    if (call->count < 2 && walker_has_syntax(walker, SYNTAX_LUA))
        return world;
    if (walker_has_syntax(walker, SYNTAX_LUA) && !symbol_is(call->receiver_name, "physics") &&
        !symbol_is(object_at(&walker->heap, datum_fields(call->receiver))->name, "physics"))
        state_set(walker, walker->registry, STATE_PIXELS_PER_METRE,
                  number_constant(walker, WINDFIELD_PIXELS_PER_METRE));
    object_at(&walker->heap, world.id)->type = symbol_from("physics world");
    slot_write(walker, heap_slot(&walker->heap, world.id, symbol_from("gravity")),
               vector_make(walker, number_constant(walker, 0),
                           call->count > 1 ? call->argument[1] : number_constant(walker, 0),
                           datum_absent()));
    state_set(walker, walker->registry, STATE_WORLD, world);
    return world;
}

static Datum follow_world_step(Walker *walker, const Call *call) {
    if (!symbol_is(object_at(&walker->heap, datum_fields(call->receiver))->type, "physics world"))
        return datum_absent();
    world_step_bodies(walker);
    return datum_nil();
}

// bump's world:move(item, x, y), which here returns x, y and no collisions.
static Datum follow_box_move(Walker *walker, const Call *call) {
    if (!walker_has_syntax(walker, SYNTAX_LUA) || call->count < 3 ||
        call->argument[0].kind != DATUM_OBJECT)
        return datum_absent();
    Datum result = pair_of(walker, call->argument[1], call->argument[2]);
    list_append(&walker->heap, result.id, datum_object(heap_new(&walker->heap, OBJECT_LIST, 0)), 1);
    list_append(&walker->heap, result.id, number_constant(walker, 0), 1);
    return result;
}

// SFML's sprite.move(x, y).
static Datum follow_move(Walker *walker, const Call *call) {
    if (!walker_has_syntax(walker, SYNTAX_LIKE_C) || call->receiver.kind != DATUM_UNKNOWN ||
        !call->node || !(call->node->marks & MARK_TO_MOTION))
        return follow_box_move(walker, call);
    const Datum x = axis_argument(walker, call, 0, 0), y = axis_argument(walker, call, 0, 1);
    motion_move_by_engine(walker, vector_make(walker, x, y, datum_absent()), 0);
    return datum_nil();
}

// pymunk's Body(mass, moment).
static Datum follow_pymunk_body(Walker *walker, const Call *call) {
    if (!symbol_is(call->receiver_name, "pymunk"))
        return datum_absent();
    Datum body = with_field(walker, "mass", call_argument(call, 0));
    body_velocity(walker, body.id);
    return body;
}

const Idiom BODY_IDIOMS[] = {
    {"setvelocity setvelocityx setvelocityy setlinearvelocity", follow_set_velocity},
    {"getvelocity getlinearvelocity", follow_get_velocity},
    {"setgravity setgravityx setgravityy setdrag setdragx setdragy setacceleration "
     "setaccelerationx setaccelerationy setmaxvelocity setmaxvelocityx setmaxvelocityy",
     follow_set_vector},
    {"setallowgravity setdamping setgravityscale setlineardamping setfrictionair setmass",
     follow_set_property},
    {"applyforce applylinearimpulse applyimpulseatlocalpoint applyimpulseatworldpoint",
     follow_push},
    {"rectangle circle", follow_matter_body},
    {"newrectangleshape newcircleshape newrectanglecollider newbsgrectanglecollider "
     "newcirclecollider",
     follow_shape},
    {"create", follow_matter_compound},
    {"setexistingbody", follow_set_body},
    {"newfixture", follow_fixture},
    {"getmass", follow_get_mass},
    {"setmeter", follow_set_metre},
    {"newworld space", follow_world},
    {"update step", follow_world_step},
    {"move check", follow_move},
    {"body", follow_pymunk_body},
    {NULL, NULL},
};
