// Telling what kind of launch a statement is, by the names on the way to it.
#include "game/guess/other_launches.h"

#include "game/guess/statements.h"
#include "game/guess/words.h"

#include <stdlib.h>

static const char WALL[] = "wall onwall pared";
static const char BOUNCE[] =
    "bounc spring trampol stomp jumppad launch booster bumper pogo rebound mushroom squash squish";
static const char HARM[] =
    "hurt damag knock death dead die dying injur alive invuln invinc spike lava recoil stun "
    "gameover gothit onhit takehit takeshit gethit killplayer";
static const char AIR[] = "double airjump extrajump secondjump midair jumpsleft jumpcount";
static const char MOVE[] = "dash power super boost crouch charg roll ledge long high";

// States in which a speed is set on every frame, or the player does not fall as in open air.
static const char STATES[] = "ladder escada escalera climb swim water fly flight jetpack glid rope "
                             "grappl hover noclip debug slope";

// Calls and callbacks by which the player has been stopped by what he touches.
static const char SOLID_CONTACTS[] = "slidecollision oncollisionenter oncontrollercolliderhit";

// The names on the way to the statement, nearest first.
typedef struct {
    LIST_OF(Symbol) names;
    unsigned guards; // the words of the conditions
    unsigned all;
    bool tests_button;

} Cues;

static void add_name(Cues *cues, Symbol name) {
    if (!name)
        return;
    LIST_ADD(cues->names, name);
    cues->all |= words_of(name);
}

static void add_names(Cues *cues, const Node *root) {
    for (const Node *node = root; node; node = node_walk_outside_functions(node, root))
        add_name(cues, node->name);
}

static bool is_negation(const Node *node) {
    if (node->operation == OP_EQUAL)
        return symbol_is(symbol_folded(node->first->next->name), "false");
    return node->operation == OP_NOT;
}

static bool names_jump_button(Symbol name) {
    const unsigned words = words_of(name) & (WORD_JUMP | WORD_AIR | WORD_RELEASE);
    if (words_suggest(name, BOUNCE))
        return false;
    return words == WORD_JUMP || words_suggest(name, "space keyup arrowup");
}

// What must be false says nothing of the kind.
static void add_condition(Cues *cues, const Node *test) {
    for (const Node *node = test; node;) {
        if (is_negation(node)) {
            node = node_walk_skip_children(node, test);
            continue;
        }
        add_name(cues, node->name);
        cues->guards |= words_of(node->name);
        cues->tests_button |= names_jump_button(node->name);
        node = node_walk(node, test);
    }
}

// An assignment beside the launch, such as "is_dying = true".
static bool is_beside_harm(const Node *statement) {
    const Node *first = node_is(statement->parent, NODE_BLOCK) ? statement->parent->first : NULL;
    for (const Node *other = first; other; other = other->next) {
        const Node *target = other->kind == NODE_ASSIGN ? other->first : NULL;
        if (!target || !words_suggest(node_last_name(target), HARM))
            continue;
        while (target->first)
            target = target->first;
        if (target == other->first || symbol_among(target->name, "self this"))
            return true;
    }
    return false;
}

// A function without a name, as one given to a timer, is part of the code around it.
static void add_surroundings(Cues *cues, const Codebase *codebase, const Node *node) {

    for (; node->parent && !(node->kind == NODE_FUNCTION && function_name(node));
         node = node->parent) {
        const Node *around = node->parent;

        const bool is_guarded = around->kind == NODE_IF || around->kind == NODE_CASE;
        if (is_guarded && node == around->first->next)
            add_condition(cues, around->first);
        if (around->kind == NODE_EACH)
            add_names(cues, around->first->next);
    }
    if (node->kind != NODE_FUNCTION)
        return;
    add_name(cues, function_name(node));
    add_name(cues, function_owner(codebase, node));
}

static bool is_part_of_frame(const Node *function) {
    return (function->marks & MARK_TO_MOTION) || words_have(function_name(function), WORD_UPDATE);
}

// Another object may die of being jumped on, so only the player's own harm counts.
static void add_level(Cues *cues, const Codebase *codebase, const Node *statement,
                      bool is_players) {
    for (const Node *node = statement; is_players && node->parent && node->kind != NODE_FUNCTION;
         node = node->parent)
        if (!(node->parent->marks & MARK_TO_MOTION) && is_beside_harm(node))
            add_name(cues, symbol_from("hurt"));
    add_names(cues, statement);
    add_surroundings(cues, codebase, statement);
}

static Cues cues_of(const Codebase *codebase, const Trigger *trigger, const bool *is_own) {
    Cues cues = {0};
    const Node *last = trigger->statement;
    add_level(&cues, codebase, last, is_own[last->file]);
    for (int i = 0; i < trigger->hop_count && !is_part_of_frame(trigger->hop[i].function); i++) {
        last = trigger->hop[i].call;
        add_level(&cues, codebase, last, is_own[last->file]);
    }
    add_name(&cues, codebase->files.items[last->file].stem);
    add_name(&cues, object_name_at(codebase, last));
    return cues;
}

// NULL if no name has one of the fragments.
static Symbol find_cue(const Cues *cues, const char *fragments) {
    for (int i = 0; i < cues->names.count; i++)
        if (words_suggest(cues->names.items[i], fragments))
            return cues->names.items[i];
    return NULL;
}

