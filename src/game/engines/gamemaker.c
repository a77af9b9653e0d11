// GameMaker: an object is a folder of events, and the engine adds gravity to vspeed after Step.
#include "game/engines/platform.h"

#include "game/engines/state.h"
#include "io/path.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST_USER_EVENT = 10 }; // user event 0 is the file Other_10.gml

static Symbol object_name_of(const Codebase *codebase, int file) {
    char *folder = path_folder(codebase->files.items[file].path);
    char *real = realpath(folder, NULL);
    Symbol name = symbol_from(path_name(real ? real : folder));
    free(real);
    free(folder);
    return name;
}

static int find_in_object(const Walker *walker, Symbol object, const char *name) {
    int near = walker->game->route->launch_root->file;
    int file = codebase_find_file(walker->codebase, phrase("%s/%s", object, name).text, near);
    bool is_own = object == object_name_of(walker->codebase, near);
    return file == NO_FILE && is_own && !strchr(walker->codebase->files.items[near].path, '/')
               ? codebase_find_file(walker->codebase, name, near)
               : file;
}

static Excerpt definition_of(Walker *walker, Symbol object) {
    return excerpt_of_file(walker, find_in_object(walker, object, phrase("%s.yy", object).text));
}

// What follows a JSON key and its colon, without any opening quote.
static const char *json_value(Excerpt excerpt, const char *key) {
    const char *at = excerpt_find(excerpt, phrase("\"%s\":", key).text);
    at = at ? at + strlen(key) + 3 : NULL;
    at = at ? at + strspn(at, " \r\n") : NULL;
    return at ? at + (*at == '"') : NULL;
}

static Symbol parent_of(Walker *walker, Symbol object) {
    Excerpt definition = definition_of(walker, object);
    const char *parent = json_value(definition, "parentObjectId");
    return parent && *parent == '{'
               ? symbol_until(json_value(excerpt_from(definition, parent, definition.end), "name"),
                              "\"")
               : NULL;
}

// The player's object and its parents, nearest first.
static Symbol ancestor(Walker *walker, int level) {
    return list_item(&walker->heap, walker_list(walker, "objects"), level).text;
}

// `level` is how many parents up the event's object is. `other` is 0 outside a collision.
static void follow_file_as(Walker *walker, int file, int self, int other, int level) {
    Node *root = codebase_tree(walker->codebase, file);
    int scope = heap_new(&walker->heap, OBJECT_SCOPE, module_of(walker, file));
    Symbol event = walker->codebase->files.items[file].stem;
    object_at(&walker->heap, scope)->self = self;
    if (self == walker->player)
        state_set(walker, scope, STATE_EVENT_LEVEL,
                  (Datum){.kind = DATUM_NIL, .id = level, .text = event});
    if (other)
        heap_set(&walker->heap, scope, "other", datum_object(other));
    Context context = walker_enter(walker, scope, file);
    for (Node *node = root->first; node; node = node->next)
        if (node->kind == NODE_FUNCTION && node->name)
            heap_set(&walker->heap, self, node->name, function_make(walker, node, scope, 0));
    walk_block(walker, root);
    walker->flow = FLOW_NORMAL;
    walker_leave(walker, context);
    heap_release_scope(&walker->heap, scope);
}

// An object that lacks an event has its parent's.
static void follow_event(Walker *walker, const char *event, int level) {
    Symbol key = symbol_from(phrase("event %s %d", event, level).text);
    Datum found = heap_get(&walker->heap, walker->registry, key);
    for (; found.kind == DATUM_ABSENT; level++) {
        int file = ancestor(walker, level) ? find_in_object(walker, ancestor(walker, level),
                                                            phrase("%s.gml", event).text)
                                           : NO_FILE;
        if (file != NO_FILE || !ancestor(walker, level))
            heap_set(&walker->heap, walker->registry, key,
                     found = (Datum){.kind = DATUM_NIL, .id = file, .self = level});
    }
    if (found.id != NO_FILE)
        follow_file_as(walker, found.id, walker->player, 0, found.self);
}

static Datum follow_inherited(Walker *walker, const Call *call) {
    (void)call;
    Datum event = state_get(walker, walker->scope, STATE_EVENT_LEVEL);
    if (event.kind == DATUM_NIL && event.id < MAX_BASES)
        follow_event(walker, event.text, event.id + 1);
    return datum_nil();
}

