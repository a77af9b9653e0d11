#include "game/guess/statements.h"

#include "game/engines/route.h"
#include "game/guess/words.h"

#include <stdlib.h>

// What a statement's conditions, function, class and path add to its score as the launch.
enum {
    BONUS_ENTRY_FILE = 100, // in the file that the user named
    BONUS_JUMP = 25,        // they mention a jump or the space bar
    BONUS_PLAYER = 20,      // its class, target or path names the player
    BONUS_INPUT = 15,       // they mention input
    BONUS_GROUND_TEST = 10, // a condition tests for ground or air
    PENALTY_ENEMY = 45,     // its class, target or path names an enemy
    PENALTY_SPECIAL = 30,   // only in a state such as swimming
    PENALTY_STEERING = 20,  // on a left or right key
    PENALTY_RELEASE = 20,   // on a release, so more likely a cut
    PENALTY_SAMPLE = 20,    // in a test, demo or add-on
    PENALTY_SET_UP = 15     // in a set-up function
};

// What the statement itself adds to that score.
enum {
    SCORE_BASE = 20,
    BONUS_JUMP_VALUE = 30,        // the value mentions a jump
    BONUS_VERTICAL = 10,          // the target is vertical, or is used as a speed
    PENALTY_PARAMETER = 50,       // the target is a parameter, such as jump_speed
    PENALTY_FLAG_WITH_SPEED = 35, // it sets a flag, and a speed is set beside it or none exists
    PENALTY_GRAVITY = 30,         // it adds gravity, or a multiple of the time step
    PENALTY_LIMIT = 25,           // its condition compares the speed that it sets
    PENALTY_SPECIAL_VALUE = 20,   // the value is for a special move or a release
    PENALTY_FLAG = 10,            // it only sets a flag
    PENALTY_ACCUMULATES = 8,      // it adds to the speed, as gravity does
    POSITION_JUMP_DIVISOR = 4     // ranks a jump that changes the position below one with a speed
};

// Folded names of the engines' calls that give a body a speed.
static const char LAUNCHING_CALLS[] =
    "setvelocity setvelocityy setlinearvelocity addforce addforcey addrelativeforce applyforce "
    "applyimpulse applycentralimpulse applylinearimpulse applyforcetocenter setaxisvelocity "
    "applylinearimpulsetocenter applyimpulseatlocalpoint applyimpulseatworldpoint motionadd "
    "physicsapplyimpulse";

static bool is_axis(const Node *target, const char *names, double index) {
    const Node *key = target->kind == NODE_INDEX ? target->first->next : NULL;
    return symbol_among(node_last_name(target), names) ||
           (key && key->kind == NODE_NUMBER && key->number == index);
}

static Symbol target_subject(const Node *target) {
    if (target->kind == NODE_CAST)
        return target_subject(target->first);
    if (target->kind == NODE_LIST) {
        Symbol subject = NULL;
        for (const Node *item = target->first; item; item = item->next)
            if (!subject || (words_of(target_subject(item)) & WORD_VERTICAL &&
                             !words_have(subject, WORD_VERTICAL)))
                subject = target_subject(item);
        return subject;
    }
    if (target->kind != NODE_NAME && target->kind != NODE_MEMBER && target->kind != NODE_INDEX)
        return NULL;
    Symbol name = node_last_name(target);
    if (is_axis(target, "x X z Z", 0) ||
        (words_of(name) & (WORD_HORIZONTAL | WORD_VERTICAL)) == WORD_HORIZONTAL)
        return NULL;
    bool is_part = target->first && (is_axis(target, "y Y", 1) || is_axis(target, "y", 2));
    Symbol holder = is_part ? node_last_name(target->first) : NULL;
    // velocity[entity].y
    if (is_part && !holder && target->first->kind == NODE_INDEX &&
        words_have(node_last_name(target->first->first), WORD_SPEED | WORD_POSITION))
        holder = node_last_name(target->first->first);
    bool is_object = symbol_among(holder, "self this") || words_have(holder, WORD_PLAYER);
    // In "bird.y += bird.dy", bird is an object, not a vector.
    for (const Node *node = target->next; node && holder && target->parent->kind == NODE_ASSIGN;
         node = node_walk(node, target->next))
        is_object |= node->kind == NODE_MEMBER && words_have(node->name, WORD_SPEED) &&
                     node->first->name == holder && !words_have(holder, WORD_POSITION);
    return holder && (!is_object || words_have(holder, WORD_SPEED)) ? holder : name;
}

