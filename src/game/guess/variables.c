// Values for variables that the engine, or code that was not followed, would have set.
#include "game/guess/guess.h"

// Where the player is taken to stand: well inside a screen, and on a whole pixel.
static const double STANDING_HEIGHT = 400, STANDING_X = 100;

Symbol holder_name(const Walker *walker, int slot) {
    return object_at(&walker->heap, slot_at(&walker->heap, slot)->owner)->name;
}

static ObjectKind owner_kind(const Walker *walker, int slot) {
    return (ObjectKind)object_at(&walker->heap, slot_at(&walker->heap, slot)->owner)->kind;
}

bool belongs_to_actor(const Walker *walker, int slot) {
    const int actor = walker->game->actor, owner = slot_at(&walker->heap, slot)->owner;
    const Object *holder = object_at(&walker->heap, owner);
    if (!actor || owner == actor)
        return actor != 0;
    return slot_at(&walker->heap, holder->holder)->owner == actor &&
           words_have(holder->name, WORD_POSITION);
}

static bool names_speed(Symbol name, Symbol holder) {
    const bool is_component = symbol_among(name, "x y z");
    const unsigned words = words_of(is_component ? holder : name);
    if (!(words & WORD_SPEED) || (words & (WORD_JUMP | WORD_QUANTITY)))
        return false;
    return is_component || (words & (WORD_VERTICAL | WORD_HORIZONTAL));
}

static bool names_height(Symbol name, Symbol holder) {
    if (words_have(holder, WORD_GRAVITY | WORD_JUMP | WORD_INPUT | WORD_QUANTITY))
        return false;
    return words_name_height(name) && !symbol_among(symbol_folded(holder), "scale localscale");
}

// Gives a speed or a position the value that the engine would start it at. False if the slot's name
// suggests neither.
static bool give_starting_value(Walker *walker, int index) {
    Slot *slot = slot_at(&walker->heap, index);
    Symbol holder = holder_name(walker, index);
    if (names_speed(slot->name, holder)) {
        slot->value = number_constant(walker, 0);
        slot->is_engine_position = false;
    } else if (names_height(slot->name, holder)) {
        slot->value = number_constant(walker, STANDING_HEIGHT);
        slot->value.height_kind = HEIGHT_ABSOLUTE;
        slot->is_engine_position = true;
    } else if (walker->game->scenario.run && may_be_run_position(walker, index)) {
        slot->value = number_constant(walker, STANDING_X);
    } else {
        return false;
    }
    return true;
}

static bool is_unset(const Walker *walker, Datum value) {
    return value.kind == DATUM_UNKNOWN || (value.kind == DATUM_NIL && walker->frame >= 0);
}

static bool has_fields(const Walker *walker, Datum value) {
    return object_at(&walker->heap, datum_fields(value))->first_slot != 0;
}

// The jump button, where a script that is not followed copies it into this variable.
static Datum copied_button(Walker *walker, Symbol name, Datum value) {
    const bool is_zero = datum_is_numeric(value) && value.number == 0;
    const bool is_off = is_zero && (!value.text || value.kind == DATUM_BOOL);
    if ((words_of(name) & (WORD_JUMP | WORD_QUANTITY | WORD_AIR)) != WORD_JUMP)
        return datum_absent();
    if (is_before_press(walker) || !(is_off || is_unset(walker, value)))
        return datum_absent();
    const Datum button = recall_button(walker, name);
    return button.kind == DATUM_BOOL ? button : datum_absent();
}

// What to read in place of a variable's own value; DATUM_ABSENT for nothing.
static Datum stand_in(Walker *walker, int slot) {
    const Datum value = slot_at(&walker->heap, slot)->value;
    Symbol name = slot_at(&walker->heap, slot)->name;
    const bool is_empty = is_unset(walker, value) && !has_fields(walker, value);
    // An unset "player" is the actor, since the level that would create it has not been loaded.
    const bool has_class = object_at(&walker->heap, walker->game->actor)->parent != 0;
    const bool may_be_actor =
        is_empty || (value.kind == DATUM_UNKNOWN && has_class && walker->frame >= 0);
    if (may_be_actor && walker->game->actor && symbol_is(symbol_folded(name), "player"))
        return datum_object(walker->game->actor);
    if (owner_kind(walker, slot) == OBJECT_SCOPE)
        return datum_absent();
    const Datum button = copied_button(walker, name, value);
    if (button.kind != DATUM_ABSENT)
        return button;
    if (!is_unset(walker, value) || !map_get(&walker->game->wanted, name, 0))
        return datum_absent();
    if (words_have(name, WORD_PLAYER) && has_fields(walker, value))
        return datum_absent();
    const Datum defined = find_definition_value(walker, name, walker->statement->file);
    if (defined.kind == DATUM_UNKNOWN)
        return datum_absent();
    // The game itself has put something unknown in place of that definition's value.
    const bool is_overwritten =
        slot_at(&walker->heap, slot)->has_lost_number && value.kind == DATUM_UNKNOWN;
    return is_overwritten ? number_guessed(walker, defined, walker->statement, NULL,
                                           value.text ? value.text : name)
                          : defined;
}

static bool may_take_starting_value(const Walker *walker, int slot) {
    if (owner_kind(walker, slot) == OBJECT_VECTOR)
        return words_have(holder_name(walker, slot), WORD_POSITION);
    return owner_kind(walker, slot) != OBJECT_SCOPE;
}

