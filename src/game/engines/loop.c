// Games with a loop of their own, or with one update function: pygame, LOVE, PICO-8, Phaser,
// Matter, and hand-written loops in any language.
#include "game/engines/world.h"

#include "game/engines/state.h"
#include "io/path.h"
#include "source/definition.h"

static bool uses(const Walker *walker, const char *name) {
    return codebase_mentions(walker->codebase, symbol_from(name), NAME_USED,
                             walker->game->route->launch->file)
               .count > 0;
}

// LOVE's and PICO-8's callbacks, wherever they are defined.
static Datum callback(Walker *walker, const char *love_name, const char *global_name) {
    int love = heap_own_slot(&walker->heap, walker->globals, symbol_from("love"));
    Datum function =
        heap_get(&walker->heap, love ? datum_fields(slot_read(walker, love)) : 0, love_name);
    if (function.kind != DATUM_OBJECT && global_name)
        function =
            name_in_project(walker, symbol_from(global_name), walker->game->route->launch->file);
    return function;
}

// The function that the engine calls on each frame; not an object if there is none.
static Datum engine_update(Walker *walker) {
    if (!walker_has_syntax(walker, SYNTAX_LUA))
        return datum_absent();
    const Datum update = callback(walker, "update", "_update60");
    return update.kind == DATUM_OBJECT ? update : callback(walker, "update", "_update");
}

static void find_cartridge_rate(Walker *walker) {
    const Datum update = engine_update(walker);
    Symbol name = update.kind == DATUM_OBJECT ? object_at(&walker->heap, update.id)->name : NULL;
    if (!symbol_among(name, "_update _update60"))
        return;
    const double rate = symbol_is(name, "_update") ? 30 : 60;
    walker->game->found_rate = number_default(walker, "PICO-8's rate", rate).id;
    walker->game->has_fixed_rate = true;
}

static void set_up_lua(Walker *walker) {
    const int near = walker->game->route->launch->file;
    const int main = codebase_find_file(walker->codebase, "main.lua", near);
    const bool is_cartridge = path_has_extension(walker->codebase->files.items[near].path, "p8");
    module_of(walker, main == NO_FILE || is_cartridge ? near : main);
    call_with(walker, callback(walker, "load", "_init"), 0, NULL);
    find_cartridge_rate(walker);
}

// Loads the scripts that may listen to the keyboard. All scripts of a web page share one scope.
static void load_listeners(Walker *walker) {
    static const char *const NAMES[] = {"addEventListener", "onkeydown", "keydown", "onload"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        FileSet files = codebase_mentions(walker->codebase, symbol_from(NAMES[i]),
                                          *NAMES[i] == 'o' ? NAME_ASSIGNED : NAME_USED,
                                          walker->game->route->launch->file);
        for (int k = 0; k < files.count; k++)
            module_of(walker, files.file[k]);
    }
    call_with(walker, heap_get(&walker->heap, walker->globals, "onload"), 0, NULL);
}

static Node *top_root(const Route *route) {
    if (route->move_root)
        return route->move_root;
    return route->gravity_root ? route->gravity_root : route->launch_root;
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
    } else if (self && !state_is_set(walker, self, STATE_IS_SET_UP)) {
        call_method(walker, self, "setup init load enter create", 0, NULL);
    } else if (!self && walker_has_syntax(walker, SYNTAX_JAVASCRIPT)) {
        Datum create = heap_get(&walker->heap, module, is_phaser ? "create" : "setup");
        create.self = world_object(walker, "scene").id;
        call_with(walker, create, 0, NULL);
    }
}

// A game with its own main loop is assumed to run at the rate in a constant such as FPS.
static void find_rate_constant(Walker *walker) {
    enum { MIN_RATE = 10, MAX_RATE = 500 }; // a value outside these is unlikely to be a frame rate
    static const char *const NAMES[] = {"FPS",     "FRAME_RATE", "FRAMERATE", "TARGET_FPS",
                                        "MAX_FPS", "TICK_RATE",  "SCREEN_FPS"};
    Game *game = walker->game;
    for (int i = 0; i < COUNT_OF(NAMES) && !game->found_rate && game->route->main_loop; i++) {
        const Datum rate =
            name_in_project(walker, symbol_from(NAMES[i]), game->route->launch->file);
        if (rate.kind == DATUM_NUMBER && rate.number >= MIN_RATE && rate.number <= MAX_RATE)
            game->found_rate = rate.id;
    }
}

static void set_up(Walker *walker, const Placement *placement) {
    (void)placement;
    const Route *route = walker->game->route;
    Node *root = top_root(route);
    walker->game->up = -1;
    walker_set_rates(walker, 0);
    if (walker_has_syntax(walker, SYNTAX_JAVASCRIPT) &&
        (uses(walker, "Phaser") || uses(walker, "Matter") || uses(walker, "Bodies"))) {
        Symbol system = world_config_value(walker, "physics", "default").text;
        const bool is_matter = !uses(walker, "Phaser") || symbol_is(system, "matter");
        walker->game->world = is_matter ? WORLD_MATTER : WORLD_PHASER;
    }
    if (walker->game->world == WORLD_PHASER)
        world_read_arcade_options(walker);
    if (walker_has_syntax(walker, SYNTAX_LUA))
        set_up_lua(walker);
    module_of(walker, root->file);
    if (walker_has_syntax(walker, SYNTAX_JAVASCRIPT))
        load_listeners(walker);
    if (root->kind == NODE_FUNCTION && route->main_loop && !walker->game->main_loop)
        call_with(walker, function_at(walker, root), 0, NULL);
    else if (root->kind == NODE_FUNCTION && !route->main_loop)
        start_scene(walker, root);
    walker->game->guesser->find_player(walker);
    find_rate_constant(walker);
    if (route->main_loop && !walker->game->main_loop) {
        Node *routine = enclosing_routine(route->main_loop);
        walker->game->main_loop = route->main_loop;
        walker->game->main_scope =
            heap_new(&walker->heap, OBJECT_SCOPE, module_of(walker, routine->file));
        object_at(&walker->heap, walker->game->main_scope)->is_captured = true;
    }
}