Symbol statement_subject(const Node *statement) {
    if (statement->kind == NODE_ASSIGN)
        return target_subject(statement->first);
    if (statement->kind != NODE_CALL)
        return NULL;
    Symbol name = symbol_folded(node_last_name(statement));
    if (symbol_among(name, LAUNCHING_CALLS))
        return symbol_from("velocity");
    // velocity.add(0, 1)
    Symbol receiver =
        statement->first->kind == NODE_MEMBER ? node_last_name(statement->first->first) : NULL;
    return symbol_among(name, "add set sety") && words_have(receiver, WORD_SPEED) ? receiver : NULL;
}

static bool contains(const Node *whole, const Node *part) {
    for (const Node *node = whole; node; node = node_walk(node, whole))
        if (nodes_match(node, part))
            return true;
    return false;
}

bool statement_accumulates(const Node *statement) {
    if (statement->kind != NODE_ASSIGN)
        return symbol_is(node_last_name(statement), "add");
    const Node *value = statement->first->next;
    if (statement->operation != OP_NONE)
        return statement->operation == OP_ADD || statement->operation == OP_SUBTRACT;
    const Node *target = statement->first->kind == NODE_LIST && statement->first->first
                             ? statement->first->first
                             : statement->first;
    if (value->kind == NODE_CALL && symbol_is(node_last_name(value), "with"))
        return value->first->next &&
               node_mentions(value->first->next, statement_subject(statement));
    // In "v = Vector(v.x, 9)" only the x is kept.
    if ((value->kind == NODE_CALL || value->kind == NODE_TABLE) && node_child_count(value) >= 2 &&
        strncmp(symbol_folded(node_last_name(value) ? node_last_name(value) : symbol_from("vec")),
                "vec", 3) == 0)
        value = node_child(value, value->kind == NODE_CALL ? 2 : 1);
    return value && contains(value, target);
}

static bool is_zero(const Node *value) {
    if (node_is(value, NODE_PAIR))
        return is_zero(value->first);
    return node_is(value, NODE_NUMBER) ? value->number == 0
                                       : value && symbol_among(symbol_folded(node_last_name(value)),
                                                               "zero false nil null none");
}

bool statement_sets_zero(const Node *statement) {
    if (!statement->first)
        return false;
    const Node *value = statement->first->next;
    if (statement->kind == NODE_CALL)
        return is_zero(node_child(statement, node_child_count(statement) - 1));
    if (statement->kind != NODE_ASSIGN || statement->operation != OP_NONE)
        return false;
    if (statement->first->kind == NODE_LIST && value->kind == NODE_LIST)
        return is_zero(value->first) && is_zero(node_child(value, 1));
    if (value->kind == NODE_CALL && value->first->next)
        return is_zero(node_child(value, 2));
    return is_zero(value->kind == NODE_LIST || value->kind == NODE_TABLE ? node_child(value, 1)
                                                                         : value);
}

bool statement_stops(const Node *statement, Symbol speed) {
    bool is_tuple = statement->kind == NODE_ASSIGN && statement->first->kind == NODE_LIST;
    return (is_tuple ? node_mentions(statement->first, speed)
                     : statement_subject(statement) == speed) &&
           statement_sets_zero(statement);
}

bool statement_sets_height(const Node *statement) {
    Symbol subject = statement->kind == NODE_ASSIGN ? statement_subject(statement) : NULL;
    return words_name_height(subject) ||
           (words_of(subject) & (WORD_POSITION | WORD_SPEED | WORD_PAST)) == WORD_POSITION;
}

unsigned words_required_by(const Node *condition) {
    if (condition->kind == NODE_CAST)
        return words_required_by(condition->first);
    if (condition->kind == NODE_BINARY && condition->operation == OP_AND)
        return words_required_by(condition->first) | words_required_by(condition->first->next);
    if (condition->kind == NODE_BINARY && condition->operation == OP_OR) {
        unsigned left = words_required_by(condition->first),
                 right = words_required_by(condition->first->next);
        return ((left | right) & ~(unsigned)WORD_SPECIAL) | (left & right);
    }
    bool is_negated = condition->operation == OP_NOT || condition->operation == OP_NOT_EQUAL ||
                      (condition->operation == OP_EQUAL && is_zero(condition->first->next));
    return words_in(condition) & (is_negated ? ~(unsigned)(WORD_SPECIAL | WORD_ON_GROUND) : ~0U);
}

unsigned words_of_guards(const Node *node) {
    unsigned words = 0;
    for (; node->parent && node->kind != NODE_FUNCTION; node = node->parent) {
        const Node *test = node->parent->first;
        if (node->parent->kind == NODE_IF && node == test->next)
            words |= words_required_by(test);
        else if (node->parent->kind == NODE_CASE && node != test)
            words |= words_in(test);
    }
    return words;
}

typedef LIST_OF(Symbol) Names;

static bool has_name(const Names *names, Symbol name) {
    for (int i = 0; i < names->count; i++)
        if (names->items[i] == name)
            return true;
    return false;
}

