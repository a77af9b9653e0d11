// Watching every write, to find the launch, the speed and the position.
#include "game/guess/guess.h"

#include <math.h>

// A change of speed this many times the change at rest is a launch. The margin keeps gravity from
// being taken for one.
#define LAUNCH_SPEED_RATIO 1.5

// Adding no more than the new speed divided by this is taken to be gravity, not a launch.
#define GRAVITY_SPEED_DIVISOR 4

static bool is_y_component(const Walker *walker, int slot) {
    Symbol name = slot_at(&walker->heap, slot)->name;
    return name == vector_axis_name(1) || name == list_key(1 + walker_first_index(walker));
}

// Whether the slot keeps its value from one frame to the next.
bool is_persistent(const Walker *walker, int slot) {
    const Heap *heap = &walker->heap;
    const Object *owner = object_at(heap, slot_at(heap, slot)->owner);
    if (owner->kind == OBJECT_SCOPE)
        return owner->is_captured && slot_at(heap, slot)->value.kind != DATUM_ABSENT;
    if (owner->kind != OBJECT_VECTOR)
        return true;
    const Object *outer = object_at(heap, slot_at(heap, owner->holder)->owner);
    return owner->holder && (outer->kind != OBJECT_SCOPE || outer->is_captured);
}

static bool may_be_speed(const Walker *walker, int slot) {
    const bool is_y = is_y_component(walker, slot);
    Symbol own = slot_at(&walker->heap, slot)->name, name = is_y ? holder_name(walker, slot) : own;
    const unsigned words = words_of(name);
    if (symbol_among(own, "x z"))
        return false;
    if (name == walker->game->route->speed)
        return true;
    if (words & (WORD_JUMP | WORD_QUANTITY | WORD_PAST | WORD_HORIZONTAL | WORD_INPUT))
        return false;
    return (words & WORD_SPEED) && (is_y || (words & WORD_VERTICAL));
}

static bool may_be_position(const Walker *walker, int slot) {
    const Route *route = walker->game->route;
    Symbol name = slot_at(&walker->heap, slot)->name, holder = holder_name(walker, slot);
    // The remainder of a whole-pixel move is not a position.
    if (holder && strstr(symbol_folded(holder), "remain"))
        return false;
    if (!is_y_component(walker, slot)) {
        const bool is_moved =
            walker->statement == route->move && statement_subject(route->move) == name;
        return words_name_height(name) || (is_moved && !words_have(name, WORD_SPEED));
    }
    // Where an engine moves the player, any other vector is a copy of the velocity.
    const bool has_engine = *walker->game->platform->callbacks;
    if (has_engine && !words_have(holder, WORD_POSITION) && !(walker->statement->marks & MARK_MOVE))
        return false;
    const unsigned other = WORD_SPEED | WORD_GRAVITY | WORD_ENEMY | WORD_PAST | WORD_QUANTITY;
    return holder != route->speed && !words_have(holder, other);
}

static bool is_added_to(const Walker *walker, Datum value, Datum old) {
    return old.kind == DATUM_NUMBER && value.id != old.id &&
           term_has_part(&walker->terms, value.id, old.id);
}

// Flags a copy of the term, so that number_is_from_launch is true of all that is computed from it.
static int as_from_launch(Walker *walker, int term) {
    const int copy = term_make(&walker->terms, TERM_COPY, term, 0);
    term_at(&walker->terms, copy)->flags |= TERM_FROM_LAUNCH;
    return copy;
}

void record_launch(Walker *walker, int slot, Datum *value) {
    Motion *motion = &walker->game->motion;
    Terms *terms = &walker->terms;
    const Node *statement = walker->statement;
    const Datum old = slot_at(&walker->heap, slot)->value;
    const bool may_add = statement->kind != NODE_ASSIGN || statement_accumulates(statement);
    if (may_add && old.number != 0 && is_added_to(walker, *value, old)) {
        motion->launch_term =
            as_from_launch(walker, term_make(terms, TERM_SUBTRACT, value->id, old.id));
        value->id = term_make(terms, TERM_ADD, old.id, motion->launch_term);
    } else {
        value->id = motion->launch_term = as_from_launch(walker, value->id);
    }
    motion->launch = statement;
    motion->launch_frame = walker->frame;
    map_set(&walker->followed, statement, 0, 1);
}

// Brings the slot's record of changes up to this frame. It stands still from the press on.
static Slot *with_changes_dated(const Walker *walker, int index) {
    Slot *slot = slot_at(&walker->heap, index);
    const int frame = min_int(walker->frame, walker->game->scenario.press);
    if (slot->change_frame != frame) {
        slot->resting_change = slot->change_frame == frame - 1 ? slot->last_change : 0;
        slot->last_change = 0;
        slot->change_frame = frame;
    }
    return slot;
}

