// Godot 3 and 4, in GDScript and C#: setting a game up, and the callbacks of its frame.
#include "game/engines/changes.h"
#include "game/engines/godot_body.h"
#include "game/engines/state.h"

// Calls a callback. Godot 3 calls it in every class that defines it, and Godot 4 only in the most
// derived.
static void notify(Walker *walker, int node, const char *names, int count, const Datum *arguments) {
    Symbol name = symbol_until(names, " ");
    if (!walker->game->is_godot_3 || !heap_find_slot(&walker->heap, node, name)) {
        call_method(walker, node, names, count, arguments);
        return;
    }
    Datum methods[MAX_BASES];
    int found = 0;
    for (int class = object_at(&walker->heap, node)->parent, depth = 0; class && depth < MAX_BASES;
         class = object_at(&walker->heap, class)->parent, depth++)
        if (heap_own_slot(&walker->heap, class, name))
            methods[found++] = heap_get(&walker->heap, class, name);
    for (int i = 0; i < found; i++) {
        Datum method = methods[symbol_is(name, "_ready") ? found - 1 - i : i];
        method.self = node;
        call_with(walker, method, count, arguments);
    }
}

// One pass over a subtree, children first: either sets the onready fields or calls _ready. A script
// that awaits its owner is not suspended here, so all fields are set before any _ready is called.
static void ready_pass(Walker *walker, int node, bool calls_ready) {
    int children = heap_child(
        &walker->heap, heap_slot(&walker->heap, node, symbol_from("child nodes")), OBJECT_LIST);
    for (int i = 0; i < list_length(&walker->heap, children); i++)
        ready_pass(walker, list_item(&walker->heap, children, i).id, calls_ready);
    if (calls_ready) {
        notify(walker, node, "_enter_tree _EnterTree", 0, NULL);
        notify(walker, node, "_ready _Ready", 0, NULL);
    } else {
        instance_set_fields(walker, node, true);
    }
}

void godot_make_ready(Walker *walker, int node) {
    ready_pass(walker, node, false);
    ready_pass(walker, node, true);
}

static int autoload_file(Walker *walker, Symbol name) {
    const char *path = excerpt_value(godot_settings_section(walker, "autoload"), name);
    if (!path || strncmp(path, "\"*", 2) != 0)
        return NO_FILE;
    return godot_file_at(walker->codebase, symbol_until(path + 2, "\""),
                         walker->game->route->launch->file);
}

bool godot_find_autoload(Walker *walker, Symbol name, Datum *result) {
    Phrase key = phrase("autoload %s", name);
    *result = heap_get(&walker->heap, walker->registry, key.text);
    if (result->kind != DATUM_ABSENT)
        return result->kind == DATUM_OBJECT;
    heap_set(&walker->heap, walker->registry, key.text, datum_nil());
    const int file = autoload_file(walker, name);
    if (file == NO_FILE)
        return false;
    const int frame = walker->frame;
    walker->frame = -1;
    *result = datum_object(walker->codebase->files.items[file].is_script
                               ? godot_node_of_script(walker, file)
                               : godot_instantiate(walker, file, symbol_from(".")));
    heap_set(&walker->heap, walker->registry, key.text, *result);
    godot_make_ready(walker, result->id);
    walker->frame = frame;
    return true;
}

static bool member(Walker *walker, Datum object, Symbol name, Datum *result) {
    int node = datum_fields(object);
    Symbol folded = symbol_folded(name);
    if (symbol_among(folded, "maxfps targetfps physicstickspersecond iterationspersecond")) {
        *result = *folded == 'm' || *folded == 't'
                      ? godot_setting(walker, "run/max_fps", 0)
                      : number_of_term(walker, walker->game->fixed_rate);
        return true;
    }
    if (symbol_is(name, "velocity") && node &&
        (object.kind == DATUM_OBJECT || *godot_engine_type(walker, node)))
        *result = datum_object(body_velocity(walker, node));
    else if (symbol_is(folded, "name") && state_is_set(walker, node, STATE_NODE_NAME))
        *result = state_get(walker, node, STATE_NODE_NAME);
    else if (symbol_among(folded, "timeleft rotation"))
        *result = number_of_term(walker, 0);
    else if (symbol_is(folded, "updirection"))
        *result = godot_up_direction(walker, node);
    else if (symbol_among(name, "mass gravity_scale") &&
             strstr(godot_engine_type(walker, node), "Rigid"))
        *result = body_field(walker, node, name, 1);
    else
        return object.kind == DATUM_OBJECT && *name <= 'Z' &&
               godot_find_autoload(walker, name, result);
    return true;
}

