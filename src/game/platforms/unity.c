// Unity: the project's settings, the callbacks, rigid bodies and the CharacterController.
#include "game/platforms/unity_scene.h"

#include <stdlib.h>

static Excerpt settings_file(Walker *walker, const char *name) {
    return excerpt_of_file(walker, codebase_find_file(walker->codebase,
                                                      phrase("ProjectSettings/%s.asset", name).text,
                                                      walker->route->launch->file));
}

// Returns `value` if it was read, or else the engine's default. The default is marked as a guess,
// unless the project has Physics2DSettings.asset and lacks only this setting's file.
static Datum setting_or_default(Walker *walker, Datum value, const char *name, double otherwise,
                                Excerpt file) {
    if (value.kind == DATUM_NUMBER)
        return value;
    value = number_default(walker, name, otherwise);
    if (file.file != NO_FILE ||
        codebase_find_file(walker->codebase, "ProjectSettings/Physics2DSettings.asset", NO_FILE) ==
            NO_FILE) {
        value = number_guessed(
            walker, value, walker->route->launch,
            "%s could not be read from ProjectSettings; assuming Unity's default", name);
    }
    return value;
}

static int shared_object(Walker *walker, const char *name) {
    return heap_child(&walker->heap, heap_slot(&walker->heap, walker->registry, symbol_from(name)),
                      OBJECT_OPAQUE);
}

static void set_gravity(Walker *walker, const char *system, const char *settings) {
    Excerpt file = settings_file(walker, settings);
    const char *vector = excerpt_value(file, "m_Gravity");
    const char *y = vector ? strstr(vector, "y: ") : NULL;
    Datum gravity =
        excerpt_number(walker, file, y ? y + 3 : NULL, SITE_WORLD, symbol_from("m_Gravity"), false);
    gravity = setting_or_default(walker, gravity, "the world's gravity", -9.81, file);
    field_write(walker, shared_object(walker, system), symbol_from("gravity"),
                vector_make(walker, number_constant(walker, 0), gravity, idiom_no_match()));
}

// Unity 6 writes the step as a count of ticks, and how many of those make a second.
static int read_fixed_rate(Walker *walker) {
    // In seconds. A step outside this range is taken to be misread, and Unity's default is used.
    static const double MIN_STEP = 1e-4, MAX_STEP = 1, DEFAULT_STEP = 0.02;
    Excerpt file = settings_file(walker, "TimeManager");
    Symbol name = symbol_from("Fixed Timestep");
    Datum seconds =
        excerpt_number(walker, file, excerpt_value(file, name), SITE_WORLD, name, false);
    Datum count =
        excerpt_number(walker, file, excerpt_value(file, "m_Count"), SITE_WORLD, name, true);
    const char *ticks = excerpt_value(file, "m_Numerator");
    if (seconds.kind != DATUM_NUMBER && count.kind == DATUM_NUMBER && ticks)
        seconds = operate(walker, OP_DIVIDE, count, number_constant(walker, strtod(ticks, NULL)));
    seconds = seconds.kind == DATUM_NUMBER && seconds.number > MIN_STEP && seconds.number < MAX_STEP
                  ? seconds
                  : number_default(walker, name, DEFAULT_STEP);
    return term_make(&walker->terms, TERM_DIVIDE, term_constant(&walker->terms, 1), seconds.id);
}

static int component_at(Walker *walker, int index) {
    return heap_get(&walker->heap, walker_list(walker, "components"), list_key(index)).id;
}

// Where no scene has the player, its body's mass and gravity scale can only be assumed.
static int assume_component(Walker *walker, Symbol type) {
    int object = heap_new(&walker->heap, OBJECT_OPAQUE, 0);
    object_at(&walker->heap, object)->type = type;
    list_append(&walker->heap, walker_list(walker, "components"), datum_object(object), 0);
    Datum one =
        number_of_term(walker, term_make(&walker->terms, TERM_COPY,
                                         number_default(walker, "the body's defaults", 1).id, 0));
    term_at(&walker->terms, one.id)->guess = walker_guess(
        walker, walker->route->launch,
        "no scene or prefab that could be read has the player's %s; assuming Unity's defaults",
        type);
    heap_set(&walker->heap, object, "gravityScale", one);
    return object;
}