// Whether this write is the launch: the route's launch statement, or a larger change of speed than
// any while the player stood.
static bool is_launch(const Walker *walker, int slot, Datum value, double change) {
    const Motion *motion = &walker->game->motion;
    const Route *route = walker->game->route;
    const Node *statement = walker->statement;
    if (is_before_press(walker) || !is_on_ground(walker) || !may_be_speed(walker, slot))
        return false;
    if (value.kind != DATUM_NUMBER || value.number == 0 || value.height_kind != HEIGHT_NONE)
        return false;
    if (motion->launch) {
        const bool is_new = !number_is_from_launch(walker, value), is_speed = slot == motion->speed;
        const bool replaces = statement == route->launch && motion->launch != statement;
        return replaces ? is_new || is_speed : is_new && is_speed;
    }
    // A small addition to an existing speed is gravity.
    if (fabs(change) <= fabs(value.number) / GRAVITY_SPEED_DIVISOR &&
        statement_accumulates(statement))
        return false;
    if (statement == route->launch && change != 0)
        return true;
    if (statement == route->gravity && change * walker->game->up <= 0)
        return false;
    return fabs(change) > LAUNCH_SPEED_RATIO * with_changes_dated(walker, slot)->resting_change;
}

static bool has_landing(const Walker *walker, const Node *statement) {
    for (const Node *node = statement; node; node = node_walk(node, statement)) {
        if (!statement_stops(node, walker->game->route->speed))
            continue;
        const bool is_enemys = (words_in(node->first) | words_in(statement->first)) & WORD_ENEMY;
        if (!is_enemys && !(words_of_guards(node) & (WORD_SPECIAL | WORD_INPUT)))
            return true;
    }
    return false;
}

// Zeroes the speed of a standing player if `statement` holds the game's landing code. A launch that
// adds to the speed keeps the speed at rest, so it matters where in the frame that is zeroed. The
// level is unknown, so the landing is assumed to happen here.
void apply_landing(Walker *walker, const Node *statement) {
    Motion *motion = &walker->game->motion;
    const Route *route = walker->game->route;
    if (!motion->speed || motion->launch || motion->is_moved_by_engine || !is_on_ground(walker))
        return;
    if (statement->kind == NODE_FUNCTION || statement->kind == NODE_CLASS)
        return;
    if ((statement->marks & MARK_TO_LAUNCH) || !statement_accumulates(route->launch))
        return;
    for (const Node *above = route->gravity; above; above = above->parent)
        if (above == statement)
            return;
    if (has_landing(walker, statement)) {
        slot_at(&walker->heap, motion->speed)->value = number_of_term(walker, 0);
        motion->has_landing = true;
        walker->effects++;
    }
}

static void note_unknown(Walker *walker, Datum value) {
    Motion *motion = &walker->game->motion;
    request_lookup(walker, value.text);
    if (motion->launch && !motion->unknown_in_flight)
        motion->unknown_in_flight = value.text;
}

static bool write_speed(Walker *walker, int slot, Datum *value) {
    Motion *motion = &walker->game->motion;
    const Datum old = slot_at(&walker->heap, slot)->value;
    if (value->kind != DATUM_NUMBER) {
        note_unknown(walker, *value);
        if (motion->launch && !motion->guess)
            motion->guess = walker_guess(walker, walker->statement, NULL, value->text);
        return old.kind != DATUM_NUMBER;
    }
    if (!motion->launch) {
        motion->has_gravity_at_rest |= value->number != 0;
        return true;
    }
    if (value->number != old.number) {
        if (!motion->gravity_statement && walker->statement != motion->launch)
            motion->gravity_statement = walker->statement;
        map_set(&walker->followed, walker->statement, 0, 1);
        motion_note_change(walker);
        if (walker->frame > motion->launch_frame) {
            motion->launch_repeats |= walker->statement == motion->launch;
            motion->changes_when_drawn |= walker->game->is_drawing;
        }
    }
    // A speed assigned in flight, as a held button may do, also counts as coming from the launch.
    if (!number_is_from_launch(walker, *value) && value->number != 0)
        value->id = as_from_launch(walker, value->id);
    return true;
}

// Records a guess if the position may go through a pygame Rect, which would round it. A Rect passed
// as an argument has no known type, so the sign looked for is a position copied between a variable
// and some object's y.
static void doubt_copied_position(Walker *walker) {
    Motion *motion = &walker->game->motion;
    const Node *statement = walker->statement;
    const double risen = term_at(&walker->terms, motion->risen)->value;
    if (!walker_has_syntax(walker, SYNTAX_PYTHON) || risen == round(risen))
        return;
    if (motion->is_rounded || motion->guess)
        return;
    if (!node_is(statement, NODE_ASSIGN) || statement->operation != OP_NONE)
        return;
    const Node *target = statement->first, *source = target->next;
    const Object *owner = object_at(&walker->heap, slot_at(&walker->heap, motion->position)->owner);
    const bool is_copy = node_is(source, NODE_NAME) || node_is(source, NODE_MEMBER);
    const Node *member = owner->kind == OBJECT_OPAQUE && !owner->type ? target : source;
    if (is_copy && node_is(member, NODE_MEMBER) && symbol_is(member->name, "y"))
        motion->guess = walker_guess(
            walker, statement, "the position goes through %s, which would round it if it is a Rect",
            node_last_name(member->first));
}