// JUMP_GROUND if no name tells.
static JumpKind named_kind(const Cues *cues, bool is_by_button) {
    for (int i = 0; i < cues->names.count; i++) {
        Symbol name = cues->names.items[i];
        if (words_suggest(name, WALL) && (is_by_button || words_have(name, WORD_JUMP)))
            return JUMP_WALL;
        if (words_suggest(name, BOUNCE))
            return JUMP_BOUNCE;
        // A spring's number is often its "power" or "boost".
        if (words_suggest(name, HARM) || (words_suggest(name, MOVE) && !find_cue(cues, BOUNCE)))
            return JUMP_OTHER;
        if (words_suggest(name, AIR))
            return JUMP_AIR;
    }
    return JUMP_GROUND;
}

static bool is_of_contact(const Cues *cues) {
    return (cues->all & WORD_COLLISION) || find_cue(cues, "entered trigger hit");
}

static JumpKind kind_of(const Cues *cues, const OtherLaunch *launch) {
    const JumpKind named = named_kind(cues, launch->trigger.is_by_button);
    if (launch->state)
        return JUMP_OTHER;
    if (named != JUMP_GROUND)
        return named;
    if (launch->trigger.is_by_button)
        return cues->guards & WORD_ON_GROUND ? JUMP_OTHER : JUMP_AIR;
    const bool is_by_object = launch->is_foreign || is_of_contact(cues) || (cues->all & WORD_ENEMY);
    return is_by_object && !(cues->guards & WORD_INPUT) ? JUMP_BOUNCE : JUMP_OTHER;
}

static bool mentions_any(const Node *root, const char *fragments) {
    for (const Node *node = root; node; node = node_walk(node, root))
        if (words_suggest(node->name, fragments))
            return true;
    return false;
}

static Start start_of(const Cues *cues, const OtherLaunch *launch) {
    const Trigger *trigger = &launch->trigger;
    const bool needs_ground =
        (cues->guards & WORD_ON_GROUND) && launch->kind != JUMP_WALL && launch->kind != JUMP_AIR;
    if (trigger->is_by_button)
        return needs_ground ? START_STANDING : START_FALLING;
    const Node *last = trigger->hop_count > 0 ? trigger->hop[0].call : trigger->statement;
    const Node *function = node_enclosing(last, NODE_FUNCTION);
    const bool is_solid = find_cue(cues, SOLID_CONTACTS) || mentions_any(function, SOLID_CONTACTS);
    return needs_ground || (is_solid && launch->kind == JUMP_BOUNCE) ? START_LANDING
                                                                     : START_FALLING;
}

static bool is_by_button(const Cues *cues, const OtherLaunch *launch) {
    if (cues->tests_button ||
        ((cues->guards & WORD_INPUT) && (cues->all & WORD_JUMP) && !find_cue(cues, MOVE)))
        return true;
    if (launch->is_foreign || find_cue(cues, HARM) || find_cue(cues, BOUNCE))
        return false;
    // As in a state's enter(), or in an input handler such as OnJump.
    const bool is_jumps_own = find_cue(cues, WALL) || find_cue(cues, AIR) || !is_of_contact(cues);
    return is_jumps_own && ((words_of_routine(launch->trigger.statement) & WORD_JUMP) ||
                            (find_cue(cues, AIR) && (cues->all & WORD_JUMP)));
}

// As opposed to a speed that is set on every frame of some state.
static bool happens_once(const Cues *cues, const OtherLaunch *launch) {
    if (launch->state)
        return launch->trigger.is_by_button;
    if (launch->is_named_as_launch || launch->is_foreign || launch->trigger.is_by_button)
        return true;
    if (is_of_contact(cues) || (cues->all & WORD_ENEMY))
        return true;
    return find_cue(cues, HARM) || (find_cue(cues, MOVE) && (cues->guards & WORD_INPUT));
}

bool other_launch_classify(const Walker *walker, const bool *is_own, OtherLaunch *launch) {
    Trigger *trigger = &launch->trigger;
    Cues cues = cues_of(walker->codebase, trigger, is_own);
    const unsigned routine = words_of_routine(trigger->statement);
    trigger->is_by_button = is_by_button(&cues, launch);
    launch->state = find_cue(&cues, STATES);
    launch->kind = kind_of(&cues, launch);
    launch->start = start_of(&cues, launch);
    launch->is_named_as_launch =
        (cues.all & WORD_JUMP) || find_cue(&cues, BOUNCE) || find_cue(&cues, "knock");
    // The ground jump's statement has callers that only pass the jump on, such as a state machine.
    const bool is_grounds = trigger->statement == walker->game->motion.launch;
    const bool has_own_cause = named_kind(&cues, trigger->is_by_button) != JUMP_GROUND ||
                               is_of_contact(&cues) || cues.tests_button ||
                               (cues.guards & WORD_INPUT);
    const bool is_launch = happens_once(&cues, launch) && (has_own_cause || !is_grounds);
    free(cues.names.items);
    return is_launch && !(routine & WORD_SET_UP) && !((routine | cues.guards) & WORD_RELEASE);
}