static int object_of_type(Walker *walker, Symbol type, int near) {
    Symbol owner =
        heap_get(&walker->heap, object_at(&walker->heap, walker->scope)->self, "game object").text;
    int found = 0;
    for (int i = 0; component_at(walker, i); i++)
        if (object_has_type(walker, component_at(walker, i), type) &&
            (!found ||
             (heap_get(&walker->heap, component_at(walker, i), "game object").text == owner &&
              heap_get(&walker->heap, found, "game object").text != owner)))
            found = component_at(walker, i);
    if (found || symbol_among(type, "Rigidbody Rigidbody2D CharacterController"))
        return found ? found : assume_component(walker, type);
    return instance_of(walker, class_named(walker, type, near));
}

static Datum follow_get_component(Walker *walker, const Call *call) {
    Symbol type = call->node ? call->node->type : NULL;
    const Node *first = call->argument_node[0];
    if (!type && node_is(first, NODE_OPAQUE) && first->first)
        type = slot_at(&walker->heap,
                       heap_find_slot(&walker->heap, object_at(&walker->heap, walker->scope)->self,
                                      node_last_name(first->first)))
                   ->type;
    int object = type ? object_of_type(walker, type, walker->statement->file) : 0;
    Datum component = object ? datum_object(object) : opaque_new(walker, type);
    component.likely_truth = 1;
    if (strncmp(call->name, "try", 3) != 0)
        return component;
    if (node_is(first, NODE_OPAQUE) && first->first)
        assign(walker, first->first, component);
    return datum_bool(true);
}

static Datum follow_get_components(Walker *walker, const Call *call) {
    int list = heap_new(&walker->heap, OBJECT_LIST, 0);
    for (int i = 0; call->node && call->node->type && component_at(walker, i); i++)
        if (object_has_type(walker, component_at(walker, i), call->node->type))
            list_append(&walker->heap, list, datum_object(component_at(walker, i)), 0);
    return datum_object(list);
}

static bool is_3d(const Walker *walker, int body) {
    return !symbol_is(object_at(&walker->heap, body)->type, "Rigidbody2D");
}