static Datum follow_user_event(Walker *walker, const Call *call) {
    if (call_argument(call, 0).kind == DATUM_NUMBER)
        follow_event(walker, phrase("Other_%g", FIRST_USER_EVENT + call->argument[0].number).text,
                     0);
    return datum_nil();
}

// event_perform(ev_other, ev_user0)
static Datum follow_perform(Walker *walker, const Call *call) {
    Symbol event = call_argument_name(call, 1);
    if (event && strncmp(event, "ev_user", 7) == 0)
        follow_event(walker,
                     phrase("Other_%ld", FIRST_USER_EVENT + strtol(event + 7, NULL, 10) % 100).text,
                     0);
    return datum_nil();
}

static Datum follow_execute(Walker *walker, const Call *call) {
    Datum script = call_argument(call, 0);
    script.self = walker->player;
    return call_with(walker, script, call->count - 1, call->argument + 1);
}

static Datum follow_place_free(Walker *walker, const Call *call) {
    Call meeting = *call;
    meeting.node = NULL;
    meeting.name = symbol_from("placemeeting");
    return datum_bool(truth_of(walker, walker->game->guesser->unknown_call(walker, &meeting)) <= 0);
}

// Returns what the player would have hit.
static Datum follow_move_and_collide(Walker *walker, const Call *call) {
    walker->game->motion.is_moved_by_engine = true;
    motion_move(walker, call_argument(call, 1));
    motion_move_across(walker, 0, call_argument(call, 0));
    return datum_object(heap_new(&walker->heap, OBJECT_LIST, 0));
}

static Datum follow_frac(Walker *walker, const Call *call) {
    Datum whole = call_argument(call, 0);
    return whole.kind == DATUM_NUMBER
               ? operate(walker, OP_SUBTRACT, whole, number_constant(walker, trunc(whole.number)))
               : whole;
}

// Sets the variables in a .yy file's `list`: the object's own, or its overrides of its parent's. A
// varType of 1 is an integer, and 3 is a boolean.
static void set_properties(Walker *walker, int object, Excerpt definition, const char *list) {
    const char *at = json_value(definition, list);
    for (int depth = 0; at && at < definition.end && !(*at == ']' && depth == 0); at++) {
        if (*at == '{' && depth++ == 0)
            definition = excerpt_from(definition, at, definition.end);
        if (*at != '}' || --depth > 0)
            continue;
        Excerpt entry = excerpt_from(definition, definition.start, at);
        const char *reference = json_value(entry, "propertyId");
        Excerpt named = reference && *reference == '{' ? excerpt_from(entry, reference, at) : entry;
        const char *old_name = json_value(entry, "varName");
        Symbol name = symbol_until(old_name ? old_name : json_value(named, "name"), "\"");
        const char *text = json_value(entry, "value"), *type = json_value(entry, "varType");
        Datum value = excerpt_number(walker, entry, text, SITE_NAMED, name, type && *type == '1');
        if (text && (*text == 'T' || *text == 'F') && type && *type == '3')
            value = datum_bool(*text == 'T');
        if (name)
            heap_set(&walker->heap, object, name, value);
    }
}

// The name of the player's object. If the launch is in a script, or in an object not named like a
// player, an object that is so named is looked for: any one for a script, or else a child.
static Symbol find_player_object(Walker *walker) {
    const Codebase *codebase = walker->codebase;
    const Route *route = walker->game->route;
    int file = route->launch_root->file;
    if (strstr(codebase->files.items[file].path, "scripts/") && route->move_root)
        file = route->move_root->file;
    Symbol name = object_name_of(codebase, file);
    bool is_script = strstr(codebase->files.items[file].path, "scripts/");
    if (!is_script && walker->game->guesser->owner_of_name(name).is_players)
        return name;
    for (int i = 0; i < codebase->files.count; i++) {
        const CodeFile *other = &codebase->files.items[i];
        if (!strstr(other->path, "objects/") || !path_has_extension(other->path, "yy"))
            continue;
        const Ownership owner = walker->game->guesser->owner_of_name(other->stem);
        if (!owner.is_players || owner.is_enemys || owner.is_special)
            continue;
        if (is_script || parent_of(walker, other->stem) == name)
            return other->stem;
    }
    return name;
}

