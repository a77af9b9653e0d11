// Watching every write, to find the speed and the position, and to measure each frame's move.
#include "game/platforms/platform.h"
#include "game/statements.h"

#include <math.h>

// A change of speed this many times the change at rest is a launch. The margin keeps gravity from
// being taken for one.
#define LAUNCH_SPEED_RATIO 1.5

// Likewise for the size of a move, when the launch only sets a flag.
#define LAUNCH_MOVE_RATIO 2

// Adding no more than the new speed divided by this is taken to be gravity, not a launch.
#define GRAVITY_SPEED_DIVISOR 4

static Symbol holder_name(const Heap *heap, int slot) {
    return object_at(heap, slot_at(heap, slot)->owner)->name;
}

static bool is_y_component(const Walker *walker, int slot) {
    Symbol name = slot_at(&walker->heap, slot)->name;
    return symbol_is(name, "y") ||
           symbol_is(name, walker_has_syntax(walker, SYNTAX_LUA) ? "2" : "1");
}

// Whether the slot keeps its value from one frame to the next.
static bool is_persistent(const Walker *walker, int slot) {
    const Object *owner = object_at(&walker->heap, slot_at(&walker->heap, slot)->owner);
    if (owner->kind == OBJECT_SCOPE)
        return owner->is_captured && slot_at(&walker->heap, slot)->value.kind != DATUM_ABSENT;
    if (owner->kind != OBJECT_VECTOR)
        return true;
    const Object *outer = object_at(&walker->heap, slot_at(&walker->heap, owner->holder)->owner);
    return owner->holder && (outer->kind != OBJECT_SCOPE || outer->is_captured);
}

static bool may_be_speed(const Walker *walker, int slot) {
    Symbol name = is_y_component(walker, slot) ? holder_name(&walker->heap, slot)
                                               : slot_at(&walker->heap, slot)->name;
    unsigned words = words_of(name);
    if (symbol_among(slot_at(&walker->heap, slot)->name, "x z"))
        return false;
    if (name == walker->route->speed)
        return true;
    return (words & WORD_SPEED) &&
           !(words & (WORD_JUMP | WORD_QUANTITY | WORD_PAST | WORD_HORIZONTAL | WORD_INPUT)) &&
           (is_y_component(walker, slot) || (words & WORD_VERTICAL));
}

static bool may_be_position(const Walker *walker, int slot) {
    Symbol name = slot_at(&walker->heap, slot)->name;
    unsigned holder = words_of(holder_name(&walker->heap, slot));
    // The remainder of a whole-pixel move is not a position.
    if (holder_name(&walker->heap, slot) &&
        strstr(symbol_folded(holder_name(&walker->heap, slot)), "remain"))
        return false;
    // Where an engine moves the player, any other vector is a copy of the velocity.
    if (is_y_component(walker, slot) && *walker->platform->callbacks && !(holder & WORD_POSITION) &&
        !(walker->statement->marks & MARK_MOVE))
        return false;
    if (is_y_component(walker, slot))
        return !(holder & (WORD_SPEED | WORD_GRAVITY | WORD_ENEMY | WORD_PAST | WORD_QUANTITY)) &&
               holder_name(&walker->heap, slot) != walker->route->speed;
    return words_name_height(name) ||
           (walker->statement == walker->route->move &&
            statement_subject(walker->statement) == name && !words_have(name, WORD_SPEED));
}

static void note_change(Walker *walker) {
    Motion *motion = &walker->motion;
    for (int i = 0; i < motion->change_count; i++)
        if (motion->changes[i] == walker->statement)
            return;
    if (motion->change_count < COUNT_OF(motion->changes))
        motion->changes[motion->change_count++] = walker->statement;
}

// Records this write as the launch, and flags its term so that number_is_from_launch is true of
// every number computed from it.
static void motion_launch(Walker *walker, int slot, Datum *value) {
    Motion *motion = &walker->motion;
    Terms *terms = &walker->terms;
    Datum old = slot_at(&walker->heap, slot)->value;
    bool adds =
        old.kind == DATUM_NUMBER && old.number != 0 && term_has_part(terms, value->id, old.id) &&
        value->id != old.id &&
        (walker->statement->kind != NODE_ASSIGN || statement_accumulates(walker->statement));
    int launch = term_make(
        terms, TERM_COPY, adds ? term_make(terms, TERM_SUBTRACT, value->id, old.id) : value->id, 0);
    term_at(terms, launch)->flags |= TERM_FROM_LAUNCH;
    value->id = adds ? term_make(terms, TERM_ADD, old.id, launch) : launch;
    motion->speed = slot;
    motion->launch = walker->statement;
    motion->launch_term = launch;
    motion->launches_when_drawn = walker->is_drawing;
    motion->launch_frame = walker->frame;
}

