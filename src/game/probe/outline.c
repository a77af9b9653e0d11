#include "game/probe/outline.h"

#include "game/guess/statements.h"
#include "game/guess/words.h"

#include <math.h>

enum {
    MAX_RISE_STEPS = 400, // a longer rise is taken to have no apex

    MAX_TRIES = 3 // evaluations of a statement; each may look up a name that the last lacked
};

// The source offset in `routine` of the statement, or of the call that leads to it; -1 if neither
// is there.
static long offset_in(const Route *route, const Node *routine, Node *statement) {
    for (int hops = 0; statement && hops < MAX_HOPS; hops++) {
        const Node *own = enclosing_routine(statement);
        if (own == routine)
            return statement->start;
        statement = NULL;
        for (int i = 0; i < route->hop_count && !statement; i++)
            statement = route->hop[i].function == own ? route->hop[i].call : NULL;
    }
    return -1;
}

// Whether gravity acts between the launch and the next move, which may be in the next frame.
static bool has_gravity_first(const Route *route, bool launch_adds) {
    if (!route->move)
        return true;
    Node *above = route->gravity;
    for (int hops = 0;
         above && offset_in(route, enclosing_routine(above), route->move) < 0 && hops < MAX_HOPS;
         hops++) {
        const Node *own = enclosing_routine(above);
        above = NULL;
        for (int i = 0; i < route->hop_count && !above; i++)
            above = route->hop[i].function == own ? route->hop[i].call : NULL;
    }
    if (!above)
        return true;
    const Node *frame = enclosing_routine(above);
    long gravity = offset_in(route, frame, route->gravity),
         move = offset_in(route, frame, route->move);
    long launch = offset_in(route, frame, route->launch);
    if (move < gravity)
        return launch > move && launch < gravity;
    if (launch > gravity && launch < move)
        return launch_adds;
    return launch < 0 || launch > move || !(words_of_guards(route->gravity) & WORD_GROUND) ||
           (words_in(route->launch->parent) & WORD_ON_GROUND);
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
    for (int tries = 0;
         tries < MAX_TRIES && value.kind == DATUM_UNKNOWN && operation <= OP_SUBTRACT; tries++) {
        value = vector_part(
            walker, walk_statement_alone(walker, statement, operand, walker->game->actor), 1);
        request_lookup(walker, value.kind == DATUM_UNKNOWN ? value.text : NULL);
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
    bool adds = statement_accumulates(statement) && walker->overwritten.kind == DATUM_NUMBER;
    Datum effect =
        adds ? operate(walker, OP_SUBTRACT, walker->written, walker->overwritten) : walker->written;
    bool is_known = effect.kind == DATUM_NUMBER && (adds || !statement_accumulates(statement));
    return is_known || statement->kind != NODE_ASSIGN ? effect : operand_of(walker, statement);
}

static int move_by(Walker *walker, int speed, bool is_up_positive) {
    const Route *route = walker->game->route;
    const Node *move = route->move;
    Symbol call =
        move ? symbol_folded(node_last_name(move->kind == NODE_ASSIGN ? move->first->next : move))
             : NULL;
    bool has_step = walker_has_syntax(walker, SYNTAX_GDSCRIPT) || (call && strstr(call, "slide")) ||
                    walker->game->fixed_rate ||
                    (words_in(move ? move : route->gravity) & WORD_TIME_STEP) ||
                    (route->gravity->kind == NODE_DECLARE &&
                     (term_at(&walker->terms, speed)->flags & TERM_FROM_STEP));
    // A "dt" that counts frames is 1.
    has_step = has_step && !walker->game->scenario.counts_delta_in_frames;
    int moved = has_step ? term_make(&walker->terms, TERM_MULTIPLY, speed, walker->game->fixed_step)
                         : speed;
    // pygame's Rect keeps whole pixels, and its y points down.
    if (!move || !walker_has_syntax(walker, SYNTAX_PYTHON) ||
        !node_mentions(move->first, symbol_from("rect")))
        return moved;
    return term_rounded(&walker->terms, moved,
                        (is_up_positive ? ceil : floor)(term_at(&walker->terms, moved)->value));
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
    if (has_gravity_first(route, statement_accumulates(route->launch)))
        speed = term_make(terms, TERM_ADD, speed, pull.id);
    while (!track.landing &&
           track.steps.count < (track.rise ? 3 * MAX_RISE_STEPS : MAX_RISE_STEPS)) {
        track_add_step(walker, &track,
                       (Step){.moved = move_by(walker, speed, force.number > 0), .speed = speed});
        speed = term_make(terms, TERM_ADD, speed, pull.id);
    }
    return track;
}
