// Games with a loop of their own, or with one update function: pygame, LOVE, PICO-8, Phaser,
// Matter, and hand-written loops in any language.
#include "game/platforms/platform.h"

#include "io/path.h"
#include "source/definition.h"

static bool uses(const Walker *walker, const char *name) {
    return codebase_mentions(walker->codebase, symbol_from(name), NAME_USED,
                             walker->route->launch->file)
               .count > 0;
}

// The value of `key` in a table that is itself the value of `outer`, as in arcade: {gravity: ...}.
static Datum find_setting(Walker *walker, const char *outer, const char *key) {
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
    return idiom_passes();
}

static Datum shared_object(Walker *walker, const char *name) {
    Datum object = datum_unknown(symbol_from(name));
    object.id = heap_child(&walker->heap, heap_slot(&walker->heap, walker->registry, object.text),
                           OBJECT_OPAQUE);
    return object;
}

static Datum field_or(Walker *walker, Datum object, const char *name, Datum otherwise) {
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

// The value of a statement "holder.gravity.y = value" that the walk may not reach.
static Datum gravity_assigned(Walker *walker, const char *holders) {
    FileSet files = codebase_mentions(walker->codebase, symbol_from("gravity"), NAME_ASSIGNED,
                                      walker->route->launch->file);
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(walker->codebase, files.file[i]);
        for (Node *node = root; node; node = node_walk(node, root)) {
            const Node *vector = node->kind == NODE_ASSIGN ? node->first->first : NULL;
            if (!vector || !symbol_is(node->first->name, "y") ||
                !symbol_is(vector->name, "gravity") ||
                !symbol_among(node_last_name(vector->first), holders) ||
                node_enclosing(node, NODE_IF) ||
                (symbol_is(vector->first->name, "body") && !(words_in(vector) & WORD_PLAYER)))
                continue;
            return number_guessed(walker, evaluate_in_its_file(walker, node->first->next), node,
                                  "could not tell whether this %s is in force; assuming that it is",
                                  "gravity");
        }
    }
    return idiom_passes();
}

