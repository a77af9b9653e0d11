// Games with a loop of their own, or with one update function: pygame, LOVE, PICO-8, Phaser,
// Matter, and hand-written loops in any language.
#include "game/platforms/world.h"

#include "io/path.h"
#include "source/definition.h"

static bool uses(const Walker *walker, const char *name) {
    return codebase_mentions(walker->codebase, symbol_from(name), NAME_USED,
                             walker->route->launch->file)
               .count > 0;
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
    Datum update = walker_has_syntax(walker, SYNTAX_LUA) ? callback(walker, "update", "_update60")
                                                         : idiom_no_match();
    return update.kind == DATUM_OBJECT || !walker_has_syntax(walker, SYNTAX_LUA)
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

// Loads the scripts that may listen to the keyboard. All scripts of a web page share one scope.
static void load_listeners(Walker *walker) {
    static const char *const NAMES[] = {"addEventListener", "onkeydown", "keydown", "onload"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        FileSet files = codebase_mentions(walker->codebase, symbol_from(NAMES[i]),
                                          *NAMES[i] == 'o' ? NAME_ASSIGNED : NAME_USED,
                                          walker->route->launch->file);
        for (int k = 0; k < files.count; k++)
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
    } else if (!self && walker_has_syntax(walker, SYNTAX_JAVASCRIPT)) {
        Datum create = heap_get(&walker->heap, module, is_phaser ? "create" : "setup");
        create.self = world_object(walker, "scene").id;
        call_with(walker, create, 0, NULL);
    }
}

// Finds the object that is launched. In "entity.speed = -5" it is an argument. If it cannot be
// found, an empty object is used, and its fields are looked up when they are needed.
static void find_player(Walker *walker) {
    Node *launcher = enclosing_routine(walker->route->launch);
    const Node *base = walker->route->launch->first;
    if (launcher->kind == NODE_FUNCTION)
        walker->player = instance_of(walker, class_of_function(walker, launcher));
    while (base->first)
        base = base->first;
    bool is_own =
        symbol_among(base->name, "self this") || walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS) ||
        words_have(object_at(&walker->heap, object_at(&walker->heap, walker->player)->parent)->name,
                   WORD_PLAYER);
    for (const Node *part = base; part != walker->route->launch; part = part->parent)
        is_own = is_own &&
                 !(words_have(part->name, WORD_PLAYER) && part->parent != walker->route->launch);
    walker->actor =
        walker->player && is_own
            ? walker->player
            : datum_fields(find_definition_value(walker, symbol_from("player"), launcher->file));
    if (!walker->actor)
        walker->actor = heap_new(&walker->heap, OBJECT_OPAQUE, 0);
}

// A game with its own main loop is assumed to run at the rate in a constant such as FPS.
static void find_rate_constant(Walker *walker) {
    enum { MIN_RATE = 10, MAX_RATE = 500 }; // a value outside these is unlikely to be a frame rate
    static const char *const NAMES[] = {"FPS",     "FRAME_RATE", "FRAMERATE", "TARGET_FPS",
                                        "MAX_FPS", "TICK_RATE",  "SCREEN_FPS"};
    for (int i = 0; i < COUNT_OF(NAMES) && !walker->found_rate && walker->route->main_loop; i++) {
        Datum rate = name_in_project(walker, symbol_from(NAMES[i]), walker->route->launch->file);
        walker->found_rate =
            rate.kind == DATUM_NUMBER && rate.number >= MIN_RATE && rate.number <= MAX_RATE
                ? rate.id
                : 0;
    }
}