static bool write_position(Walker *walker, int slot, Datum value) {
    const Datum old = slot_at(&walker->heap, slot)->value;
    if (old.kind != DATUM_NUMBER)
        return true;
    doubt_copied_position(walker);
    if (value.kind == DATUM_UNKNOWN && (walker->statement->marks & MARK_MOVE))
        motion_move(walker, value);
    if (value.kind != DATUM_NUMBER)
        return false;
    // Any other write places the player against a wall, which this jump never hits.
    if (value.height_kind == HEIGHT_NONE && !term_has_part(&walker->terms, value.id, old.id))
        return false;
    if (value.id != old.id)
        motion_move(walker, number_of_term(walker, term_make(&walker->terms, TERM_SUBTRACT,
                                                             value.id, old.id)));
    return !is_on_ground(walker);
}

static bool is_new_position(const Walker *walker, int slot) {
    const Motion *motion = &walker->game->motion;
    const Slot *written = slot_at(&walker->heap, slot);
    if (!motion->position || walker->statement != motion->position_statement)
        return false;
    if (written->name != slot_at(&walker->heap, motion->position)->name)
        return false;
    return written->value.kind == DATUM_NUMBER &&
           holder_name(walker, slot) == holder_name(walker, motion->position);
}

// Tracks the position or speed into a new slot, since a game may make a new vector on each frame.
static void follow_copies(Walker *walker, int slot, Datum value) {
    Motion *motion = &walker->game->motion;
    if (!number_is_from_launch(walker, value) || !is_persistent(walker, slot))
        return;
    if (is_new_position(walker, slot)) {
        motion->position = slot;
        slot_at(&walker->heap, slot)->is_height = true;
    }
    if (motion->launch && !motion->speed && may_be_speed(walker, slot))
        motion->speed = slot;
}

// An unknown in the launch, gravity or the move is looked up before the next try.
static bool write_unknown(Walker *walker, int slot, Datum value) {
    const Route *route = walker->game->route;
    const bool is_launching = walker->statement == route->launch;
    if (walker->statement == route->move && may_be_position(walker, slot))
        note_unknown(walker, value);
    if ((!is_launching && walker->statement != route->gravity) || !may_be_speed(walker, slot))
        return true;
    note_unknown(walker, value);
    if (is_launching && is_launch_due(walker))
        walker->game->motion.unknown_force = value.text;
    return slot_at(&walker->heap, slot)->value.kind != DATUM_NUMBER;
}

// Whether the write is the first move after the launch, and so shows the position.
static bool shows_position(Walker *walker, int slot, Datum value) {
    const Motion *motion = &walker->game->motion;
    const Route *route = walker->game->route;
    const Datum old = slot_at(&walker->heap, slot)->value;
    if (old.kind != DATUM_NUMBER || motion->is_moved_by_engine || motion->position)
        return false;
    if (!may_be_position(walker, slot))
        return false;
    const bool accumulates = is_added_to(walker, value, old);
    const bool is_move = walker->statement->marks & MARK_MOVE;
    slot_at(&walker->heap, slot)->is_height |= is_move && accumulates;
    if (!accumulates && old.number != 0)
        return false;
    if (number_is_from_launch(walker, value) ||
        (is_move && route->is_flag && !is_before_press(walker)))
        return true;
    // A move of one pixel does not depend on the launch.
    const bool is_soon = motion->launch && walker->frame <= motion->launch_frame + 1;
    return is_soon && fabs(value.number - old.number) == 1 &&
           node_enclosing(walker->statement, NODE_FUNCTION) ==
               node_enclosing(route->move, NODE_FUNCTION);
}

// Called for each write after set-up. May change the value; false if the write is to be skipped.
bool watch_write(Walker *walker, int slot, Datum *value) {
    Motion *motion = &walker->game->motion;
    follow_copies(walker, slot, *value);
    if (trigger_takes_write(walker, slot, value))
        return value->kind == DATUM_NUMBER;
    if (slot == motion->position)
        return write_position(walker, slot, *value);
    const bool is_kept = is_persistent(walker, slot);
    // The launch may set a local copy of the speed.
    const bool is_first_launch =
        walker->statement == walker->game->route->launch && !motion->launch;
    if (!is_kept && is_first_launch && is_launch(walker, slot, *value, INFINITY))
        record_launch(walker, slot, value);
    if (!is_kept || (value->kind != DATUM_NUMBER && slot != motion->speed))
        return value->kind != DATUM_UNKNOWN || write_unknown(walker, slot, *value);

    const Datum old = slot_at(&walker->heap, slot)->value;
    const double change = value->number - (old.kind == DATUM_NUMBER ? old.number : 0);
    if (is_launch(walker, slot, *value, change)) {
        record_launch(walker, slot, value);
        motion->speed = slot;
        return true;
    }
    Slot *written = with_changes_dated(walker, slot);
    written->last_change = fmaxf(written->last_change, (float)fmin(MAX_FLOAT_VALUE, fabs(change)));
    if (slot == motion->speed)
        return write_speed(walker, slot, value);
    if (!shows_position(walker, slot, *value))
        return true;
    motion->position = slot;
    motion->position_statement = walker->statement;
    written->is_height = true;
    return write_position(walker, slot, *value);
}