// With no ForceMode, a force acts for one step. On a 3D body an impulse also waits for the next
// step.
static Datum follow_add_force(Walker *walker, const Call *call) {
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

static Datum follow_move(Walker *walker, const Call *call) {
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

static Datum follow_coroutine(Walker *walker, const Call *call) {
    if (call_argument(call, 0).kind == DATUM_TEXT)
        call_method(walker, object_at(&walker->heap, walker->scope)->self, call->argument[0].text,
                    0, NULL);
    return opaque_new(walker, NULL);
}

static Datum follow_smooth_damp(Walker *walker, const Call *call) {
    Datum from = call_argument(call, 0), to = call_argument(call, 1);
    if (!is_vector(walker, from))
        return truth_of(walker, compare(walker, OP_EQUAL, from, to)) > 0 ? from : idiom_no_match();
    // The y component is known only if it is already at its target.
    Datum y = vector_part(walker, from, 1);
    bool stays = truth_of(walker, compare(walker, OP_EQUAL, y, vector_part(walker, to, 1))) > 0;
    return vector_make(walker, vector_part(walker, to, 0), stays ? y : datum_unknown(call->name),
                       vector_part(walker, to, 2));
}

static Datum follow_add_listener(Walker *walker, const Call *call) {
    if (call->receiver.kind == DATUM_UNKNOWN && call->receiver.id && call->node)
        assign(walker, call->node->first->first,
               operate(walker, OP_ADD, call->receiver, call_argument(call, 0)));
    return datum_nil();
}

// Gravity plus the acceleration from the ConstantForce components on the body's game object.
static Datum with_constant_forces(Walker *walker, int body, Datum gravity) {
    const Heap *heap = &walker->heap;
    for (int i = 0, component; (component = component_at(walker, i)); i++) {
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

static BodyPhysics physics_of(Walker *walker, int body) {
    if (!symbol_among(object_at(&walker->heap, body)->type, "Rigidbody Rigidbody2D"))
        return (BodyPhysics){.engine = NULL};
    bool is_3d_body = is_3d(walker, body);
    Datum gravity = vector_part(
        walker,
        field_named(walker, shared_object(walker, is_3d_body ? "Physics" : "Physics2D"), "gravity"),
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

static bool time_member(Walker *walker, Symbol name, Datum *result) {
    if (symbol_among(name, "deltaTime unscaledDeltaTime smoothDeltaTime fixedDeltaTime"))
        *result = number_of_term(walker, *name == 'f' ? walker->fixed_step : walker->delta);
    else if (symbol_among(name,
                          "time fixedTime unscaledTime realtimeSinceStartup timeSinceLevelLoad"))
        *result = clock_now(walker, 1);
    else if (symbol_is(name, "timeScale"))
        *result = number_constant(walker, 1);
    else
        return false;
    return true;
}

static bool member(Walker *walker, Datum object, Symbol name, Datum *result) {
    int fields = datum_fields(object);
    Symbol type = object_at(&walker->heap, fields)->type;
    bool is_body = symbol_among(type, "Rigidbody Rigidbody2D");
    if (object.kind == DATUM_UNKNOWN && symbol_is(object.text, "Time"))
        return time_member(walker, name, result);
    if (symbol_among(name, "Physics Physics2D") ||
        (symbol_is(name, "transform") &&
         (fields == walker->player || is_body ||
          heap_own_slot(&walker->heap, fields, symbol_from("game object"))))) {
        *result = (Datum){.kind = DATUM_UNKNOWN,
                          .text = name,
                          .id = shared_object(walker, name),
                          .likely_truth = 1};
        object_at(&walker->heap, result->id)->type = *name == 't' ? symbol_from("Transform") : NULL;
    } else if (is_body && symbol_is(name, "velocity")) {
        *result = datum_object(body_velocity(walker, fields));
    } else if (is_body && symbol_among(name, "mass gravityScale drag")) {
        *result = body_field(walker, fields, name, *name != 'd');
    } else if (symbol_among(name, "rigidbody2D rigidbody") && object.kind == DATUM_OBJECT) {
        *result = datum_object(
            object_of_type(walker, symbol_from(name[9] ? "Rigidbody2D" : "Rigidbody"), NO_FILE));
    } else if (symbol_is(type, "CharacterController") && symbol_is(name, "velocity")) {
        *result =
            vector_make(walker, number_constant(walker, 0),
                        slot_at(&walker->heap, walker->motion.speed)->value.kind == DATUM_NUMBER
                            ? slot_at(&walker->heap, walker->motion.speed)->value
                            : number_constant(walker, 0),
                        idiom_no_match());
    } else {
        return false;
    }
    return true;
}

static Place alias(Walker *walker, Place place) {
    if (!symbol_among(object_at(&walker->heap, place.object)->type, "Rigidbody Rigidbody2D"))
        return place;
    if (symbol_among(place.name, "linearVelocityY velocityY linearVelocityX velocityX"))
        return (Place){body_velocity(walker, place.object),
                       vector_axis_name(strchr(place.name, 'Y') != NULL)};
    if (symbol_among(place.name, "linearVelocity velocity"))
        body_velocity(walker, place.object);
    place.name = symbol_is(place.name, "linearVelocity")  ? symbol_from("velocity")
                 : symbol_is(place.name, "linearDamping") ? symbol_from("drag")
                                                          : place.name;
    return place;
}

static void call_all(Walker *walker, int first, const char *method) {
    for (int i = first; component_at(walker, i); i++) {
        Datum enabled = heap_get(&walker->heap, component_at(walker, i), "enabled");
        if (!datum_is_numeric(enabled) || enabled.number != 0 || *method == 'A' ||
            component_at(walker, i) == walker->player)
            call_method(walker, component_at(walker, i), method, 0, NULL);
    }
}

static void start_components(Walker *walker, int first) {
    call_all(walker, first, "Awake");
    call_all(walker, first, "OnEnable");
    call_all(walker, first, "Start");
}

static bool make_instance(Walker *walker, int class, int *instance) {
    int first = list_length(&walker->heap, walker_list(walker, "components"));
    *instance = unity_load_instance(walker, class);
    if (!*instance && object_has_type(walker, class, symbol_from("MonoBehaviour"))) {
        *instance = construct(walker, class, &(Call){.is_constructor = true}).id;
        list_append(&walker->heap, walker_list(walker, "components"), datum_object(*instance), 0);
    }
    // A component made during set_up is started there, with the others.
    if (heap_get(&walker->heap, walker->registry, "has started").kind != DATUM_ABSENT)
        start_components(walker, first);
    return *instance != 0;
}

static void set_up(Walker *walker, const Placement *placement) {
    walker->up = 1;
    unity_index(walker->codebase);
    walker_set_rates(walker, read_fixed_rate(walker));
    set_gravity(walker, "Physics2D", "Physics2DSettings");
    set_gravity(walker, "Physics", "DynamicsManager");
    walker->player = placement ? unity_instantiate(walker, placement) : 0;
    if (!walker->player)
        walker->player = instance_of(walker, class_of_function(walker, walker->route->launch_root));
    if (!placement && walker->route->move_root && walker->route->move_root->kind == NODE_FUNCTION)
        instance_of(walker, class_of_function(walker, walker->route->move_root));
    walker->actor = walker->player;
    start_components(walker, 0);
    heap_set(&walker->heap, walker->registry, "has started", datum_nil());
}

static bool handles_button(const Walker *walker, Symbol method) {
    return (words_of(method) & (WORD_JUMP | WORD_SPECIAL)) == WORD_JUMP ||
           (walker->scenario.buttons == BUTTONS_UP &&
            symbol_among(method, "Move OnMove Movement OnMovement"));
}

// PlayerInput calls a method such as OnJump. One that takes a CallbackContext is called for each
// phase.
static void call_input_handlers(Walker *walker, int component) {
    enum { MAX_BASES = 8 }; // bounds the walk up the base classes
    for (int class = object_at(&walker->heap, component)->parent, depth = 0;
         class && depth < MAX_BASES; class = object_at(&walker->heap, class)->parent, depth++) {
        for (int slot = object_at(&walker->heap, class)->first_slot; slot;
             slot = slot_at(&walker->heap, slot)->next) {
            Datum method = slot_at(&walker->heap, slot)->value;
            const Node *function = datum_is(&walker->heap, method, OBJECT_FUNCTION)
                                       ? object_at(&walker->heap, method.id)->node
                                       : NULL;
            if (!function || !handles_button(walker, function->name) ||
                is_listener(walker, function) ||
                heap_find_slot(&walker->heap, component, function->name) != slot)
                continue;
            Symbol type = function->first->first ? function->first->first->type : NULL;
            bool is_down = walker->frame == walker->scenario.press;
            method.self = component;
            if (symbol_is(type, "CallbackContext") && is_down)
                call_with(walker, method, 1, (Datum[]){key_event(PHASE_STARTED)});
            if (symbol_among(type, "CallbackContext InputValue") ||
                (!type && is_down && symbol_is(function->name, "OnJump") &&
                 codebase_mentions(walker->codebase, function->name, NAME_USED, function->file)
                         .count == 0))
                call_with(walker, method, 1, (Datum[]){key_event(PHASE_PERFORMED)});
        }
    }
}

static void draw(Walker *walker) {
    listeners_notify(walker);
    platform_call_launch(walker);
    for (int i = 0;
         is_input_frame(walker) && !walker->scenario.calls_launch && component_at(walker, i); i++)
        call_input_handlers(walker, component_at(walker, i));
    call_all(walker, 0, "Update");
    call_all(walker, 0, "LateUpdate");
}

static void step_physics(Walker *walker) {
    call_all(walker, 0, "FixedUpdate");
    bodies_step(walker, physics_of);
}

static void step(Walker *walker) {
    platform_interleave(walker, draw, step_physics);
}

static const Idiom IDIOMS[] = {
    {"getcomponents getcomponentsinchildren", follow_get_components},
    {"getcomponent getcomponentinchildren getcomponentinparent trygetcomponent addcomponent "
     "findobjectoftype findfirstobjectbytype findanyobjectbytype",
     follow_get_component},
    {"addforce addforcex addforcey addrelativeforce", follow_add_force},
    {"move translate moveposition", follow_move},
    {"startcoroutine", follow_coroutine},
    {"smoothdamp", follow_smooth_damp},
    {"addlistener", follow_add_listener},
    {NULL, NULL},
};

const Platform PLATFORM_UNITY = {.callbacks = "Update FixedUpdate LateUpdate",
                                 .idioms = IDIOMS,
                                 .set_up = set_up,
                                 .step = step,
                                 .find_placements = unity_find_placements,
                                 .member = member,
                                 .alias = alias,
                                 .object_of_type = object_of_type,
                                 .make_instance = make_instance};