static void set_up(Walker *walker, const Placement *placement) {
    (void)placement;
    const Route *route = walker->route;
    Node *root = top_root(route);
    walker->up = -1;
    walker_set_rates(walker, 0);
    if (walker_has_syntax(walker, SYNTAX_JAVASCRIPT) &&
        (uses(walker, "Phaser") || uses(walker, "Matter") || uses(walker, "Bodies"))) {
        heap_set(
            &walker->heap, walker->registry, "is Matter",
            datum_bool(!uses(walker, "Phaser") ||
                       symbol_is(world_config_value(walker, "physics", "default").text, "matter")));
    }
    if (walker_has_syntax(walker, SYNTAX_LUA))
        set_up_lua(walker);
    module_of(walker, root->file);
    if (walker_has_syntax(walker, SYNTAX_JAVASCRIPT))
        load_listeners(walker);
    if (root->kind == NODE_FUNCTION && route->main_loop && !walker->main_loop)
        call_with(walker, function_at(walker, root), 0, NULL);
    else if (root->kind == NODE_FUNCTION && !route->main_loop)
        start_scene(walker, root);
    find_player(walker);
    find_rate_constant(walker);
    if (route->main_loop && !walker->main_loop) {
        Node *routine = enclosing_routine(route->main_loop);
        walker->main_loop = route->main_loop;
        walker->main_scope =
            heap_new(&walker->heap, OBJECT_SCOPE, module_of(walker, routine->file));
        object_at(&walker->heap, walker->main_scope)->is_captured = true;
    }
}

// Calls a per-frame function with the arguments that its caller would give: Phaser's time and
// delta, the timestamp of a page's animation frame, or the seconds since the last frame.
static void call_frame(Walker *walker, Node *root) {
    if (!root || root->kind != NODE_FUNCTION)
        return;
    Datum function = function_at(walker, root);
    const Node *first = root->first->first;
    Datum arguments[] = {clock_now(walker, 1000),
                         number_of_term(walker, term_scaled(&walker->terms, walker->step, 1000))};
    bool takes_time = walker_has_syntax(walker, SYNTAX_JAVASCRIPT) && first &&
                      !words_have(first->name, WORD_TIME_STEP | WORD_INPUT | WORD_PLAYER) &&
                      !symbol_is(first->name, "step");
    if (walker_has_syntax(walker, SYNTAX_JAVASCRIPT) && !function.self)
        function.self = world_object(walker, "scene").id;
    call_with(walker, function, takes_time ? 2 : 0, arguments);
}

static void deliver_input(Walker *walker) {
    Datum keys[] = {key_event(PHASE_ANY), key_event(PHASE_ANY), datum_bool(false)};
    bool is_down = walker->frame == walker->scenario.press;
    listeners_notify(walker);
    if (is_input_frame(walker) && !walker->scenario.calls_launch &&
        walker_has_syntax(walker, SYNTAX_LUA | SYNTAX_JAVASCRIPT))
        call_with(walker,
                  callback(walker, is_down ? "keypressed" : "keyreleased",
                           is_down ? "keyPressed" : "keyReleased"),
                  3, keys);
}

static bool is_within(const Node *root, Node *node) {
    return node && enclosing_routine(node) == root;
}

static void follow_frame(Walker *walker) {
    const Route *route = walker->route;
    Node *top = top_root(route);
    Datum update = engine_update(walker);
    // A root that is not reached from the top is called as if it were.
    bool is_from_top = update.kind == DATUM_OBJECT && !route->is_short;
    bool has_separate_launch_root =
        route->launch_root != top && route->launch_root != route->gravity_root;
    bool polls = route->launch_root->kind == NODE_FUNCTION &&
                 (words_have(function_name(route->launch_root), WORD_UPDATE) ||
                  route->launch_root == route->gravity_root ||
                  symbol_is(function_name(route->launch_root), "draw"));
    if (has_separate_launch_root && polls && route->is_short)
        call_frame(walker, route->launch_root);
    else if (has_separate_launch_root || walker->scenario.runs_launch_only ||
             (!route->move && !route->gravity && !polls && !route->main_loop))
        platform_call_launch(walker);
    if (route->gravity_root != top && route->is_short &&
        !is_within(route->gravity_root, route->main_loop))
        call_frame(walker, route->gravity_root);
    if (walker->main_loop) {
        Context context = walker_enter(walker, walker->main_scope, walker->main_loop->file);
        evaluate(walker,
                 node_child(walker->main_loop, walker->main_loop->kind == NODE_EACH ? 2 : 1));
        walker->flow = FLOW_NORMAL;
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
    world_step_bodies(walker);
}

const Platform PLATFORM_LOOP = {
    .callbacks = "", .set_up = set_up, .step = step, .member = world_member};
