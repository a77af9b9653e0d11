#include "game/guess/launches.h"

#include "game/guess/statements.h"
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

typedef LIST_OF(Symbol) Names;

static bool has_name(const Names *names, Symbol name) {
    for (int i = 0; i < names->count; i++)
        if (names->items[i] == name)
            return true;
    return false;
}

// What the node adds to a variable or passes to a move; NULL if it does neither.
static const Node *amount_of(const Node *node) {
    if (statement_accumulated(node))
        return node->first->next;
    if (node->kind != NODE_CALL || !node->first->next)
        return NULL;
    Symbol name = symbol_folded(node_last_name(node));
    return symbol_among(name, "move moveandslide moveandcollide translate") ? node : NULL;
}

// The names used as speeds: variables that accumulate, and are themselves added to another variable
// or passed to a move call.
static Names find_speeds(const Node *root) {
    enum { MAX_NAMES = 64 }; // bounds the search in a large file
    Names accumulated = {0}, speeds = {0};
    for (const Node *node = root; node && accumulated.count < MAX_NAMES;
         node = node_walk(node, root)) {
        Symbol name = statement_accumulated(node);
        if (name && !has_name(&accumulated, name))
            LIST_ADD(accumulated, name);
    }
    for (const Node *node = root; node && accumulated.count > 0; node = node_walk(node, root)) {
        const Node *amount = amount_of(node);
        for (int i = 0; amount && i < accumulated.count; i++) {
            Symbol name = accumulated.items[i];
            if (name != statement_subject(node) && !has_name(&speeds, name) &&
                node_mentions(amount, name))
                LIST_ADD(speeds, name);
        }
    }
    free(accumulated.items);
    return speeds;
}

// Whether a condition above the node names the space bar.
static bool waits_for_space(const Node *node) {
    for (; node->parent && node->kind != NODE_FUNCTION; node = node->parent) {
        const Node *test = node->parent->first;
        const bool has_test = node->parent->kind == NODE_IF || node->parent->kind == NODE_CASE;
        if (!has_test || node != test->next)
            continue;
        for (const Node *part = test; part; part = node_walk(part, test))
            if (symbol_among(symbol_folded(part->name),
                             "space kspace keyspace vkspace sdlkspace sdlscancodespace"))
                return true;
    }
    return false;
}

// The words of its file, its class and the object that it changes.
static unsigned words_of_owner(const Codebase *codebase, const CodeFile *file, const Node *node) {
    const Node *function = node_enclosing(node, NODE_FUNCTION);
    const Node *class = node_enclosing(node, NODE_CLASS);
    unsigned words = words_of(file->stem);
    if (class)
        words |= words_of(class->name);
    if (function)
        words |= words_of(function_owner(codebase, function));
    if (node->kind == NODE_ASSIGN)
        words |= words_in(node->first) & (WORD_PLAYER | WORD_ENEMY);
    return words;
}