// The names used as speeds: variables that accumulate, and are themselves added to another variable
// or passed to a move call.
static Names find_speeds(const Node *root) {
    enum { MAX_NAMES = 64 }; // bounds the search in a large file
    Names accumulated = {0}, speeds = {0};
    for (const Node *node = root; node && accumulated.count < MAX_NAMES;
         node = node_walk(node, root))
        if (node->kind == NODE_ASSIGN && statement_subject(node) &&
            !has_name(&accumulated, statement_subject(node)) && statement_accumulates(node))
            LIST_ADD(accumulated, statement_subject(node));
    for (const Node *node = root; node && accumulated.count > 0; node = node_walk(node, root)) {
        bool is_move = node->kind == NODE_CALL && node->first->next &&
                       symbol_among(symbol_folded(node_last_name(node)),
                                    "move moveandslide moveandcollide translate");
        if (!is_move &&
            (node->kind != NODE_ASSIGN || !statement_subject(node) || !statement_accumulates(node)))
            continue;
        for (int i = 0; i < accumulated.count; i++)
            if (accumulated.items[i] != statement_subject(node) &&
                !has_name(&speeds, accumulated.items[i]) &&
                node_mentions(is_move ? node : node->first->next, accumulated.items[i]))
                LIST_ADD(speeds, accumulated.items[i]);
    }
    free(accumulated.items);
    return speeds;
}

static int points(unsigned words, unsigned any_of, int worth) {
    return words & any_of ? worth : 0;
}

// Whether a condition above the node names the space bar.
static bool waits_for_space(const Node *node) {
    for (; node->parent && node->kind != NODE_FUNCTION; node = node->parent) {
        const Node *test = node->parent->kind == NODE_IF || node->parent->kind == NODE_CASE
                               ? node->parent->first
                               : NULL;
        for (const Node *part = test; part && node == test->next; part = node_walk(part, test))
            if (symbol_among(symbol_folded(part->name),
                             "space kspace keyspace vkspace sdlkspace sdlscancodespace"))
                return true;
    }
    return false;
}

static int score_context(const Codebase *codebase, const CodeFile *file, const Node *node) {
    const Node *function = node_enclosing(node, NODE_FUNCTION);
    const Node *class = node_enclosing(node, NODE_CLASS);
    unsigned guards = words_of_guards(node);
    unsigned routine = function ? words_of(function_name(function)) : 0;
    unsigned owner = words_of(class ? class->name : NULL) |
                     (function ? words_of(function_owner(codebase, function)) : 0);
    unsigned path = words_in_path(file->path, codebase->root);
    owner |= words_of(file->stem) |
             (node->kind == NODE_ASSIGN ? words_in(node->first) & (WORD_PLAYER | WORD_ENEMY) : 0);
    guards |= waits_for_space(node) ? WORD_JUMP : 0;
    bool steers = (guards & (WORD_HORIZONTAL | WORD_INPUT | WORD_JUMP | WORD_GROUND)) ==
                      (WORD_HORIZONTAL | WORD_INPUT) &&
                  !(routine & WORD_JUMP);
    return points(guards | routine | (owner & WORD_JUMP), WORD_JUMP, BONUS_JUMP) -
           (steers ? PENALTY_STEERING : 0) +
           points(guards | routine | owner, WORD_INPUT, BONUS_INPUT) +
           points(guards, WORD_GROUND | WORD_AIR, BONUS_GROUND_TEST) +
           points(owner | path, WORD_PLAYER, BONUS_PLAYER) -
           points(guards | routine | owner, WORD_SPECIAL, PENALTY_SPECIAL) -
           points(guards | routine, WORD_RELEASE, PENALTY_RELEASE) -
           points(owner | (path & WORD_PLAYER ? 0 : path), WORD_ENEMY, PENALTY_ENEMY) -
           points(path, WORD_SAMPLE, PENALTY_SAMPLE) -
           (routine & WORD_JUMP ? 0 : points(routine, WORD_SET_UP, PENALTY_SET_UP)) +
           (node->file == codebase->entry ? BONUS_ENTRY_FILE : 0);
}

static bool has_speed_beside(const Node *flag, const Names *speeds) {
    enum { MAX_SIBLINGS = 30 }; // bounds the search in a long block
    const Node *other = flag->parent->first;
    for (int i = 0; other && i < MAX_SIBLINGS; i++, other = other->next)
        if (words_have(statement_subject(other), WORD_SPEED) ||
            has_name(speeds, statement_subject(other)))
            return true;
    return speeds->count == 0;
}

