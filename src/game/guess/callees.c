// Which function a call reaches, and with what arguments, where the code does not say.
#include "game/guess/guess.h"

static bool is_due(const Walker *walker, const CallEdge *hop) {
    const bool leads_to_motion = (hop->call->marks | hop->function->marks) & MARK_TO_MOTION;
    return leads_to_motion || is_launch_due(walker) || !words_have(hop->function->name, WORD_JUMP);
}

static Datum routed_callee(Walker *walker, Call *call, const CallEdge *hop) {
    const Datum routed = function_at(walker, hop->function);
    if (routed.self)
        call->receiver = datum_object(routed.self);
    return routed;
}

// For a call on the route, the function that the route expects where the receiver is unknown.
Datum guess_callee(Walker *walker, Call *call, Datum found) {
    const Heap *heap = &walker->heap;
    const Route *route = walker->game->route;
    const bool is_known =
        datum_is(heap, found, OBJECT_FUNCTION) || datum_is(heap, found, OBJECT_CLASS);
    walker->game->has_reached_launch |= call->node == route->launch && !is_before_press(walker);
    if (is_known)
        return found;
    const Trigger *trigger = walker->game->scenario.trigger;
    for (int i = 0; is_on_way_to_trigger(walker, call->node) && i < trigger->hop_count; i++)
        if (trigger->hop[i].call == call->node)
            return routed_callee(walker, call, &trigger->hop[i]);
    for (const CallEdge *hop = route->hop; hop < route->hop + route->hop_count; hop++)
        if (hop->call && hop->call == call->node && is_due(walker, hop))
            return routed_callee(walker, call, hop);
    return found;
}

// The "force" of a Jump(force) whose caller is not known is taken to be the player's jumpForce.
static Datum guess_launch_argument(Walker *walker, const Node *parameter) {
    const Heap *heap = &walker->heap;
    const Node *launch = walker->game->route->launch;
    if (parameter->parent->parent != node_enclosing(launch, NODE_FUNCTION))
        return datum_unknown(parameter->name);
    Symbol longer = symbol_folded(symbol_printf("jump%s", parameter->name));
    Symbol same = words_have(parameter->name, WORD_JUMP) ? symbol_folded(parameter->name) : longer;
    for (int slot = object_at(heap, walker_self(walker))->first_slot; slot;
         slot = slot_at(heap, slot)->next) {
        const Slot *field = slot_at(heap, slot);
        if (symbol_folded(field->name) == longer || symbol_folded(field->name) == same)
            return number_guessed(walker, field->value, launch,
                                  "the jump function's argument was not found; assuming %s",
                                  field->name);
    }
    return datum_unknown(parameter->name);
}

static bool names_time_step(const Route *route, Symbol name) {
    if (symbol_among(name, "time t"))
        return node_mentions(route->gravity, name);
    return words_have(name, WORD_TIME_STEP) || symbol_is(name, "step");
}

// For an argument that is missing or unknown: the one object of its type if the project defines
// that type, or else a guess from its name.
Datum guess_argument(Walker *walker, const Node *parameter, const Call *call, Datum given) {
    const Game *game = walker->game;
    const bool is_given = given.kind != DATUM_ABSENT;
    Symbol name = parameter->name;
    const int class = class_named(walker, parameter->type, parameter->file);
    // A variable that is declared with no value, and that no editor fills in, is null.
    const bool is_null =
        (given.flags & DATUM_IS_MISSING) && given.likely_truth < 0 && walker->frame >= 0;
    if (class && is_null && !(parameter->parent->parent->marks & MARK_TO_MOTION))
        return given;
    if (class && object_at(&walker->heap, given.id)->first_slot == 0)
        return datum_object(instance_of(walker, class));
    if (is_given && !(walker->frame >= 0 && words_have(name, WORD_TIME_STEP)))
        return given;
    if (!is_given && call->node && walker_has_syntax(walker, SYNTAX_LUA | SYNTAX_JAVASCRIPT))
        return datum_nil();

    if (names_time_step(game->route, name)) {
        const double scale = game->scenario.counts_delta_in_frames ? game->rate : 1;
        return number_of_term(walker, term_scaled(&walker->terms, game->delta, scale));
    }
    const bool names_actor =
        words_have(name, WORD_PLAYER) || symbol_among(name, "e entity ent obj object actor o");
    if (game->actor && names_actor)
        return datum_object(game->actor);
    if (call->node)
        return datum_unknown(name);
    return guess_launch_argument(walker, parameter);
}