static int score_context(const Codebase *codebase, const CodeFile *file, const Node *node) {
    const unsigned steering = WORD_HORIZONTAL | WORD_INPUT;
    const unsigned routine = words_of_routine(node), owner = words_of_owner(codebase, file, node);
    const unsigned path = words_in_path(file->path, codebase->root);
    const unsigned guards = words_of_guards(node) | (waits_for_space(node) ? WORD_JUMP : 0);
    const unsigned all = guards | routine | owner;
    int score =
        words_points(all, WORD_JUMP, BONUS_JUMP) + words_points(all, WORD_INPUT, BONUS_INPUT);
    score += words_points(guards, WORD_GROUND | WORD_AIR, BONUS_GROUND_TEST);
    score += words_points(owner | path, WORD_PLAYER, BONUS_PLAYER);
    score -= words_points(all, WORD_SPECIAL, PENALTY_SPECIAL);
    score -= words_points(guards | routine, WORD_RELEASE, PENALTY_RELEASE);
    score -= words_points(path & WORD_PLAYER ? owner : owner | path, WORD_ENEMY, PENALTY_ENEMY);
    score -= words_points(path, WORD_SAMPLE, PENALTY_SAMPLE);
    if (node->file == codebase->entry)
        score += BONUS_ENTRY_FILE;
    if (routine & WORD_JUMP)
        return score;
    if ((guards & (steering | WORD_JUMP | WORD_GROUND)) == steering)
        score -= PENALTY_STEERING;
    return score - words_points(routine, WORD_SET_UP, PENALTY_SET_UP);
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

static const Node *value_of(const Node *statement) {
    return statement->kind == NODE_ASSIGN ? statement->first->next : statement;
}

static bool is_truth(const Node *value) {
    if (value->kind == NODE_BINARY)
        return value->operation >= OP_LESS && value->operation <= OP_NOT_EQUAL;
    return symbol_among(symbol_folded(value->name), "true false");
}

// "if speed < -20: speed = 20" is a clamp, or a reset for the next jump.
static bool is_limit(const Node *node, Symbol subject) {
    const Node *guard = node_enclosing(node, NODE_IF);
    if (!guard || guard->first->operation < OP_LESS || guard->first->operation > OP_GREATER_EQUAL)
        return false;
    return node_mentions(guard->first->first, subject);
}

static int score_change_of_speed(const Node *node, Symbol subject, bool is_used_as_speed) {
    const Node *value = value_of(node);
    const unsigned words = words_in(value);
    const bool is_kick = waits_for_space(node) && value->operation == OP_NEGATE;
    int score = words_points(words, WORD_JUMP, BONUS_JUMP_VALUE);
    score -= words_points(words, WORD_SPECIAL | WORD_RELEASE, PENALTY_SPECIAL_VALUE);
    if (is_used_as_speed || (words_in(node->first) & WORD_VERTICAL))
        score += BONUS_VERTICAL;
    if (!is_used_as_speed && !is_kick)
        score -= words_points(words_of(subject), WORD_JUMP | WORD_GRAVITY | WORD_QUANTITY,
                              PENALTY_PARAMETER);
    if (is_limit(node, subject))
        score -= PENALTY_LIMIT;
    if (!statement_accumulates(node))
        return score;
    if (!(words & WORD_JUMP))
        score -= words_points(words, WORD_GRAVITY | WORD_TIME_STEP, PENALTY_GRAVITY);
    return score - PENALTY_ACCUMULATES;
}

// A statement at the top of a file runs once, and only gives a starting value.
static bool may_run_in_play(const CodeFile *file, const Node *node) {
    if (value_of(node)->kind == NODE_FUNCTION || value_of(node)->kind == NODE_STRING)
        return false;
    return node_enclosing(node, NODE_FUNCTION) || node_enclosing(node, NODE_IF) ||
           language_has(file->language, SYNTAX_GML);
}

// How much the statement looks like the launch; 0 or less for not at all.
static int score_launch(const Codebase *codebase, const CodeFile *file, const Node *node,
                        const Names *speeds) {
    Symbol subject = statement_subject(node);
    if (!subject || statement_sets_zero(node) || node->operation > OP_SUBTRACT)
        return 0;
    const Node *value = value_of(node);
    // A jump that changes the position directly, with no speed variable.
    if (statement_sets_height(node)) {
        if (!statement_accumulates(node) || !(words_in(value) & WORD_JUMP))
            return 0;
        return max_int(1, score_context(codebase, file, node) / POSITION_JUMP_DIVISOR);
    }
    if (!may_run_in_play(file, node))
        return 0;
    const unsigned own = words_of(subject);
    if ((own & (WORD_JUMP | WORD_SPEED)) == WORD_JUMP &&
        symbol_is(symbol_folded(value->name), "true")) {
        const int penalty = has_speed_beside(node, speeds) ? PENALTY_FLAG_WITH_SPEED : PENALTY_FLAG;
        return SCORE_BASE + score_context(codebase, file, node) - penalty;
    }
    const bool is_named_as_speed =
        (own & (WORD_SPEED | WORD_GRAVITY)) || symbol_among(subject, "force acc acceleration");
    if (is_truth(value) || !(is_named_as_speed || has_name(speeds, subject)))
        return 0;
    return SCORE_BASE + score_context(codebase, file, node) +
           score_change_of_speed(node, subject, has_name(speeds, subject));
}

void launches_collect(void *context, const CodeFile *file) {
    Launches *candidates = context;
    const Node *root = file->tree.root;
    Names speeds = find_speeds(root);
    for (const Node *node = root; node; node = node_walk(node, root)) {
        const int score = score_launch(candidates->codebase, file, node, &speeds);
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
