// Answers ground and collision tests: the player stands until the first move up, and then touches
// nothing.
#include "game/guess/guess.h"

#include "game/engines/state.h"

#include <math.h>

// Whether the statement sets a flag from the engine's own test. Such a flag may lag a frame behind
// the move, so sense_flag leaves it as the game sets it.
bool is_set_from_floor_test(const Node *statement) {
    const Node *test = statement->kind == NODE_ASSIGN ? statement->first->next : NULL;
    const Node *condition = node_enclosing(statement, NODE_IF);
    if (test && test->kind != NODE_CALL && condition)
        test = condition->first;
    return node_is(test, NODE_CALL) &&
           symbol_among(symbol_folded(node_last_name(test)), "isonfloor checksphere overlapcircle");
}

static bool may_be_contact_flag(const Walker *walker, const Slot *flag, unsigned words) {
    const Datum value = flag->value;
    if (flag->is_from_floor_test || object_at(&walker->heap, flag->owner)->kind == OBJECT_SCOPE)
        return false;
    if (words & (WORD_QUANTITY | WORD_PAST | WORD_SPEED | WORD_INPUT))
        return false;
    if ((words & WORD_SPECIAL) && !(words & WORD_IN_AIR))
        return false;
    const bool is_bit = value.kind == DATUM_NUMBER && (value.number == 0 || value.number == 1);
    if (is_bit || value.kind == DATUM_NIL)
        return words & (WORD_ON_GROUND | WORD_AIR);
    return value.kind == DATUM_BOOL;
}

// 1 or -1 for what the flag should be now, and 0 to leave it.
static int sensed_truth(const Walker *walker, Symbol name, unsigned words) {
    const Motion *motion = &walker->game->motion;
    const bool has_flown = !is_on_ground(walker) && walker->frame > motion->lift_off_frame;
    const bool is_standing = is_on_ground(walker) && !motion->launch;
    const bool is_ground =
        (words & WORD_ON_GROUND) || symbol_among(symbol_folded(name), "ground floor below");
    if (is_ground && (has_flown || is_standing))
        return is_standing ? 1 : -1;
    if ((words & WORD_IN_AIR) && has_flown)
        return 1;
    if ((words & WORD_IN_AIR) && is_standing && !walker->game->route->is_flag)
        return -1;
    return (words & WORD_AIR) && is_before_press(walker) ? -1 : 0;
}

static bool is_in_collision_code(const Node *statement) {
    const unsigned words =
        words_of_guards(statement) | words_in(statement->first->next) | words_of_routine(statement);
    return words & WORD_COLLISION;
}

// Such a flag is the level's to set, so the code alone is no other way to decide it.
static bool is_set_on_collision(Walker *walker, Symbol name) {
    enum { NOT_SEARCHED, IS_SET, IS_NOT_SET };
    Map *known = &walker->game->record->collision_flags;
    if (map_get(known, name, 0) != NOT_SEARCHED)
        return map_get(known, name, 0) == IS_SET;
    const FileSet files =
        codebase_mentions(walker->codebase, name, NAME_ASSIGNED, walker->statement->file);
    bool is_set = false;
    for (int i = 0; i < files.count && !is_set; i++) {
        const Node *root = codebase_tree(walker->codebase, files.file[i]);
        for (const Node *node = root; node && !is_set; node = node_walk(node, root))
            is_set = node->kind == NODE_ASSIGN && node_last_name(node->first) == name &&
                     is_in_collision_code(node);
    }
    map_set(known, name, 0, is_set ? IS_SET : IS_NOT_SET);
    return is_set;
}

static const char AS_CONTACT[] = "was taken, for its name, to tell whether the player stands";

// Updates a flag such as on_ground as the game's collision code would, if it had a level.
void sense_flag(Walker *walker, int slot) {
    Slot *flag = slot_at(&walker->heap, slot);
    const unsigned words = words_of(flag->name);
    if (walker->frame < 0 || !may_be_contact_flag(walker, flag, words))
        return;
    const int sensed = sensed_truth(walker, flag->name, words);
    if (sensed == 0)
        return;
    const bool agrees = (flag->value.number != 0) == (sensed > 0);
    Symbol name = flag->name;
    if (agrees || is_set_on_collision(walker, name) ||
        choose_to_overrule(walker, walker->statement, name, AS_CONTACT))
        flag->value = datum_bool(sensed > 0);
}

static bool is_point_below(const Walker *walker, Datum point, const Node *node) {
    const Motion *motion = &walker->game->motion;
    const double height = slot_at(&walker->heap, motion->position)->value.number;
    const bool is_known = motion->position && point.height_kind == HEIGHT_ABSOLUTE;
    if (is_known && walker_has_syntax(walker, SYNTAX_GML) &&
        (point.number - height) * motion->up < 0)
        return true;
    if (!node_is(node, NODE_BINARY) || node->operation != OP_ADD)
        return false;
    return (words_in(node->first) & WORD_VERTICAL) && !(words_in(node->first->next) & WORD_SPEED);
}