static Place alias(Walker *walker, Place place) {
    static const struct {
        const char *name, *stands_for;
    } ALIASES[] = {{"Velocity", "velocity"},          {"linear_velocity", "velocity"},
                   {"LinearVelocity", "velocity"},    {"Position", "position"},
                   {"global_position", "position"},   {"GlobalPosition", "position"},
                   {"GravityScale", "gravity_scale"}, {"Owner", "owner"},
                   {"TimeLeft", "time_left"}};
    for (int i = 0; i < COUNT_OF(ALIASES); i++) {
        if (!symbol_is(place.name, ALIASES[i].name))
            continue;
        const bool is_scripts_own = heap_find_slot(&walker->heap, place.object, place.name);
        if (!is_scripts_own)
            place.name = symbol_from(ALIASES[i].stands_for);
        break;
    }
    return place;
}

// For a variable that the editor would fill in: the first node or resource of its type.
static int object_of_type(Walker *walker, Symbol type, int near) {
    int class = class_named(walker, type, near);
    if (class)
        return instance_of(walker, class);
    return strstr(type, "Body") ? walker->player : 0;
}

static bool has_own_jump_key(Walker *walker) {
    Excerpt settings = godot_settings(walker);
    const char *action = excerpt_value(settings, "jump");
    const char *end = action ? strstr(action, "\n}") : NULL;
    // 32 is the key code of the space bar.
    return end && !excerpt_find(excerpt_from(settings, action, end), "code\":32,");
}

static bool extends(Walker *walker, int script, const char *start) {
    const Node *root = codebase_tree(walker->codebase, script);
    for (const Node *line = root->first; line; line = line->next)
        if (line->kind == NODE_IMPORT && !symbol_is(line->name, "class_name") && line->type)
            return strstr(line->type, start) != NULL;
    return false;
}

// The plain nodes that run on each frame are taken to be the player's children.
static void add_loose_scripts(Walker *walker, int player_script) {
    const FileSet files = codebase_mentions(walker->codebase, symbol_from("_physics_process"),
                                            NAME_DEFINED, player_script);
    for (int i = 0; i < files.count; i++) {
        const CodeFile *file = &walker->codebase->files.items[files.file[i]];
        if (files.file[i] != player_script && extends(walker, files.file[i], "Node") &&
            !walker->game->guesser->owner_of_name(file->stem).is_enemys)
            godot_add_loose_script(walker, files.file[i], file->stem, walker->player);
    }
}

static void make_player_without_scene(Walker *walker) {
    const Route *route = walker->game->route;
    const bool is_body = extends(walker, route->launch->file, "Body") &&
                         extends(walker, route->launch_root->file, "Node");
    const int script = is_body ? route->launch->file : route->launch_root->file;
    walker->player = godot_node_of_script(walker, script);
    walker->game->has_loose_scripts = !codebase_has_scenes(walker->codebase);
    if (walker->game->has_loose_scripts)
        add_loose_scripts(walker, script);
}

// The player may start in an area that has its own gravity or damping.
static void note_areas(Walker *walker, Excerpt scene) {
    static const char *const KEYS[] = {"space_override", "gravity_space_override",
                                       "linear_damp_space_override"};
    if (!excerpt_find(scene, KEYS[0]))
        return;
    for (Section section = section_before_first(scene); section_next(&section, scene.end);) {
        for (int i = 0; i < COUNT_OF(KEYS); i++) {
            const char *mode = excerpt_value(section.body, KEYS[i]);
            if (mode && *mode != '0')
                changes_note(walker,
                             (Change){walker->registry, symbol_from(KEYS[i]), NULL, scene.file,
                                      excerpt_line(walker, scene, mode), .is_saved = true});
        }
    }
}