// Calls a per-frame function with the arguments that its caller would give: Phaser's time and
// delta, the timestamp of a page's animation frame, or the seconds since the last frame.
static void call_frame(Walker *walker, Node *root) {
    if (!root || root->kind != NODE_FUNCTION)
        return;
    Datum function = function_at(walker, root);
    const Node *first = root->first->first;
    Datum arguments[] = {
        clock_now(walker, 1000),
        number_of_term(walker, term_scaled(&walker->terms, walker->game->step, 1000))};
    bool takes_time = walker_has_syntax(walker, SYNTAX_JAVASCRIPT) && first &&
                      walker->game->guesser->is_clock(first->name);
    if (walker_has_syntax(walker, SYNTAX_JAVASCRIPT) && !function.self)
        function.self = world_object(walker, "scene").id;
    call_with(walker, function, takes_time ? 2 : 0, arguments);
}

static void deliver_input(Walker *walker) {
    Datum keys[] = {key_event(PHASE_ANY), key_event(PHASE_ANY), datum_bool(false)};
    bool is_down = key_is_down(walker);
    listeners_notify(walker);
    if (!is_input_frame(walker) || walker->game->scenario.calls_launch)
        return;
    if (!walker_has_syntax(walker, SYNTAX_LUA | SYNTAX_JAVASCRIPT))
        return;
    if (is_down)
        call_with(walker, callback(walker, "keypressed", "keyPressed"), 3, keys);
    else
        call_with(walker, callback(walker, "keyreleased", "keyReleased"), 3, keys);
}

static bool is_within(const Node *root, Node *node) {
    return node && enclosing_routine(node) == root;
}

// Where the callers of the motion were not found by name, the frame is the one that the page has
// asked for, or else the player's own update. NULL if there is neither.
static Node *unrouted_frame(Walker *walker) {
    const Heap *heap = &walker->heap;
    const Route *route = walker->game->route;
    const Node *top = top_root(route);
    const bool has_motion = route->move || route->gravity;
    if (route->is_short || top->kind != NODE_FUNCTION || (top->marks & MARK_CALLS && has_motion))
        return NULL;
    if (!has_motion && route->launch_polls)
        return NULL;
    Datum frame = state_get(walker, walker->registry, STATE_ANIMATION_FRAME);
    if (!has_motion)
        frame = heap_get(heap, walker->player, "update");
    return datum_is(heap, frame, OBJECT_FUNCTION) ? object_at(heap, frame.id)->node : NULL;
}

// A root that is not reached from the top is called as if it were.
static void call_other_roots(Walker *walker) {
    const Route *route = walker->game->route;
    const Node *top = top_root(route);
    const bool is_launch_apart =
        route->launch_root != top && route->launch_root != route->gravity_root;
    const bool has_frame = route->move || route->gravity || route->launch_polls || route->main_loop;
    if (is_launch_apart && route->launch_polls && route->is_short)
        call_frame(walker, route->launch_root);
    else if (is_launch_apart || walker->game->scenario.runs_launch_only || !has_frame)
        platform_call_launch(walker);
    if (route->is_short && route->gravity_root != top &&
        !is_within(route->gravity_root, route->main_loop))
        call_frame(walker, route->gravity_root);
}

static void follow_main_loop(Walker *walker) {
    const Node *loop = walker->game->main_loop;
    const Context context = walker_enter(walker, walker->game->main_scope, loop->file);
    evaluate(walker, node_child(loop, loop->kind == NODE_EACH ? 2 : 1));
    walker->flow = FLOW_NORMAL;
    walker_leave(walker, context);
}

static void follow_frame(Walker *walker) {
    const Route *route = walker->game->route;
    const Datum update = engine_update(walker);
    call_other_roots(walker);
    if (walker->game->main_loop)
        follow_main_loop(walker);
    else if (update.kind == DATUM_OBJECT && !route->is_short)
        call_with(walker, update, 1, (Datum[]){number_of_term(walker, walker->game->step)});
    else if (unrouted_frame(walker))
        call_frame(walker, unrouted_frame(walker));
    else if (route->move || route->gravity || route->launch_polls)
        call_frame(walker, top_root(route));
}

static void step(Walker *walker) {
    walker->game->drawn_frames++;
    walker->game->is_drawing = !walker->game->has_fixed_rate;
    walker->game->has_stepped_bodies = false;
    walker->game->ticks_per_frame = walker->game->ticks;
    walker->game->ticks = 0;
    deliver_input(walker);
    call_with(walker, datum_object(walker_list(walker, "on update")), 0, NULL);
    follow_frame(walker);
    waiting_end_frame(walker);
    walker->game->is_drawing = false;
    world_step_bodies(walker);
}

const Platform PLATFORM_LOOP = {
    .callbacks = "", .set_up = set_up, .step = step, .member = world_member};