static bool is_direction_down(const Walker *walker, Datum vector) {
    const Datum y = heap_get(&walker->heap, datum_fields(vector), "y");
    if (!is_vector(walker, vector) || y.height_kind != HEIGHT_NONE)
        return false;
    return y.number * walker->game->up == -1 && heap_get(&walker->heap, vector.id, "x").number == 0;
}

// Whether an argument is a point below the player, such as "y + 1", or the way down.
static bool looks_below(const Walker *walker, const Call *call) {
    for (int i = 0; i < call->count; i++)
        if (is_point_below(walker, call->argument[i], call->argument_node[i]) ||
            is_direction_down(walker, call->argument[i]))
            return true;
    return false;
}

// Whether it asks about where the launch takes the player.
static bool looks_ahead(const Walker *walker, const Call *call) {
    for (int i = 0; i < call->count; i++) {
        Datum argument = call->argument[i];
        if (is_vector(walker, argument))
            argument = heap_get(&walker->heap, argument.id, "y");
        if (number_is_from_launch(walker, argument))
            return true;
    }
    return false;
}

static Symbol name_of(const Call *call) {
    return call->node ? node_last_name(call->node) : call->name;
}

static bool is_ground_test(const Call *call) {
    const unsigned words = words_of(name_of(call));
    if (words & (WORD_SPECIAL | WORD_PAST | WORD_JUMP))
        return false;
    if ((words & WORD_ON_GROUND) ||
        symbol_among(call->name, "checkbottom collidebottom touchesbottom"))
        return true;
    if (!(words & WORD_GROUND) || strncmp(call->name, "get", 3) == 0)
        return false;
    if (words & (WORD_SPEED | WORD_INPUT | WORD_VERTICAL | WORD_POSITION | WORD_UPDATE))
        return false;
    if ((words & WORD_QUANTITY) && !strstr(call->name, "check"))
        return false;
    return !symbol_among(call->name, "floor floori floorf floortoint down");
}

static bool is_collision_test(const Call *call, bool is_defined) {
    const unsigned words = words_of(name_of(call));
    if (!(words & WORD_COLLISION) || (words & (WORD_UPDATE | WORD_SET_UP)))
        return false;
    return !is_defined || !words_contain(call->name, "resolve handle get");
}

// Such as "x + speed", with no look below.
static bool looks_aside(const Call *call) {
    const Node *first = call->argument_node[0];
    return node_is(first, NODE_BINARY) && symbol_is(first->first->name, "x") &&
           symbol_is(call_argument_name(call, 1), "y");
}

static bool is_round_probe(const Call *call) {
    return call->node && symbol_among(call->name, "checksphere overlapcircle");
}

// Unity's spheres and circles touch the floor until the player has risen by their radius, if they
// are centred on it. The level and the scene decide that, so the reach is a choice.
static bool touches_ground(Walker *walker, const Call *call) {
    const Datum radius = call_argument(call, 1);
    if (is_on_ground(walker))
        return true;
    if (!is_round_probe(call) || radius.kind != DATUM_NUMBER)
        return false;
    const double risen = fabs(term_at(&walker->terms, walker->game->motion.risen)->value);
    return risen < radius.number && risen < choose_probe_reach(walker, call->node, radius.number);
}

static bool looks_for_floor(const Walker *walker, const Call *call, bool is_defined) {
    if (looks_aside(call))
        return false;
    unsigned words = call->node ? words_in(call->node) : words_of(call->name);
    if (call->node && node_is(call->node->parent, NODE_ASSIGN))
        words |= words_of(node_last_name(call->node->parent->first)) & WORD_ON_GROUND;
    // GameMaker's third argument is what to look for, and a wall is also a floor there.
    Symbol sought = call_argument_name(call, 2);
    const bool seeks_other =
        words_have(sought, WORD_SPECIAL) && !strstr(symbol_folded(sought), "wall");
    if (seeks_other || (words & WORD_ENEMY))
        return false;
    if (looks_below(walker, call))
        return true;
    if ((words & WORD_SPECIAL) || (is_defined && walker->game->motion.launch))
        return false;
    return words & (WORD_GROUND | WORD_ON_GROUND);
}

static Datum unlikely_contact(const Call *call) {
    return (Datum){.kind = DATUM_UNKNOWN,
                   .likely_truth = -1,
                   .flags = DATUM_DEPENDS_ON_LEVEL,
                   .text = name_of(call)};
}