static void find_rate(Walker *walker) {
    Excerpt options =
        excerpt_of_file(walker, codebase_find_file(walker->codebase, "options_main.yy", NO_FILE));
    Datum rate = excerpt_number(walker, options, json_value(options, "option_game_speed"),
                                SITE_WORLD, symbol_from("option_game_speed"), true);
    walker->game->found_rate = rate.kind == DATUM_NUMBER && rate.number >= 1
                                   ? rate.id
                                   : number_default(walker, "GameMaker's rate", 60).id;
    walker->game->has_fixed_rate = true;
}

static void set_up(Walker *walker, const Placement *placement) {
    (void)placement;
    Heap *heap = &walker->heap;
    find_rate(walker);
    walker_set_rates(walker, 0);
    walker->game->up = -1;
    walker->game->actor = walker->player = heap_new(heap, OBJECT_PLAIN, 0);
    int levels = 0;
    for (Symbol object = find_player_object(walker); object && levels < MAX_BASES;
         object = parent_of(walker, object), levels++) {
        list_append(heap, walker_list(walker, "objects"), datum_text(object), 0);
        heap_set(heap, walker->globals, object, datum_object(walker->player));
    }
    heap_set(heap, walker->player, "vspeed", number_of_term(walker, 0));
    heap_set(heap, walker->player, "hspeed", number_of_term(walker, 0));
    heap_set(heap, walker->player, "gravity", number_of_term(walker, 0));
    heap_set(heap, walker->globals, "room_speed", number_of_term(walker, walker->game->found_rate));
    heap_set(heap, walker->globals, "delta_time",
             number_of_term(walker, term_scaled(&walker->terms, walker->game->step, 1e6)));
    while (levels-- > 0) {
        set_properties(walker, walker->player, definition_of(walker, ancestor(walker, levels)),
                       "properties");
        set_properties(walker, walker->player, definition_of(walker, ancestor(walker, levels)),
                       "overriddenProperties");
    }
    follow_event(walker, "Create_0", 0);
}

static int make_other(Walker *walker, Symbol name) {
    const int object = heap_new(&walker->heap, OBJECT_PLAIN, 0);
    const int create = find_in_object(walker, name, "Create_0.gml");
    set_properties(walker, object, definition_of(walker, name), "properties");
    if (create != NO_FILE)
        follow_file_as(walker, create, object, 0, 0);
    return object;
}

// "other" is the object that is hit, except inside "with", where it is the event's own.
static void follow_file(Walker *walker, const Trigger *trigger) {
    static const char COLLISION[] = "Collision_";
    const int file = trigger->entry->file;
    const CodeFile *event = &walker->codebase->files.items[file];
    Symbol name = object_name_of(walker->codebase, file);
    int level = 0;
    while (ancestor(walker, level) && ancestor(walker, level) != name)
        level++;
    if (ancestor(walker, level) || strstr(event->path, "scripts/")) {
        const bool is_collision = strncmp(event->stem, COLLISION, strlen(COLLISION)) == 0;
        const int other =
            is_collision ? make_other(walker, symbol_from(event->stem + strlen(COLLISION))) : 0;
        follow_file_as(walker, file, walker->player, other, level);
        return;
    }
    const int self = make_other(walker, name);
    const bool is_in_with = node_enclosing(trigger->statement, NODE_WITH) != NULL;
    follow_file_as(walker, file, self, is_in_with ? self : walker->player, 0);
}

static void follow_key_events(Walker *walker) {
    // Virtual-key codes: space, up, W, Z, X, right and D.
    static const int KEYS[] = {32, 38, 87, 90, 88, 39, 68};
    static const char *const EVENTS[] = {[BUTTON_HELD] = "Keyboard",
                                         [BUTTON_PRESSED] = "KeyPress",
                                         [BUTTON_RELEASED] = "KeyRelease"};
    for (ButtonTest test = BUTTON_HELD; test <= BUTTON_RELEASED; test++)
        for (int i = 0; i < COUNT_OF(KEYS); i++)
            if (button_state(walker, number_constant(walker, KEYS[i]), NULL, test).number != 0)
                follow_event(walker, phrase("%s_%d", EVENTS[test], KEYS[i]).text, 0);
}