// Other autoloads are made when the player's code first names them.
static void start_autoloads_that_set_physics(Walker *walker) {
    static const char *const NAMES[] = {"_per_second", "PerSecond", "area_set_param",
                                        "AreaSetParam", "set_setting"};
    const Excerpt autoloads = godot_settings_section(walker, "autoload");
    for (const char *line = autoloads.start; line < autoloads.end;
         line = line_after(line, autoloads.end)) {
        Symbol name = symbol_until(line, "=\r\n");
        const Excerpt script =
            excerpt_of_file(walker, *name ? autoload_file(walker, name) : NO_FILE);
        Datum unused;
        for (int i = 0; i < COUNT_OF(NAMES); i++)
            if (excerpt_find(script, NAMES[i]))
                godot_find_autoload(walker, name, &unused);
    }
}

static void set_up(Walker *walker, const Placement *placement) {
    Game *game = walker->game;
    game->has_own_jump_key = has_own_jump_key(walker);
    godot_read_settings(walker);
    start_autoloads_that_set_physics(walker);
    if (placement)
        walker->player = godot_instantiate(walker, placement->file, placement->node);
    else
        make_player_without_scene(walker);
    const char *type = godot_engine_type(walker, walker->player);
    if (strstr(type, "2D"))
        game->up = -1;
    else if (strstr(type, "Body"))
        game->up = 1;
    game->is_in_metres = game->up > 0;
    game->actor = walker->player;
    godot_make_ready(walker, walker->player);
    call_with(walker, datum_object(walker_list(walker, "opening")), 0, NULL);
    if (placement)
        note_areas(walker, excerpt_of_file(walker, placement->file));
}

static void place_other(Walker *walker, const Placement *placement) {
    godot_make_ready(walker, godot_instantiate(walker, placement->file, placement->node));
}

static void notify_all(Walker *walker, const char *names, const char *switch_name, Datum argument) {
    int nodes = walker_list(walker, "nodes");
    for (int i = 0; i < list_length(&walker->heap, nodes); i++) {
        int node = list_item(&walker->heap, nodes, i).id;
        Datum is_on = heap_get(&walker->heap, node, switch_name);
        if (is_on.kind != DATUM_BOOL || is_on.number != 0 || node == walker->player)
            notify(walker, node, names, 1, &argument);
    }
}

static void draw(Walker *walker) {
    notify_all(walker, "_process _Process", "setprocess",
               number_of_term(walker, walker->game->step));
    godot_run_timers(walker, false);
}

static void step_physics(Walker *walker) {
    notify_all(walker, "_physics_process _PhysicsProcess", "setphysicsprocess",
               number_of_term(walker, walker->game->fixed_step));
    Datum state = datum_object(walker->player);
    godot_run_timers(walker, true);
    call_method(walker, walker->player, "_integrate_forces _IntegrateForces", 1, &state);
    bodies_step(walker, godot_physics_of);
}

static void step(Walker *walker) {
    platform_call_launch(walker);
    if (is_input_frame(walker)) {
        notify_all(walker, "_input _Input", "setprocessinput", key_event(PHASE_ANY));
        notify_all(walker, "_unhandled_input _UnhandledInput _unhandled_key_input",
                   "setprocessunhandledinput", key_event(PHASE_ANY));
    }
    platform_interleave(walker, draw, step_physics);
}

static const Idiom IDIOMS[] = {
    {"getgravity", godot_follow_get_gravity},
    {"gettotalgravity", godot_follow_total_gravity},
    {"getcontactcount getcontactlocalnormal getcontactcollidervelocityatposition",
     godot_follow_contact},
    {"isonwall isonwallonly", godot_follow_is_on_wall},
    {"getwallnormal", godot_follow_wall_normal},
    {"setsetting", godot_follow_set_setting},
    {"getsetting get", godot_follow_get_setting},
    {"moveandslide moveandslidewithsnap moveandcollide translate", godot_follow_move_and_slide},
    {"applyimpulse applycentralimpulse applyforce applycentralforce setaxisvelocity",
     godot_follow_apply_force},
    {NULL, NULL},
};

const Platform PLATFORM_GODOT = {
    .callbacks =
        "_physics_process _process _input _unhandled_input _unhandled_key_input _integrate_forces "
        "_PhysicsProcess _Process _Input _UnhandledInput _IntegrateForces",
    .idioms = IDIOMS,
    .more_idioms = GODOT_TREE_IDIOMS,
    .known = &KNOWN_GODOT,
    .parts = "nodes",
    .set_global = godot_set_global,
    .set_up = set_up,
    .step = step,
    .find_placements = godot_find_placements,
    .member = member,
    .alias = alias,
    .place_other = place_other,
    .object_of_type = object_of_type};
