// Unity's scripting: components, their members and their callbacks.
#include "game/engines/unity.h"
#include "game/engines/state.h"
#include "game/engines/unity_scene.h"

int unity_shared_object(Walker *walker, const char *name) {
    return heap_child(&walker->heap, heap_slot(&walker->heap, walker->registry, symbol_from(name)),
                      OBJECT_OPAQUE);
}

int unity_component_at(Walker *walker, int index) {
    return list_item(&walker->heap, walker_list(walker, "components"), index).id;
}

// Where no scene has the player, its body's mass and gravity scale can only be assumed.
static int assume_component(Walker *walker, Symbol type) {
    const Route *route = walker->game->route;
    const int object = heap_new(&walker->heap, OBJECT_OPAQUE, 0);
    object_at(&walker->heap, object)->type = type;
    list_append(&walker->heap, walker_list(walker, "components"), datum_object(object), 0);
    // A script that keeps a speed of its own, and pulls it down itself, does not want the engine
    // to.
    const bool has_own_gravity =
        route->gravity &&
        !symbol_among(route->speed, "velocity linearVelocity velocityY linearVelocityY");
    const char *reason =
        "no scene or prefab that could be read has the player's %s; assuming Unity's defaults";
    if (has_own_gravity)
        reason = "no scene or prefab that could be read has the player's %s; assuming a gravity "
                 "scale of 0";
    const Datum scale = number_default(walker, "the body's gravity scale", has_own_gravity ? 0 : 1);
    heap_set(&walker->heap, object, "gravityScale",
             number_guessed(walker, scale, route->launch, reason, type));
    return object;
}

static int object_of_type(Walker *walker, Symbol type, int near) {
    Symbol owner = state_get(walker, walker_self(walker), STATE_GAME_OBJECT).text;
    int found = 0;
    for (int i = 0; unity_component_at(walker, i); i++)
        if (object_has_type(walker, unity_component_at(walker, i), type) &&
            (!found ||
             (state_get(walker, unity_component_at(walker, i), STATE_GAME_OBJECT).text == owner &&
              state_get(walker, found, STATE_GAME_OBJECT).text != owner)))
            found = unity_component_at(walker, i);
    if (found || symbol_among(type, "Rigidbody Rigidbody2D CharacterController"))
        return found ? found : assume_component(walker, type);
    return instance_of(walker, class_named(walker, type, near));
}