// DATUM_ABSENT if the call's name does not ask about the ground or a wall.
static Datum answer_contact(Walker *walker, const Call *call, bool is_defined) {
    if (is_ground_test(call))
        return datum_bool(is_on_ground(walker) && !looks_ahead(walker, call));
    if (!is_collision_test(call, is_defined))
        return datum_absent();
    // A round probe is centred on the player, and so is carried by the launch.
    const bool is_ahead = !is_round_probe(call) && looks_ahead(walker, call);
    if (looks_for_floor(walker, call, is_defined) && !is_ahead) {
        if (touches_ground(walker, call))
            return (Datum){.kind = DATUM_BOOL, .number = 1, .flags = DATUM_DEPENDS_ON_LEVEL};
        if (!is_defined && walker_has_syntax(walker, SYNTAX_CSHARP_OR_JAVA))
            return (Datum){.kind = DATUM_BOOL, .text = name_of(call)};
    }
    if (!walker_has_syntax(walker, SYNTAX_GML))
        return unlikely_contact(call);
    return is_defined || strstr(call->name, "meeting") ? datum_bool(false) : datum_nil();
}

// Any other call returns an unknown, which depends on the level if an argument does.
Datum guess_unknown_call(Walker *walker, const Call *call) {
    Datum result = answer_contact(walker, call, false);
    if (result.kind != DATUM_ABSENT) {
        walker->game->level_guesses++;
        return result;
    }
    result = opaque_new(walker, name_of(call));
    // A call that creates an object is likely to succeed, whatever position it is given.
    const bool creates = (words_of(result.text) & (WORD_SET_UP | WORD_COLLISION)) == WORD_SET_UP;
    result.likely_truth = creates ? 1 : 0;
    for (int i = 0; i < call->count; i++) {
        const Datum argument = call->argument[i];
        const bool is_of_level =
            argument.height_kind != HEIGHT_NONE || (argument.flags & DATUM_DEPENDS_ON_LEVEL);
        if (is_of_level && !creates)
            result.flags |= DATUM_DEPENDS_ON_LEVEL;
        if (argument.kind == DATUM_TEXT && words_of(argument.text) && !words_of(result.text))
            result.text = argument.text;
    }
    return result;
}

static bool moves_player(const Walker *walker, const Node *function) {
    for (const Node *node = function; node; node = node_walk(node, function))
        if (statement_subject(node) == walker->game->route->speed || statement_sets_height(node))
            return true;
    return false;
}

// The project's own test is evaluated. The scenario answers in its place once it has turned out to
// depend on the level.
static Datum call_contact_test(Walker *walker, Datum function, const Call *call, Datum contact) {
    Game *game = walker->game;
    const Node *node = object_at(&walker->heap, function.id)->node;
    const int level_guesses = game->level_guesses;
    if (map_get(&game->record->level_tests, node, 0)) {
        game->level_guesses++;
        return contact;
    }
    const Datum result = call_function(walker, function, call);
    if (result.kind == DATUM_UNKNOWN || game->level_guesses > level_guesses) {
        if (!moves_player(walker, node))
            map_set(&game->record->level_tests, node, 0, 1);
        return contact;
    }
    // With no level loaded, the game's own test may find no floor.
    if (contact.kind != DATUM_BOOL || truth_of(walker, result) == truth_of(walker, contact))
        return result;
    const Node *place = call->node ? call->node : walker->statement;
    return choose_to_overrule(walker, place, name_of(call), AS_CONTACT) ? contact : result;
}

static bool may_be_test(const Walker *walker, const Call *call) {
    if (!call->name || (walker->frame < 0 && !words_have(name_of(call), WORD_ON_GROUND)))
        return false;
    const bool is_statement = call->node && node_is(call->node->parent, NODE_BLOCK);
    return !is_statement || walker_has_syntax(walker, SYNTAX_RUST);
}

Datum guess_call(Walker *walker, Datum function, const Call *call) {
    const Node *node = object_at(&walker->heap, function.id)->node;
    const bool is_on_route = walker_is_essential(walker, node);
    Datum result = datum_absent();
    if (node && !is_on_route && may_be_test(walker, call))
        result = answer_contact(walker, call, true);
    if (result.kind != DATUM_ABSENT)
        return call_contact_test(walker, function, call, result);

    if (call->receiver.kind == DATUM_OBJECT && words_have(name_of(call), WORD_SET_UP))
        state_set(walker, call->receiver.id, STATE_IS_SET_UP, datum_nil());
    const int branches_on_level = walker->game->level_branches;
    result = call_function(walker, function, call);
    if (!call->node)
        return result;
    if (result.kind == DATUM_BOOL && walker->game->level_branches > branches_on_level &&
        !is_on_route)
        return unlikely_contact(call);
    if (result.kind == DATUM_UNKNOWN && !words_of(result.text))
        result.text = name_of(call);
    return result;
}
