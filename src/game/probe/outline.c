#include "game/probe/outline.h"

#include "game/guess/statements.h"
#include "game/guess/words.h"

#include <math.h>

enum {
    MAX_RISE_STEPS = 400, // a longer rise is taken to have no apex

    MAX_TRIES = 3 // evaluations of a statement; each may look up a name that the last lacked
};

// The call on the route that leads to the statement's function; NULL for none.
static Node *call_leading_to(const Route *route, Node *statement) {
    const Node *routine = enclosing_routine(statement);
    for (int i = 0; i < route->hop_count; i++)
        if (route->hop[i].function == routine)
            return route->hop[i].call;
    return NULL;
}

// The source offset in `routine` of the statement, or of the call that leads to it; -1 if neither
// is there.
static long offset_in(const Route *route, const Node *routine, Node *statement) {
    for (int hops = 0; statement && hops < MAX_HOPS; hops++) {
        if (enclosing_routine(statement) == routine)
            return statement->start;
        statement = call_leading_to(route, statement);
    }
    return -1;
}

// The innermost function that leads to both gravity and the move; NULL for none.
static const Node *find_frame(const Route *route) {
    Node *above = route->gravity;
    for (int hops = 0; above && hops < MAX_HOPS; hops++) {
        if (offset_in(route, enclosing_routine(above), route->move) >= 0)
            return enclosing_routine(above);
        above = call_leading_to(route, above);
    }
    return NULL;
}

// Whether gravity acts between the launch and the next move, which may be in the next frame.
static bool has_gravity_first(const Route *route) {
    const Node *frame = find_frame(route);
    if (!frame)
        return true;
    const long gravity = offset_in(route, frame, route->gravity);
    const long move = offset_in(route, frame, route->move);
    const long launch = offset_in(route, frame, route->launch);
    if (move < gravity)
        return launch > move && launch < gravity;
    if (launch > gravity && launch < move)
        return statement_accumulates(route->launch);
    if (launch < 0 || launch > move)
        return true;
    // Gravity that acts only in the air waits a frame, unless the launch itself leaves the ground.
    const bool waits_for_air = words_of_guards(route->gravity) & WORD_GROUND;
    return !waits_for_air || (words_in(route->launch->parent) & WORD_ON_GROUND);
}

// The value of "b" in "a = b", "a += b" or "a = a + b", for when "a" cannot be evaluated.
static Datum operand_of(Walker *walker, Node *statement) {
    Node *operand = statement->first->next;
    Operation operation = statement->operation;
    if (operation == OP_NONE && statement_accumulates(statement)) {
        if (operand->kind != NODE_BINARY || !nodes_match(operand->first, statement->first))
            return datum_unknown(NULL);
        operation = operand->operation;
        operand = operand->first->next;
    }
    Datum value = datum_unknown(NULL);
    if (operation > OP_SUBTRACT)
        return value;
    for (int tries = 0; tries < MAX_TRIES && value.kind == DATUM_UNKNOWN; tries++) {
        value = vector_part(
            walker, walk_statement_alone(walker, statement, operand, walker->game->actor), 1);
        if (value.kind == DATUM_UNKNOWN)
            request_lookup(walker, value.text);
    }
    return operation == OP_SUBTRACT ? negate(walker, value) : value;
}

// The value that the statement assigns, or the amount that it adds if it accumulates.
static Datum effect_of(Walker *walker, Node *statement) {
    walker->written = walker->overwritten = datum_unknown(NULL);
    for (size_t wanted = SIZE_MAX, tries = 0;
         wanted != walker->game->wanted.count && tries < MAX_TRIES; tries++) {
        wanted = walker->game->wanted.count;
        walk_statement_alone(walker, statement, statement, walker->game->actor);
        if (walker->written.kind == DATUM_UNKNOWN)
            request_lookup(walker, walker->written.text);
    }
    Datum effect = walker->written;
    if (statement_accumulates(statement))
        effect = operate(walker, OP_SUBTRACT, walker->written, walker->overwritten);
    if (effect.kind == DATUM_NUMBER)
        return effect;
    return statement->kind == NODE_ASSIGN ? operand_of(walker, statement) : walker->written;
}

static bool moves_by_time_step(const Walker *walker, int speed) {
    const Route *route = walker->game->route;
    const Node *move = route->move;
    // A "dt" that counts frames is 1.
    if (walker->game->scenario.counts_delta_in_frames)
        return false;
    if (walker->game->fixed_rate || (words_in(move ? move : route->gravity) & WORD_TIME_STEP))
        return true;
    return route->gravity->kind == NODE_DECLARE &&
           (term_at(&walker->terms, speed)->flags & TERM_FROM_STEP);
}

static int move_by(Walker *walker, int speed, bool is_up_positive) {
    const Node *move = walker->game->route->move;
    int moved = speed;
    if (moves_by_time_step(walker, speed))
        moved = term_make(&walker->terms, TERM_MULTIPLY, speed, walker->game->fixed_step);
    if (!move || !walker_has_syntax(walker, SYNTAX_PYTHON) ||
        !node_mentions(move->first, symbol_from("rect")))
        return moved;
    // pygame's Rect keeps whole pixels, and its y points down.
    const double exact = term_at(&walker->terms, moved)->value;
    return term_rounded(&walker->terms, moved, is_up_positive ? ceil(exact) : floor(exact));
}

Track outline_follow(Walker *walker) {
    const Route *route = walker->game->route;
    Terms *terms = &walker->terms;
    Track track = {.distance = NAN,
                   .motion = {.launch = route->launch,
                              .gravity_statement = route->gravity,
                              .move = route->move ? route->move : route->gravity}};
    if (!route->gravity || route->is_flag)
        return (Track){.rise = 0};
    heap_restore(&walker->heap);
    walker->game->motion = (Motion){.lift_off_frame = -1};
    walker->game->scenario = (Scenario){.press = NEVER, .release = NEVER};
    walker->frame = 0;
    walker->game->delta = walker->game->fixed_step;
    Datum pull = effect_of(walker, route->gravity), force = effect_of(walker, route->launch);
    // A rise this long means that the time step counts frames, not seconds.
    if (pull.kind == DATUM_NUMBER && fabs(force.number) > MAX_RISE_STEPS * fabs(pull.number)) {
        walker->game->scenario.counts_delta_in_frames = true;
        pull = effect_of(walker, route->gravity);
    }
    if (pull.kind != DATUM_NUMBER || force.kind != DATUM_NUMBER ||
        !(pull.number * force.number < 0))
        return (Track){.rise = 0};
    int speed = track.motion.launch_term = term_make(terms, TERM_COPY, force.id, 0);
    term_at(terms, speed)->flags |= TERM_FROM_LAUNCH;
    track.motion.up = copysign(1, force.number);
    track.motion.rounding = route->move;
    if (has_gravity_first(route))
        speed = term_make(terms, TERM_ADD, speed, pull.id);
    while (!track.landing &&
           track.steps.count < (track.rise ? 3 * MAX_RISE_STEPS : MAX_RISE_STEPS)) {
        track_add_step(walker, &track,
                       (Step){.moved = move_by(walker, speed, force.number > 0), .speed = speed});
        speed = term_make(terms, TERM_ADD, speed, pull.id);
    }
    return track;
}