static Datum follow_get_component(Walker *walker, const Call *call) {
    Symbol type = call->node ? call->node->type : NULL;
    const Node *first = call->argument_node[0];
    if (!type && node_is(first, NODE_OPAQUE) && first->first)
        type = slot_at(&walker->heap, heap_find_slot(&walker->heap, walker_self(walker),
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
    for (int i = 0; call->node && call->node->type && unity_component_at(walker, i); i++)
        if (object_has_type(walker, unity_component_at(walker, i), call->node->type))
            list_append(&walker->heap, list, datum_object(unity_component_at(walker, i)), 0);
    return datum_object(list);
}

static Datum follow_coroutine(Walker *walker, const Call *call) {
    if (call_argument(call, 0).kind == DATUM_TEXT)
        call_method(walker, walker_self(walker), call->argument[0].text, 0, NULL);
    return opaque_new(walker, NULL);
}

// Invoke("Method", seconds).
static Datum follow_invoke(Walker *walker, const Call *call) {
    if (call->count != 2 || call->receiver.kind != DATUM_ABSENT)
        return datum_absent();
    Symbol name = call->argument[0].text;
    if (name)
        waiting_add(walker, call->argument[1], field_named(walker, walker_self(walker), name));
    return datum_nil();
}

static Datum follow_name_of(Walker *walker, const Call *call) {
    (void)walker;
    Symbol name = call_argument_name(call, 0);
    return name ? datum_text(name) : datum_absent();
}

static Datum follow_smooth_damp(Walker *walker, const Call *call) {
    Datum from = call_argument(call, 0), to = call_argument(call, 1);
    // It comes to its target, which for a run is all that counts.
    if (!is_vector(walker, from) && is_running(walker) && !number_is_from_launch(walker, from))
        return to;
    if (!is_vector(walker, from))
        return truth_of(walker, compare(walker, OP_EQUAL, from, to)) > 0 ? from : datum_absent();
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

static bool unity_time_member(Walker *walker, Symbol name, Datum *result) {
    if (symbol_among(name, "deltaTime unscaledDeltaTime smoothDeltaTime fixedDeltaTime"))
        *result =
            number_of_term(walker, *name == 'f' ? walker->game->fixed_step : walker->game->delta);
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
        return unity_time_member(walker, name, result);
    if (symbol_among(name, "Physics Physics2D") ||
        (symbol_is(name, "transform") && (fields == walker->player || is_body ||
                                          state_is_set(walker, fields, STATE_GAME_OBJECT)))) {
        *result = (Datum){.kind = DATUM_UNKNOWN,
                          .text = name,
                          .id = unity_shared_object(walker, name),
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
        *result = unity_controller_velocity(walker, fields);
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
    if (symbol_is(place.name, "linearVelocity"))
        place.name = symbol_from("velocity");
    if (symbol_is(place.name, "linearDamping"))
        place.name = symbol_from("drag");
    return place;
}

static void call_all(Walker *walker, int first, const char *method) {
    for (int i = first; unity_component_at(walker, i); i++) {
        Datum enabled = heap_get(&walker->heap, unity_component_at(walker, i), "enabled");
        if (!datum_is_numeric(enabled) || enabled.number != 0 || *method == 'A' ||
            unity_component_at(walker, i) == walker->player)
            call_method(walker, unity_component_at(walker, i), method, 0, NULL);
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
    if (walker->game->has_started)
        start_components(walker, first);
    return *instance != 0;
}

static void place_other(Walker *walker, const Placement *placement) {
    const int first = list_length(&walker->heap, walker_list(walker, "components"));
    unity_instantiate(walker, placement);
    start_components(walker, first);
}

static bool subscribes_to_input(const Node *method) {
    for (const Node *node = method; node; node = node_walk(node, method))
        if (node->kind == NODE_ASSIGN && node->operation == OP_ADD &&
            symbol_is(node->first->name, "performed"))
            return true;
    return false;
}

// Another script, such as the game's manager, may be what tells the player to listen.
static void subscribe_to_input(Walker *walker) {
    const Heap *heap = &walker->heap;
    const Node *class = object_at(heap, object_at(heap, walker->player)->parent)->node;
    if (!node_is(class, NODE_CLASS))
        return;
    for (const Node *method = class->first->next->first; method; method = method->next)
        if (method->kind == NODE_FUNCTION && method->name && !method->first->first &&
            !map_get(&walker->followed, method, 0) && subscribes_to_input(method))
            call_method(walker, walker->player, method->name, 0, NULL);
}

static void set_global(Walker *walker, Symbol holder, Symbol name, Datum value) {
    if (symbol_is(holder, "Time") && symbol_is(name, "fixedDeltaTime") && value.number > 0)
        walker_set_rates(walker, operate(walker, OP_DIVIDE, number_constant(walker, 1), value).id);
}

static bool sets_physics_at_start(const Node *node) {
    if (node->kind != NODE_ASSIGN || node->first->kind != NODE_MEMBER)
        return false;
    const Node *function = node_enclosing(node, NODE_FUNCTION);
    if (!function || !symbol_among(function->name, "Awake OnEnable Start"))
        return false;
    return symbol_among(node_last_name(node->first->first), "Physics Physics2D") ||
           symbol_is(node->first->name, "fixedDeltaTime");
}

// Any script in the player's scene may change the world's physics as it starts.
static void start_scripts_that_set(Walker *walker, const char *name, int scene) {
    Codebase *codebase = walker->codebase;
    const FileSet files = codebase_mentions(codebase, symbol_from(name), NAME_ASSIGNED, NO_FILE);
    for (int i = 0; i < files.count; i++) {
        const Node *root = codebase_tree(codebase, files.file[i]), *node = root;
        while (node && !sets_physics_at_start(node))
            node = node_walk(node, root);
        Symbol guid = node ? unity_guid_of(codebase, files.file[i]) : NULL;
        if (guid && excerpt_find(excerpt_of_file(walker, scene), guid))
            instance_of(walker, class_of_file(walker, files.file[i]));
    }
}

static void set_up(Walker *walker, const Placement *placement) {
    walker->game->up = 1;
    walker->game->is_in_metres = true;
    unity_index(walker->codebase);
    unity_read_settings(walker);
    walker->player = placement ? unity_instantiate(walker, placement) : 0;
    if (!walker->player)
        walker->player =
            instance_of(walker, class_of_function(walker, walker->game->route->launch_root));
    if (!placement && walker->game->route->move_root &&
        walker->game->route->move_root->kind == NODE_FUNCTION)
        instance_of(walker, class_of_function(walker, walker->game->route->move_root));
    walker->game->actor = walker->player;
    if (placement) {
        start_scripts_that_set(walker, "gravity", placement->file);
        start_scripts_that_set(walker, "fixedDeltaTime", placement->file);
    }
    start_components(walker, 0);
    subscribe_to_input(walker);
    walker->game->has_started = true;
}

static bool handles_event(const Walker *walker, Symbol method) {
    const ButtonUse use = walker->game->guesser->use_of_button(method);
    if (is_run_event(walker))
        return use.is_steering;
    return use.is_jump || (walker->game->scenario.buttons == BUTTONS_UP &&
                           symbol_among(method, "Move OnMove Movement OnMovement"));
}

// PlayerInput calls a method such as OnJump. One that takes a CallbackContext is called for each
// phase.
static void call_input_handler(Walker *walker, Datum method) {
    const Node *function = object_at(&walker->heap, method.id)->node;
    Symbol type = function->first->first ? function->first->first->type : NULL;
    bool is_called = symbol_among(type, "CallbackContext InputValue");
    if (!type && key_is_down(walker) && symbol_is(function->name, "OnJump"))
        is_called =
            codebase_mentions(walker->codebase, function->name, NAME_USED, function->file).count ==
            0;
    if (symbol_is(type, "CallbackContext") && key_is_down(walker))
        call_with(walker, method, 1, (Datum[]){key_event(PHASE_STARTED)});
    if (is_called)
        call_with(walker, method, 1, (Datum[]){key_event(PHASE_PERFORMED)});
}

static void call_input_handlers(Walker *walker, int component) {
    const Heap *heap = &walker->heap;
    int class = object_at(heap, component)->parent;
    for (int depth = 0; class && depth < MAX_BASES;
         class = object_at(heap, class)->parent, depth++) {
        for (int slot = object_at(heap, class)->first_slot; slot;
             slot = slot_at(heap, slot)->next) {
            Datum method = slot_at(heap, slot)->value;
            if (!datum_is(heap, method, OBJECT_FUNCTION))
                continue;
            const Node *function = object_at(heap, method.id)->node;
            const bool is_overridden = heap_find_slot(heap, component, function->name) != slot;
            method.self = component;
            if (!is_overridden && handles_event(walker, function->name) &&
                !is_listener(walker, function))
                call_input_handler(walker, method);
        }
    }
}

static void draw(Walker *walker) {
    listeners_notify(walker);
    platform_call_launch(walker);
    const bool has_event =
        is_input_frame(walker) && (is_run_event(walker) || !walker->game->scenario.calls_launch);
    for (int i = 0; has_event && unity_component_at(walker, i); i++)
        call_input_handlers(walker, unity_component_at(walker, i));
    call_all(walker, 0, "Update");
    call_all(walker, 0, "LateUpdate");
}

static void step_physics(Walker *walker) {
    call_all(walker, 0, "FixedUpdate");
    bodies_step(walker, unity_physics_of);
}

static void step(Walker *walker) {
    platform_interleave(walker, draw, step_physics);
}

static const Idiom IDIOMS[] = {
    {"getcomponents getcomponentsinchildren", follow_get_components},
    {"getcomponent getcomponentinchildren getcomponentinparent trygetcomponent addcomponent "
     "findobjectoftype findfirstobjectbytype findanyobjectbytype",
     follow_get_component},
    {"addforce addforcex addforcey addrelativeforce", unity_follow_add_force},
    {"move translate moveposition", unity_follow_move},
    {"startcoroutine", follow_coroutine},
    {"invoke", follow_invoke},
    {"nameof", follow_name_of},
    {"smoothdamp", follow_smooth_damp},
    {"addlistener", follow_add_listener},
    {NULL, NULL},
};

const Platform PLATFORM_UNITY = {.callbacks = "Update FixedUpdate LateUpdate",
                                 .idioms = IDIOMS,
                                 .known = &KNOWN_UNITY,
                                 .parts = "components",
                                 .set_global = set_global,
                                 .set_up = set_up,
                                 .step = step,
                                 .find_placements = unity_find_placements,
                                 .member = member,
                                 .alias = alias,
                                 .place_other = place_other,
                                 .object_of_type = object_of_type,
                                 .make_instance = make_instance};