static void follow_alarms(Walker *walker) {
    enum { ALARMS = 12 };
    int alarms =
        heap_child(&walker->heap, heap_slot(&walker->heap, walker->player, symbol_from("alarm")),
                   OBJECT_OPAQUE);
    for (int i = 0; i < ALARMS; i++) {
        Datum left = list_item(&walker->heap, alarms, i);
        left = number_constant(walker,
                               left.kind == DATUM_NUMBER && left.number > 0 ? left.number - 1 : -1);
        heap_set(&walker->heap, alarms, list_key(i), left);
        if (left.number == 0)
            follow_event(walker, phrase("Alarm_%d", i).text, 0);
    }
}

// Gravity is taken to point down, as it does unless gravity_direction is changed.
static void move_by_built_ins(Walker *walker) {
    Datum speed = operate(walker, OP_ADD, heap_get(&walker->heap, walker->player, "vspeed"),
                          heap_get(&walker->heap, walker->player, "gravity"));
    if (speed.kind != DATUM_NUMBER || (speed.number == 0 && !number_is_from_launch(walker, speed)))
        return;
    heap_set(&walker->heap, walker->player, "vspeed", speed);
    walker->statement = walker->game->route->launch;
    if (walker->game->motion.position && number_is_from_launch(walker, speed) &&
        !walker->game->motion.guess)
        walker->game->motion.guess = walker_guess(
            walker,
            walker->game->motion.move ? walker->game->motion.move : walker->game->route->launch,
            "the code moves by %s, and GameMaker then moves by it again", "vspeed");
    walker->game->motion.engine = walker->game->motion.position ? NULL : "gamemaker";
    motion_move(walker, speed);
    if (is_on_ground(walker))
        heap_set(&walker->heap, walker->player, "vspeed", number_of_term(walker, 0));
}

static void step(Walker *walker) {
    walker->game->drawn_frames++;
    follow_event(walker, "Step_1", 0);
    follow_alarms(walker);
    follow_key_events(walker);
    platform_call_launch(walker);
    follow_event(walker, "Step_0", 0);
    move_by_built_ins(walker);
    motion_move_across(walker, 0, heap_get(&walker->heap, walker->player, "hspeed"));
    follow_event(walker, "Step_2", 0);
}

// Before GameMaker 2.3, a script file is the body of a function that has the name of the file.
static bool member(Walker *walker, Datum object, Symbol name, Datum *result) {
    if (object.id != walker->player ||
        heap_get(&walker->heap, walker->registry, phrase("no script %s", name).text).kind !=
            DATUM_ABSENT)
        return false;
    int file =
        codebase_find_file(walker->codebase, phrase("scripts/%s/%s.gml", name, name).text, NO_FILE);
    if (file == NO_FILE) {
        heap_set(&walker->heap, walker->registry, phrase("no script %s", name).text, datum_nil());
        return false;
    }
    *result = function_make(walker, codebase_tree(walker->codebase, file), walker->globals, 0);
    heap_set(&walker->heap, walker->globals, name, *result);
    return true;
}

static void set_global(Walker *walker, Symbol holder, Symbol name, Datum value) {
    if (!holder && symbol_is(name, "room_speed") && value.number >= 1)
        walker->game->found_rate = value.id;
}

static Datum follow_set_speed(Walker *walker, const Call *call) {
    Datum rate = call_argument(call, 0);
    if (symbol_is(call_argument_name(call, 1), "gamespeed_microseconds"))
        rate = operate(walker, OP_DIVIDE, number_constant(walker, 1e6), rate);
    if (rate.kind == DATUM_NUMBER)
        set_global(walker, NULL, symbol_from("room_speed"), rate);
    return datum_nil();
}

static const Idiom IDIOMS[] = {
    {"gamesetspeed", follow_set_speed},
    {"eventinherited", follow_inherited},
    {"eventuser", follow_user_event},
    {"eventperform", follow_perform},
    {"scriptexecute", follow_execute},
    {"placefree placeempty", follow_place_free},
    {"moveandcollide", follow_move_and_collide},
    {"frac", follow_frac},
    {NULL, NULL},
};

const Platform PLATFORM_GAMEMAKER = {.known = &KNOWN_GAMEMAKER,
                                     .set_global = set_global,
                                     .callbacks = "step",
                                     .idioms = IDIOMS,
                                     .set_up = set_up,
                                     .step = step,
                                     .follow_file = follow_file,
                                     .member = member};