// A position that the engine moves, and no script has set, rises with the player.
static Datum with_engines_move(Walker *walker, int slot, Datum value) {
    const Motion *motion = &walker->game->motion;
    if (value.kind != DATUM_NUMBER || !slot_at(&walker->heap, slot)->is_engine_position)
        return value;
    if (!motion->is_moved_by_engine || motion->position)
        return value;
    value = number_of_term(walker, term_make(&walker->terms, TERM_ADD, value.id, motion->risen));
    value.height_kind = HEIGHT_ABSOLUTE;
    return value;
}

Datum guess_read(Walker *walker, int slot) {
    const Datum own = slot_at(&walker->heap, slot)->value;
    Symbol name = slot_at(&walker->heap, slot)->name;
    const unsigned words = words_of(name);
    if (own.kind == DATUM_OBJECT)
        return own;
    Datum value = stand_in(walker, slot);
    if (value.kind != DATUM_ABSENT)
        return value;

    const bool has_axis = words & (WORD_VERTICAL | WORD_HORIZONTAL);
    if (has_axis && is_unset(walker, own) && may_take_starting_value(walker, slot))
        give_starting_value(walker, slot);
    if (words & (WORD_ON_GROUND | WORD_GROUND | WORD_AIR))
        sense_flag(walker, slot);

    value = slot_value(walker, slot);
    // An unknown goes by the name that says most about it.
    if (value.kind == DATUM_UNKNOWN && (words || !value.text))
        value.text = name;
    return with_engines_move(walker, slot, value);
}

// Whether it is a field of the player or of one of its parts, or is kept beside its speed.
static bool is_players(const Walker *walker, int slot) {
    enum { MAX_NESTING = 2 };
    const Heap *heap = &walker->heap;
    const Game *game = walker->game;
    const int beside_speed = slot_at(heap, game->motion.speed)->owner;
    if (slot == game->motion.speed || slot == game->motion.position)
        return true;
    for (int depth = 0; slot && depth < MAX_NESTING; depth++) {
        const int owner = slot_at(heap, slot)->owner;
        if (owner == game->actor || owner == walker->player)
            return true;
        if (owner == beside_speed && object_at(heap, owner)->kind < OBJECT_SCOPE)
            return true;
        slot = object_at(heap, owner)->holder;
    }
    return false;
}

bool guess_write(Walker *walker, int index, Datum *value) {
    Game *game = walker->game;
    Slot *slot = slot_at(&walker->heap, index);
    const unsigned words = words_of(slot->name);
    game->has_reached_launch |=
        walker->statement == game->route->launch && !is_before_press(walker);
    if (value->kind == DATUM_BOOL && (words & WORD_ON_GROUND) && walker->frame >= 0)
        slot->is_from_floor_test |= is_set_from_floor_test(walker->statement);
    const bool is_contact = value->kind == DATUM_UNKNOWN && (value->flags & DATUM_DEPENDS_ON_LEVEL);
    if (is_contact && (words & (WORD_ON_GROUND | WORD_SPECIAL | WORD_QUANTITY)) == WORD_ON_GROUND)
        *value = datum_bool(is_on_ground(walker));

    if (value->kind == DATUM_UNKNOWN && slot->value.kind == DATUM_NUMBER && !is_contact)
        slot->has_lost_number = true;
    const bool is_across = (words & WORD_HORIZONTAL) || symbol_is(slot->name, "z");
    // The floor is level and at rest, so it adds nothing to the run.
    if (is_across && is_contact && (words & WORD_SPEED) && slot->value.kind == DATUM_NUMBER)
        return false;
    if (is_across && value->kind == DATUM_UNKNOWN && is_running(walker) &&
        is_players(walker, index))
        request_lookup(walker, value->text);
    if (!is_across && value->kind != DATUM_BOOL) {
        walker->written = *value;
        walker->overwritten = slot->value;
    }
    if (value->height_kind == HEIGHT_NONE || !game->motion.is_moved_by_engine)
        slot->is_engine_position = false;
    if (walker->frame < 0)
        return true;
    walker->effects += is_players(walker, index);
    if (walker->statement->file == game->route->launch->file)
        map_set(&game->has_written, walker->statement, 0, 1);
    if (game->scenario.run && !watch_run(walker, index, *value))
        return false;
    return watch_write(walker, index, value);
}

static bool is_worth_looking_up(const Walker *walker, int object, Symbol name) {
    const bool is_gml = walker_has_syntax(walker, SYNTAX_GML);
    const bool is_opaque = object_at(&walker->heap, object)->kind == OBJECT_OPAQUE;
    unsigned wanted = WORD_PLAYER;
    if (map_get(&walker->game->wanted, name, 0) || (is_gml && object == walker->globals))
        return true;
    if (is_gml || is_opaque || object == walker->player)
        wanted |= WORD_JUMP | WORD_GRAVITY;
    return words_have(name, wanted) && strlen(name) > 2;
}

Datum guess_missing_field(Walker *walker, int slot) {
    Symbol name = slot_at(&walker->heap, slot)->name;
    if (give_starting_value(walker, slot))
        return slot_read(walker, slot);
    Datum value = datum_unknown(name);
    value.flags = owner_kind(walker, slot) == OBJECT_OPAQUE ? 0 : DATUM_IS_MISSING;
    slot_at(&walker->heap, slot)->value = value;
    if (is_worth_looking_up(walker, slot_at(&walker->heap, slot)->owner, name))
        value = find_definition_value(walker, name, walker->statement->file);
    if (value.kind != DATUM_UNKNOWN)
        slot_write(walker, slot, value);
    value = slot_read(walker, slot);
    // The slot is left unset, so that it does not hide a field that a base class gains later.
    if (value.kind == DATUM_UNKNOWN)
        slot_at(&walker->heap, slot)->value.kind = DATUM_ABSENT;
    return value;
}