// Whether this write is the launch: the route's launch statement, or a larger change of speed than
// any while the player stood.
static bool is_launch(const Walker *walker, int slot, Datum value, double change) {
    const Motion *motion = &walker->motion;
    if (value.kind != DATUM_NUMBER || value.number == 0 || is_before_press(walker) ||
        !is_on_ground(walker) || !may_be_speed(walker, slot) ||
        walker->scenario.buttons == BUTTONS_RIGHT || value.height_kind != HEIGHT_NONE)
        return false;
    if (motion->launch && walker->statement == walker->route->launch &&
        motion->launch != walker->statement)
        return !number_is_from_launch(walker, value) || slot == motion->speed;
    if (motion->launch)
        return slot == motion->speed && !number_is_from_launch(walker, value);
    // A small addition to an existing speed is gravity.
    if (fabs(change) <= fabs(value.number) / GRAVITY_SPEED_DIVISOR &&
        statement_accumulates(walker->statement))
        return false;
    return (walker->statement->marks & MARK_TO_LAUNCH &&
            walker->statement == walker->route->launch && change != 0) ||
           (fabs(change) > LAUNCH_SPEED_RATIO * slot_at(&walker->heap, slot)->resting_change &&
            (walker->statement != walker->route->gravity || change * walker->up > 0));
}

static void zero_resting_speed(Walker *walker) {
    Slot *speed = slot_at(&walker->heap, walker->motion.speed);
    if (walker->motion.speed && speed->value.kind == DATUM_NUMBER && !walker->motion.launch &&
        !walker->motion.is_launched_by_flag && !walker->route->is_never_stopped &&
        !walker->motion.has_landing)
        speed->value = number_of_term(walker, 0);
}

// Zeroes the speed of a standing player if `statement` holds the game's landing code. A launch that
// adds to the speed keeps the speed at rest, so it matters where in the frame that is zeroed. The
// level is unknown, so the landing is assumed to happen here.
void motion_apply_landing(Walker *walker, const Node *statement) {
    Motion *motion = &walker->motion;
    if (!motion->speed || motion->launch || motion->is_moved_by_engine || !is_on_ground(walker) ||
        (statement->marks & MARK_TO_LAUNCH) || !statement_accumulates(walker->route->launch) ||
        statement->kind == NODE_FUNCTION || statement->kind == NODE_CLASS)
        return;
    for (const Node *above = walker->route->gravity; above; above = above->parent)
        if (above == statement)
            return;
    for (const Node *node = statement; node; node = node_walk(node, statement)) {
        if (statement_stops(node, walker->route->speed) &&
            !(words_of_guards(node) & (WORD_SPECIAL | WORD_INPUT)) &&
            !((words_in(node->first) | words_in(statement->first)) & WORD_ENEMY)) {
            slot_at(&walker->heap, motion->speed)->value = number_of_term(walker, 0);
            motion->has_landing = true;
            return;
        }
    }
}