// A script may set the world's gravity over the one in the game's configuration.
static Datum world_gravity(Walker *walker, const char *system, double otherwise) {
    Datum gravity = field_or(walker, shared_object(walker, "world"), "gravity", idiom_passes());
    if (gravity.kind == DATUM_ABSENT)
        gravity = heap_get(&walker->heap, walker->registry, "configured gravity");
    if (gravity.kind == DATUM_ABSENT) {
        Datum configured = find_setting(walker, system, "gravity");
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

static BodyLaw matter_law(Walker *walker, int body) {
    // Its gravity and its forces are per millisecond squared, and gravity is also scaled by 0.001.
    Datum gravity =
        operate(walker, OP_MULTIPLY, as_world_setting(walker, world_gravity(walker, "matter", 1)),
                number_constant(walker, 1000));
    Datum force = field_or(walker, datum_object(body), "force", number_constant(walker, 0));
    heap_set(&walker->heap,
             heap_child(&walker->heap, heap_slot(&walker->heap, body, symbol_from("force")),
                        OBJECT_VECTOR),
             "y", number_constant(walker, 0));
    heap_set(&walker->heap, body, "force", idiom_passes());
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
    return (BodyLaw){"matter", gravity, drag, .speed_unit = 1.0 / 60};
}

static bool may_be_players(unsigned words, int places) {
    return (words & WORD_PLAYER) || (places == 1 && !(words & WORD_ENEMY));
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
                !call->first->next || !may_be_players(path | words_in(call->first), files.count) ||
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

static BodyLaw phaser_law(Walker *walker, int body) {
    Datum zero = number_constant(walker, 0), owner = datum_object(body);
    Datum own = field_or(walker, owner, "gravity", idiom_passes());
    own = own.kind == DATUM_ABSENT ? gravity_set_elsewhere(walker) : own;
    Datum gravity =
        operate(walker, OP_ADD, as_world_setting(walker, world_gravity(walker, "arcade", 0)), own);
    Datum allows = heap_get(&walker->heap, body, "allowGravity");
    gravity =
        operate(walker, OP_ADD, allows.kind == DATUM_BOOL && allows.number == 0 ? zero : gravity,
                field_or(walker, owner, "acceleration", zero));
    return (BodyLaw){"phaser", gravity, field_or(walker, owner, "drag", zero),
                     field_or(walker, owner, "maxVelocity", idiom_passes()), 0};
}

static BodyLaw law_of(Walker *walker, int body) {
    if (walker_speaks(walker, SYNTAX_JAVASCRIPT)) {
        return heap_get(&walker->heap, walker->registry, "is Matter").number != 0
                   ? matter_law(walker, body)
                   : phaser_law(walker, body);
    }
    Datum world = heap_get(&walker->heap, walker->registry, "physics world");
    Datum gravity =
        world.kind == DATUM_ABSENT
            ? datum_unknown(symbol_from("the world's gravity"))
            : as_world_setting(
                  walker,
                  vector_part(walker, field_read(walker, world, symbol_from("gravity")), 1));
    return (BodyLaw){
        .engine = walker_speaks(walker, SYNTAX_LUA) ? "love" : "chipmunk",
        .gravity =
            operate(walker, OP_MULTIPLY, gravity, body_field(walker, body, "gravityScale", 1)),
        .drag = body_field(walker, body, "damping", walker_speaks(walker, SYNTAX_LUA) ? 0 : 1)};
}

void loop_step_bodies(Walker *walker) {
    if (walker->frame >= 0 && !walker->has_stepped_bodies) {
        const Node *statement = walker->statement;
        walker->has_stepped_bodies = true;
        bodies_step(walker, law_of);
        walker->statement = statement;
    }
}

// There is one world, however a script gets at it.
static bool member(Walker *walker, Datum object, Symbol name, Datum *result) {
    if (!walker_speaks(walker, SYNTAX_JAVASCRIPT) || !datum_fields(object) ||
        heap_get(&walker->heap, walker->registry, "is Matter").kind == DATUM_ABSENT)
        return false;
    bool is_engine = symbol_among(object.text, "physics matter engine create");
    if (symbol_among(name, "world arcade") && is_engine)
        *result = shared_object(walker, "world");
    else if (symbol_is(name, "gravity") && is_engine)
        *result = field_read(walker, shared_object(walker, "world"), name);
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

// LOVE's and PICO-8's callbacks, wherever they are defined.
static Datum callback(Walker *walker, const char *love_name, const char *global_name) {
    int love = heap_own_slot(&walker->heap, walker->globals, symbol_from("love"));
    Datum function =
        heap_get(&walker->heap, love ? datum_fields(slot_read(walker, love)) : 0, love_name);
    if (function.kind != DATUM_OBJECT && global_name)
        function = name_in_project(walker, symbol_from(global_name), walker->route->launch->file);
    return function;
}

static Datum engine_update(Walker *walker) {
    Datum update = walker_speaks(walker, SYNTAX_LUA) ? callback(walker, "update", "_update60")
                                                     : idiom_passes();
    return update.kind == DATUM_OBJECT || !walker_speaks(walker, SYNTAX_LUA)
               ? update
               : callback(walker, "update", "_update");
}

static void set_up_lua(Walker *walker) {
    int near = walker->route->launch->file;
    int main = codebase_find_file(walker->codebase, "main.lua", near);
    module_of(walker,
              main != NO_FILE && !path_has_extension(walker->codebase->files.items[near].path, "p8")
                  ? main
                  : near);
    call_with(walker, callback(walker, "load", "_init"), 0, NULL);
    Datum update = engine_update(walker);
    if (update.kind == DATUM_OBJECT && strncmp(object_at(&walker->heap, update.id)->name
                                                   ? object_at(&walker->heap, update.id)->name
                                                   : "",
                                               "_update", 7) == 0) {
        walker->found_rate =
            number_default(walker, "PICO-8's rate",
                           symbol_is(object_at(&walker->heap, update.id)->name, "_update") ? 30
                                                                                           : 60)
                .id;
        walker->has_fixed_rate = true;
    }
}

// The scripts of a page share their names, and any of them may listen to the keyboard.
static void load_listeners(Walker *walker) {
    enum { FILES_MAX = 6 };
    static const char *const NAMES[] = {"addEventListener", "onkeydown", "keydown", "onload"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        FileSet files = codebase_mentions(walker->codebase, symbol_from(NAMES[i]),
                                          *NAMES[i] == 'o' ? NAME_ASSIGNED : NAME_USED,
                                          walker->route->launch->file);
        for (int k = 0; k < files.count && k < FILES_MAX; k++)
            module_of(walker, files.file[k]);
    }
    call_with(walker, heap_get(&walker->heap, walker->globals, "onload"), 0, NULL);
}

static Node *top_root(const Route *route) {
    return route->move_root      ? route->move_root
           : route->gravity_root ? route->gravity_root
                                 : route->launch_root;
}

// A framework calls these before the first frame: Phaser's init and create, and p5's setup.
static void start_scene(Walker *walker, Node *root) {
    int self = function_at(walker, root).self;
    int module = module_of(walker, root->file);
    bool is_phaser = uses(walker, "Phaser");
    Datum data = opaque_new(walker, NULL);
    if (self && is_phaser) {
        call_method(walker, self, "init", 1, &data);
        call_method(walker, self, "create", 1, &data);
    } else if (self && !heap_find_slot(&walker->heap, self, symbol_from("is set up"))) {
        call_method(walker, self, "setup init load enter create", 0, NULL);
    } else if (!self && walker_speaks(walker, SYNTAX_JAVASCRIPT)) {
        Datum create = heap_get(&walker->heap, module, is_phaser ? "create" : "setup");
        create.self = shared_object(walker, "scene").id;
        call_with(walker, create, 0, NULL);
    }
}

// A launch such as "entity.speed = -5" is about an object that is passed to it. If that cannot be
// found, one with no fields stands in, and their values are looked for as they are needed.
static void find_player(Walker *walker) {
    Node *launcher = routine_of(walker->route->launch);
    const Node *base = walker->route->launch->first;
    if (launcher->kind == NODE_FUNCTION)
        walker->player = instance_of(walker, class_of_function(walker, launcher));
    while (base->first)
        base = base->first;
    bool is_own =
        symbol_among(base->name, "self this") || walker_speaks(walker, SYNTAX_IMPLICIT_THIS) ||
        words_have(object_at(&walker->heap, object_at(&walker->heap, walker->player)->parent)->name,
                   WORD_PLAYER);
    for (const Node *part = base; part != walker->route->launch; part = part->parent)
        is_own = is_own &&
                 !(words_have(part->name, WORD_PLAYER) && part->parent != walker->route->launch);
    walker->actor = walker->player && is_own
                        ? walker->player
                        : datum_fields(recall(walker, symbol_from("player"), launcher->file));
    if (!walker->actor)
        walker->actor = heap_new(&walker->heap, OBJECT_OPAQUE, 0);
}

// A loop that waits out each frame by itself is taken to run at the rate that it has a name for.
static void find_named_rate(Walker *walker) {
    static const char *const NAMES[] = {"FPS",     "FRAME_RATE", "FRAMERATE", "TARGET_FPS",
                                        "MAX_FPS", "TICK_RATE",  "SCREEN_FPS"};
    for (int i = 0; i < COUNT_OF(NAMES) && !walker->found_rate && walker->route->main_loop; i++) {
        Datum rate = name_in_project(walker, symbol_from(NAMES[i]), walker->route->launch->file);
        walker->found_rate =
            rate.kind == DATUM_NUMBER && rate.number >= 10 && rate.number <= 500 ? rate.id : 0;
    }
}

static void set_up(Walker *walker, const Placement *placement) {
    (void)placement;
    const Route *route = walker->route;
    Node *root = top_root(route);
    walker->up = -1;
    walker_set_rates(walker, 0);
    if (walker_speaks(walker, SYNTAX_JAVASCRIPT) &&
        (uses(walker, "Phaser") || uses(walker, "Matter") || uses(walker, "Bodies"))) {
        heap_set(&walker->heap, walker->registry, "is Matter",
                 datum_bool(!uses(walker, "Phaser") ||
                            symbol_is(find_setting(walker, "physics", "default").text, "matter")));
    }
    if (walker_speaks(walker, SYNTAX_LUA))
        set_up_lua(walker);
    module_of(walker, root->file);
    if (walker_speaks(walker, SYNTAX_JAVASCRIPT))
        load_listeners(walker);
    if (root->kind == NODE_FUNCTION && route->main_loop && !walker->main_loop)
        call_with(walker, function_at(walker, root), 0, NULL);
    else if (root->kind == NODE_FUNCTION && !route->main_loop)
        start_scene(walker, root);
    find_player(walker);
    find_named_rate(walker);
    if (route->main_loop && !walker->main_loop) {
        Node *routine = routine_of(route->main_loop);
        walker->main_loop = route->main_loop;
        walker->main_scope =
            heap_new(&walker->heap, OBJECT_SCOPE, module_of(walker, routine->file));
        object_at(&walker->heap, walker->main_scope)->is_captured = true;
    }
}

// Its arguments are those that its caller would give: Phaser's time and delta, the timestamp of a
// page's animation frame, or the seconds since the last frame.
static void call_frame(Walker *walker, Node *root) {
    if (!root || root->kind != NODE_FUNCTION)
        return;
    Datum function = function_at(walker, root);
    const Node *first = root->first->first;
    Datum arguments[] = {clock_now(walker, 1000),
                         number_of_term(walker, term_scaled(&walker->terms, walker->step, 1000))};
    bool takes_time = walker_speaks(walker, SYNTAX_JAVASCRIPT) && first &&
                      !words_have(first->name, WORD_TIME_STEP | WORD_INPUT | WORD_PLAYER) &&
                      !symbol_is(first->name, "step");
    if (walker_speaks(walker, SYNTAX_JAVASCRIPT) && !function.self)
        function.self = shared_object(walker, "scene").id;
    call_with(walker, function, takes_time ? 2 : 0, arguments);
}

static void deliver_input(Walker *walker) {
    Datum keys[] = {key_event(PHASE_ANY), key_event(PHASE_ANY), datum_bool(false)};
    bool is_down = walker->frame == walker->scenario.press;
    listeners_notify(walker);
    if (is_input_frame(walker) && !walker->scenario.calls_launch &&
        walker_speaks(walker, SYNTAX_LUA | SYNTAX_JAVASCRIPT))
        call_with(walker,
                  callback(walker, is_down ? "keypressed" : "keyreleased",
                           is_down ? "keyPressed" : "keyReleased"),
                  3, keys);
}

static bool is_within(const Node *root, Node *node) {
    return node && routine_of(node) == root;
}

static void follow_frame(Walker *walker) {
    const Route *route = walker->route;
    Node *top = top_root(route);
    Datum update = engine_update(walker);
    // A root that is not reached from the top is called as if it were.
    bool is_from_top = update.kind == DATUM_OBJECT && !route->is_short;
    bool launch_is_apart = route->launch_root != top && route->launch_root != route->gravity_root;
    bool polls = route->launch_root->kind == NODE_FUNCTION &&
                 (words_have(function_name(route->launch_root), WORD_UPDATE) ||
                  route->launch_root == route->gravity_root ||
                  symbol_is(function_name(route->launch_root), "draw"));
    if (launch_is_apart && polls && route->is_short)
        call_frame(walker, route->launch_root);
    else if (launch_is_apart || walker->scenario.is_alone ||
             (!route->move && !route->gravity && !polls && !route->main_loop))
        platform_call_launch(walker);
    if (route->gravity_root != top && route->is_short &&
        !is_within(route->gravity_root, route->main_loop))
        call_frame(walker, route->gravity_root);
    if (walker->main_loop) {
        Context context = walker_enter(walker, walker->main_scope, walker->main_loop->file);
        evaluate(walker, walker->main_loop->first->next);
        walker->flow = FLOW_ON;
        walker_leave(walker, context);
    } else if (is_from_top) {
        call_with(walker, update, 1, (Datum[]){number_of_term(walker, walker->step)});
    } else if (route->move || route->gravity || polls) {
        call_frame(walker, top);
    }
}

static void step(Walker *walker) {
    walker->drawn_frames++;
    walker->is_drawing = !walker->has_fixed_rate;
    walker->has_stepped_bodies = false;
    deliver_input(walker);
    call_with(walker, datum_object(walker_list(walker, "on update")), 0, NULL);
    follow_frame(walker);
    walker->is_drawing = false;
    loop_step_bodies(walker);
}

const Platform PLATFORM_LOOP = {.callbacks = "", .set_up = set_up, .step = step, .member = member};
