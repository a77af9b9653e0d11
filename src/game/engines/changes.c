#include "game/engines/changes.h"

#include "game/engines/known.h"
#include "game/engines/state.h"
#include "game/engines/unity.h"
#include "game/engines/world.h"

#include <ctype.h>

void changes_note(Walker *walker, Change change) {
    LIST_ADD(walker->game->changes, change);
}

static bool is_first_time(Walker *walker, const Node *node, int object) {
    if (map_get(&walker->game->has_change, node, (size_t)object))
        return false;
    map_set(&walker->game->has_change, node, (size_t)object, 1);
    return true;
}

static Symbol value_name(Datum value) {
    if (value.kind == DATUM_BOOL)
        return symbol_from(value.number != 0 ? "true" : "false");
    if (value.kind == DATUM_NUMBER)
        return symbol_printf("%g", value.number);
    return symbol_folded(value.text);
}

static bool is_godots_world(Symbol name) {
    return symbol_among(name,
                        "Engine PhysicsServer PhysicsServer2D PhysicsServer3D Physics2DServer");
}

// The object that a call acts on.
static int object_of_call(Walker *walker, const Call *call) {
    if (walker->game->platform == &PLATFORM_GODOT && is_godots_world(call->receiver_name))
        return walker->registry;
    if (call->node->first->kind == NODE_NAME && walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS))
        return walker_self(walker);
    return datum_fields(call->receiver);
}

static void note_call_on(Walker *walker, const Call *call, int object, Datum value) {
    Symbol name = node_last_name(call->node);
    const Datum own = slot_at(&walker->heap, heap_find_slot(&walker->heap, object, name))->value;
    if (object && !datum_is(&walker->heap, own, OBJECT_FUNCTION) &&
        is_first_time(walker, call->node, object))
        changes_note(walker, (Change){object, name, value_name(value), call->node->file,
                                      call->node->line, .is_call = true});
}

// A call whose result is used only asks, unless it is a setter in a chain.
void changes_note_call(Walker *walker, const Call *call) {
    const bool is_setter = strncmp(call->name, "set", 3) == 0;
    if (!call->node || (!is_setter && !node_is(call->node->parent, NODE_BLOCK)))
        return;
    // Matter's functions take the body first.
    if (symbol_is(call->receiver_name, "Body")) {
        note_call_on(walker, call, datum_fields(call_argument(call, 0)), call_argument(call, 1));
        return;
    }
    note_call_on(walker, call, object_of_call(walker, call), call_argument(call, 0));
    // A sprite's setters act on its body.
    if (is_setter && walker->game->world != WORLD_OTHER && datum_fields(call->receiver)) {
        const Datum body = field_read(walker, call->receiver, symbol_from("body"));
        note_call_on(walker, call, datum_fields(body), call_argument(call, 0));
    }
}

void changes_note_assignment(Walker *walker, const Node *target, Place place, Datum value) {
    const Object *owner = object_at(&walker->heap, place.object);
    const bool is_librarys = owner->kind == OBJECT_OPAQUE || owner->kind == OBJECT_VECTOR;
    if (!is_librarys && place.object != walker->player)
        return;
    if (!place.name || !is_first_time(walker, target, place.object))
        return;
    const bool is_godot = walker->game->platform == &PLATFORM_GODOT;
    if (is_godot && !is_librarys && heap_find_slot(&walker->heap, place.object, place.name))
        return;
    Symbol holder = target->first ? node_last_name(target->first) : NULL;
    const bool is_matters =
        walker->game->world == WORLD_MATTER && symbol_among(holder, "timing gravity");
    if (is_matters || (is_godot && is_godots_world(holder)))
        place.object = walker->registry;
    changes_note(walker, (Change){place.object, place.name, value_name(value), target->file,
                                  target->line, .is_call = false});
}

void changes_note_line(Walker *walker, int object, Excerpt text, const char *line) {
    Symbol key = symbol_until(line + strspn(line, " "), " =:\r\n");
    const char *value = line + strcspn(line, "=:\n");
    value += strspn(value, "=: \"");
    Symbol written = symbol_until(value, "\"\r\n");
    if (!isalnum((unsigned char)*key))
        return;
    changes_note(walker,
                 (Change){object, key,
                          isalpha((unsigned char)*written) ? symbol_folded(written) : written,
                          text.file, excerpt_line(walker, text, line), .is_saved = true});
}