void motion_move(Walker *walker, Datum distance) {
    Motion *motion = &walker->motion;
    if (distance.kind != DATUM_NUMBER || walker->frame < 0) {
        request_lookup(walker, distance.text);
        if (motion->launch && !motion->guess)
            motion->guess =
                walker_guess(walker, walker->statement,
                             "could not work out %s, which changes the position", distance.text);
        return;
    }
    if (is_on_ground(walker)) {
        bool is_moved_by_launch =
            number_is_from_launch(walker, distance) || (motion->launch && motion->up != 0);
        if (motion->up == 0 && distance.number != 0 &&
            (is_moved_by_launch || (motion->launch && distance.number * distance.number == 1)))
            motion->up = distance.number > 0 ? 1 : -1;
        // A launch that only sets a flag is detected by a move larger than any made while standing.
        if (!motion->launch && !is_before_press(walker) && distance.number != 0 &&
            fabs(distance.number) > LAUNCH_MOVE_RATIO * motion->resting_move &&
            walker->scenario.buttons != BUTTONS_RIGHT && (walker->statement->marks & MARK_MOVE) &&
            walker->route->is_flag) {
            motion->up = distance.number > 0 ? 1 : -1;
            motion->launch = walker->route->launch;
            motion->launch_frame = walker->frame;
            motion->is_launched_by_flag = true;
        }
        if (!motion->launch)
            motion->resting_move = fmax(motion->resting_move, fabs(distance.number));
        // A move down means that the supposed launch was only gravity.
        if (motion->launch && distance.number * motion->up < 0 &&
            motion->launch != walker->route->launch)
            motion->launch = NULL;
        if (!motion->launch || !(distance.number * motion->up > 0)) {
            zero_resting_speed(walker);
            return;
        }
        motion->lift_off_frame = walker->frame;
        motion->move = walker->statement;
        motion->moves_when_drawn = walker->is_drawing;
    }
    Datum speed = slot_at(&walker->heap, motion->speed)->value;
    if (!motion->moved && speed.kind == DATUM_NUMBER)
        motion->speed_at_move = speed.id;
    motion->moved = term_make(&walker->terms, TERM_ADD, motion->moved, distance.id);
    motion->move_count++;
    motion->risen = term_make(&walker->terms, TERM_ADD, motion->risen, distance.id);
    note_change(walker);
}

// The engine moves its body by a velocity.
void motion_move_by_speed(Walker *walker, Datum velocity, int step) {
    Datum speed = vector_part(walker, velocity, 1);
    walker->motion.is_moved_by_engine = true;
    motion_move(walker,
                step ? operate(walker, OP_MULTIPLY, speed, number_of_term(walker, step)) : speed);
}

static bool write_speed(Walker *walker, int slot, Datum *value) {
    Motion *motion = &walker->motion;
    Datum old = slot_at(&walker->heap, slot)->value;
    if (value->kind != DATUM_NUMBER) {
        request_lookup(walker, value->text);
        if (motion->launch && !motion->guess)
            motion->guess =
                walker_guess(walker, walker->statement,
                             "could not work out %s, which changes the speed", value->text);
        return old.kind != DATUM_NUMBER;
    }
    motion->has_gravity_at_rest |= !motion->launch && value->number != 0;
    if (motion->launch && value->number != old.number) {
        if (!motion->gravity_statement && walker->statement != motion->launch)
            motion->gravity_statement = walker->statement;
        map_set(&walker->followed, walker->statement, 0, 1);
        note_change(walker);
    }
    // A speed assigned in flight, as a held button may do, also counts as coming from the launch.
    if (motion->launch && !number_is_from_launch(walker, *value) && value->number != 0) {
        value->id = term_make(&walker->terms, TERM_COPY, value->id, 0);
        term_at(&walker->terms, value->id)->flags |= TERM_FROM_LAUNCH;
    }
    return true;
}

// Records a guess if the position may go through a pygame Rect, which would round it. A Rect passed
// as an argument has no known type, so the sign looked for is a position copied between a variable
// and some object's y.
static void doubt_copied_position(Walker *walker) {
    Motion *motion = &walker->motion;
    const Node *statement = walker->statement;
    double risen = term_at(&walker->terms, motion->risen)->value;
    if (!node_is(statement, NODE_ASSIGN) || statement->operation != OP_NONE ||
        is_on_ground(walker) || motion->is_rounded || motion->guess || risen == round(risen) ||
        !walker_has_syntax(walker, SYNTAX_INDENTS) || walker_has_syntax(walker, SYNTAX_GDSCRIPT))
        return;
    const Node *target = statement->first, *source = target->next;
    const Object *owner = object_at(&walker->heap, slot_at(&walker->heap, motion->position)->owner);
    bool is_copy = node_is(source, NODE_NAME) || node_is(source, NODE_MEMBER);
    const Node *member = owner->kind == OBJECT_OPAQUE && !owner->type ? target : source;
    if (is_copy && node_is(member, NODE_MEMBER) && symbol_is(member->name, "y"))
        motion->guess = walker_guess(
            walker, statement, "the position goes through %s, which would round it if it is a Rect",
            node_last_name(member->first));
}