// How much the statement looks like the launch; 0 or less for not at all.
static int score_launch(const Codebase *codebase, const CodeFile *file, const Node *node,
                        const Names *speeds) {
    Symbol subject = statement_subject(node);
    if (!subject || statement_sets_zero(node) || node->operation > OP_SUBTRACT)
        return 0;
    // A jump that changes the position directly, with no speed variable.
    if (statement_sets_height(node))
        return statement_accumulates(node) && (words_in(node->first->next) & WORD_JUMP)
                   ? max_int(1, score_context(codebase, file, node) / POSITION_JUMP_DIVISOR)
                   : 0;
    unsigned own = words_of(subject);
    const Node *value = node->kind == NODE_ASSIGN ? node->first->next : node;
    bool is_flag =
        (own & WORD_JUMP) && !(own & WORD_SPEED) && symbol_is(symbol_folded(value->name), "true");
    bool is_speed = has_name(speeds, subject) || (own & (WORD_SPEED | WORD_GRAVITY)) ||
                    symbol_among(subject, "force acc acceleration");
    bool is_reached = node_enclosing(node, NODE_FUNCTION) || node_enclosing(node, NODE_IF) ||
                      language_has(file->language, SYNTAX_GML);
    if ((!is_speed && !is_flag) || !is_reached || value->kind == NODE_FUNCTION ||
        value->kind == NODE_STRING)
        return 0;
    unsigned words = words_in(value);
    int score = SCORE_BASE + score_context(codebase, file, node);
    if (is_flag)
        return score - (has_speed_beside(node, speeds) ? PENALTY_FLAG_WITH_SPEED : PENALTY_FLAG);
    if (symbol_among(symbol_folded(value->name), "true false") ||
        (value->kind == NODE_BINARY && value->operation >= OP_LESS &&
         value->operation <= OP_NOT_EQUAL))
        return 0;
    bool is_vertical = has_name(speeds, subject) || (words_in(node->first) & WORD_VERTICAL);
    bool is_parameter = !has_name(speeds, subject) &&
                        (own & (WORD_JUMP | WORD_GRAVITY | WORD_QUANTITY)) &&
                        !(waits_for_space(node) && value->operation == OP_NEGATE);
    bool is_gravity = statement_accumulates(node) && !(words & WORD_JUMP) &&
                      (words & (WORD_GRAVITY | WORD_TIME_STEP));
    // "if speed < -20: speed = 20" is a clamp, or a reset for the next jump.
    const Node *guard = node_enclosing(node, NODE_IF);
    score -= guard && guard->first->operation >= OP_LESS &&
                     guard->first->operation <= OP_GREATER_EQUAL &&
                     node_mentions(guard->first->first, subject)
                 ? PENALTY_LIMIT
                 : 0;
    return score + points(words, WORD_JUMP, BONUS_JUMP_VALUE) + (is_vertical ? BONUS_VERTICAL : 0) -
           points(words, WORD_SPECIAL | WORD_RELEASE, PENALTY_SPECIAL_VALUE) -
           (is_parameter ? PENALTY_PARAMETER : 0) - (is_gravity ? PENALTY_GRAVITY : 0) -
           (statement_accumulates(node) ? PENALTY_ACCUMULATES : 0);
}

void launches_collect(void *context, const CodeFile *file) {
    Launches *candidates = context;
    const Node *root = file->tree.root;
    Names speeds = find_speeds(root);
    for (const Node *node = root; node; node = node_walk(node, root)) {
        int score = node->kind == NODE_ASSIGN || node->kind == NODE_CALL
                        ? score_launch(candidates->codebase, file, node, &speeds)
                        : 0;
        if (score > 0)
            LIST_ADD(candidates->list, (Launch){node->file, node->start, node->end, score});
    }
    free(speeds.items);
}

static int compare_launches(const void *a, const void *b) {
    const Launch *first = a, *second = b;
    if (first->score != second->score)
        return second->score - first->score;
    if (first->file != second->file)
        return first->file - second->file;
    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    return (first->end < second->end) - (first->end > second->end);
}

void launches_rank(Launches *launches) {
    const Codebase *codebase = launches->codebase;
    Launch *items = launches->list.items;
    int in_source = 0;
    for (int i = 0; i < launches->list.count; i++)
        if (!codebase->files.items[items[i].file].is_output || items[i].file == codebase->entry)
            items[in_source++] = items[i];
    if (in_source > 0)
        launches->list.count = in_source;
    if (launches->list.count > 0)
        qsort(items, (size_t)launches->list.count, sizeof *items, compare_launches);
}

Node *launch_node(Codebase *codebase, const Launch *candidate) {
    Node *root = codebase_tree(codebase, candidate->file);
    for (Node *node = root; node; node = node_walk(node, root))
        if (node->start == candidate->start && node->end == candidate->end &&
            statement_subject(node))
            return node;
    return NULL;
}