void changes_note_lines(Walker *walker, int object, Excerpt text, size_t indent) {
    for (const char *line = text.start; line < text.end; line = line_after(line, text.end))
        if (strspn(line, " ") == indent && strchr("=:", line[strcspn(line, "=:\n")]))
            changes_note_line(walker, object, text, line);
}

// NULL if no engine has a part in the jump.
static const KnownEngine *known_engine(const Walker *walker) {
    const Game *game = walker->game;
    if (game->platform->known)
        return game->platform->known;
    if (!game->motion.body)
        return NULL;
    if (game->world == WORLD_MATTER)
        return &KNOWN_MATTER;
    if (walker_has_syntax(walker, SYNTAX_JAVASCRIPT))
        return &KNOWN_PHASER;
    return walker_has_syntax(walker, SYNTAX_LUA) ? &KNOWN_LOVE : &KNOWN_PYMUNK;
}

static bool is_players_body(const Walker *walker, int object) {
    const Game *game = walker->game;
    if (game->platform == &PLATFORM_GAMEMAKER)
        return object == walker->player;
    if (game->platform == &PLATFORM_GODOT && !game->motion.body)
        return object == walker->player && game->motion.is_moved_by_engine;
    return object == game->motion.body ||
           symbol_is(object_at(&walker->heap, object)->type, "CharacterController");
}

// The world matters only to a body that it moves, or to a script that asks for its gravity.
static bool is_world(Walker *walker, int object) {
    if (!walker->game->motion.body && !walker->game->uses_worlds_gravity)
        return false;
    if (walker->game->platform == &PLATFORM_UNITY) {
        const bool is_2d = symbol_is(walker->game->motion.engine, "unity2d");
        return object == unity_shared_object(walker, is_2d ? "Physics2D" : "Physics");
    }
    if (object == walker->registry || object == world_object(walker, "world").id)
        return true;
    return object == state_get(walker, walker->registry, STATE_WORLD).id;
}

// A change to a part, such as body.bounce.y, is a change to the property that holds it.
static Change change_of_holder(Walker *walker, Change change) {
    const Object *part = object_at(&walker->heap, change.object);
    const bool is_part = part->holder && symbol_among(change.name, "x y z 0 1 2 set setTo");
    if (!is_part || is_players_body(walker, change.object))
        return change;
    change.name = slot_at(&walker->heap, part->holder)->name;
    change.object = slot_at(&walker->heap, part->holder)->owner;
    change.value = NULL;
    change.is_call = false;
    return change;
}

static Symbol plain_name(Symbol name) {
    if (strrchr(name, '/') && strncmp(name, "metadata/", 9) != 0)
        name = strrchr(name, '/') + 1;
    if (strncmp(name, "m_", 2) == 0)
        name += 2;
    name = symbol_folded(symbol_from(name));
    return strncmp(name, "set", 3) == 0 ? symbol_from(name + 3) : name;
}

static bool is_unmodelled(const KnownEngine *engine, const KnownNames *names, Change change) {
    Symbol name = plain_name(change.name);
    if (known_list_has(names->harmless, name, change.value))
        return false;
    if (!change.is_call && known_list_has(names->modelled, name, change.value))
        return false;
    const bool may_be_games_own =
        !change.is_saved && (!change.is_call || engine->has_only_functions);
    return !names->others || !may_be_games_own || known_list_has(names->others, name, NULL);
}

const char *change_unmodelled(Walker *walker, Change change, Symbol *name) {
    const KnownEngine *engine = known_engine(walker);
    if (!engine || !change.object)
        return NULL;
    // Godot's scripts keep their own vectors on the body.
    if (engine != &KNOWN_GODOT && engine != &KNOWN_GAMEMAKER)
        change = change_of_holder(walker, change);
    *name = change.name;
    if (is_players_body(walker, change.object))
        return is_unmodelled(engine, &engine->body, change) ? "the player's body" : NULL;
    if (is_world(walker, change.object) && is_unmodelled(engine, &engine->world, change))
        return "the world's physics";
    return NULL;
}