static bool write_position(Walker *walker, int slot, Datum *value) {
    Datum old = slot_at(&walker->heap, slot)->value;
    if (old.kind != DATUM_NUMBER)
        return true;
    doubt_copied_position(walker);
    bool continues =
        value->kind == DATUM_NUMBER &&
        (value->height_kind != HEIGHT_NONE || term_has_part(&walker->terms, value->id, old.id));
    if (value->kind == DATUM_UNKNOWN && (walker->statement->marks & MARK_MOVE))
        motion_move(walker, *value);
    // Any other write places the player against a wall, which this jump never hits.
    if (!continues)
        return false;
    Datum distance =
        number_of_term(walker, term_make(&walker->terms, TERM_SUBTRACT, value->id, old.id));
    if (value->id != old.id)
        motion_move(walker, distance);
    return !is_on_ground(walker);
}

// Tracks the position or speed into a new slot, since a game may make a new vector on each frame.
static void follow_copies(Walker *walker, int slot, Datum value) {
    Motion *motion = &walker->motion;
    const Slot *written = slot_at(&walker->heap, slot);
    if (motion->position && walker->statement == motion->position_statement &&
        written->name == slot_at(&walker->heap, motion->position)->name &&
        number_is_from_launch(walker, value) && written->value.kind == DATUM_NUMBER &&
        is_persistent(walker, slot) &&
        holder_name(&walker->heap, slot) == holder_name(&walker->heap, motion->position)) {
        motion->position = slot;
        slot_at(&walker->heap, slot)->is_height = true;
    }
    if (motion->launch && !motion->speed && number_is_from_launch(walker, value) &&
        is_persistent(walker, slot) && may_be_speed(walker, slot))
        motion->speed = slot;
}

// Called for each write after set-up. May change the value; false if the write is to be skipped.
bool motion_write(Walker *walker, int slot, Datum *value) {
    Motion *motion = &walker->motion;
    follow_copies(walker, slot, *value);
    if (slot == motion->position)
        return write_position(walker, slot, value);
    Datum old = slot_at(&walker->heap, slot)->value;
    // The launch may set a local copy of the speed.
    if (walker->statement == walker->route->launch && !motion->launch &&
        !is_persistent(walker, slot) && is_launch(walker, slot, *value, INFINITY)) {
        const int speed = motion->speed;
        motion_launch(walker, slot, value);
        motion->speed = speed;
        map_set(&walker->followed, walker->statement, 0, 1);
        return true;
    }
    if ((value->kind != DATUM_NUMBER && slot != motion->speed) || !is_persistent(walker, slot)) {
        const Route *route = walker->route;
        bool is_needed =
            value->kind == DATUM_UNKNOWN &&
            (walker->statement == route->launch || walker->statement == route->gravity) &&
            may_be_speed(walker, slot);
        if (is_needed)
            request_lookup(walker, value->text);
        if (is_needed && is_launch_due(walker) && walker->statement == route->launch)
            motion->unknown_force = value->text;
        if (value->kind == DATUM_UNKNOWN && walker->statement == route->move &&
            may_be_position(walker, slot))
            request_lookup(walker, value->text);
        return !is_needed || old.kind != DATUM_NUMBER;
    }
    double change = value->number - (old.kind == DATUM_NUMBER ? old.number : 0);
    if (is_launch(walker, slot, *value, change)) {
        motion_launch(walker, slot, value);
        map_set(&walker->followed, walker->statement, 0, 1);
        return true;
    }
    Slot *written = slot_at(&walker->heap, slot);
    written->last_change = fmaxf(written->last_change, (float)fmin(MAX_FLOAT_VALUE, fabs(change)));
    if (slot == motion->speed)
        return write_speed(walker, slot, value);
    if (old.kind != DATUM_NUMBER || motion->is_moved_by_engine || motion->position ||
        !may_be_position(walker, slot))
        return true;
    bool accumulates = term_has_part(&walker->terms, value->id, old.id) && value->id != old.id;
    bool is_move = (walker->statement->marks & MARK_MOVE) != 0;
    written->is_height |= is_move && accumulates;
    bool is_pixel_step = motion->launch && fabs(change) == 1 &&
                         walker->frame <= motion->launch_frame + 1 &&
                         node_enclosing(walker->statement, NODE_FUNCTION) ==
                             node_enclosing(walker->route->move, NODE_FUNCTION);
    if ((accumulates || old.number == 0) &&
        (number_is_from_launch(walker, *value) || is_pixel_step ||
         (is_move && walker->route->is_flag && !is_before_press(walker)))) {
        motion->position = slot;
        motion->position_statement = walker->statement;
        written->is_height = true;
        return write_position(walker, slot, value);
    }
    return true;
}
