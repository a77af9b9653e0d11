// Picking the statements that are likeliest to be the player's gravity and move.
#include "game/guess/callers.h"

#include "game/guess/statements.h"
#include "game/guess/words.h"

// How likely a statement is to be the player's gravity or move. It needs a score above 0.
enum {
    SCORE_BASE = 40,
    SCORE_ENEMY = -40,           // an enemy's, in another file; no bonus lifts it above 0
    BONUS_PLAYER_CLASS = 20,     // in the launch's class
    BONUS_BASE_CLASS = 15,       // in a base of that class
    BONUS_SAME_FILE = 10,        // in the launch's file
    BONUS_PLAYER_NAME = 8,       // its class, target or file is named like the player
    PENALTY_ENEMY_NAME = 30,     // or like an enemy
    PENALTY_SPECIAL = 25,        // only in a state such as swimming
    PENALTY_NOT_EACH_FRAME = 12, // only on input or at set-up

    // For the move.
    BONUS_SETS_HEIGHT = 15,      // its target is named like a y position
    BONUS_NAMES_SPEED = 2,       // it uses the speed directly
    PENALTY_CALL = 5,            // a call is weaker evidence than an assignment
    PENALTY_COLLISION_LOOP = 10, // in a loop that closes the last gap to a wall

    // For gravity.
    BONUS_GRAVITY_NAME = 15,   // it mentions gravity
    PENALTY_ON_COLLISION = 12, // only on a collision
    PENALTY_JUMP_NAME = 10     // it mentions the jump, so it may be a launch
};

static int score_location(const RouteSearch *search, Node *node) {
    const Node *launch = search->route->launch;
    Symbol owner = owner_at(search, node);
    const unsigned context = words_of_guards(node) | words_of_routine(node);
    const unsigned names = words_of(owner) | words_in(node->first) |
                           words_of(search->codebase->files.items[node->file].stem);
    const bool is_near = node->file == launch->file || derives_from(launch, owner);
    int score = SCORE_BASE;
    if ((names & (WORD_ENEMY | WORD_PLAYER)) == WORD_ENEMY && !is_near)
        return SCORE_ENEMY;
    if (node->file == launch->file)
        score += BONUS_SAME_FILE;
    if (owner == search->player_class)
        score += BONUS_PLAYER_CLASS;
    if (derives_from(launch, owner))
        score += BONUS_BASE_CLASS;
    score += words_points(names, WORD_PLAYER, BONUS_PLAYER_NAME);
    score -= words_points(names, WORD_ENEMY, PENALTY_ENEMY_NAME);
    score -= words_points(context, WORD_SPECIAL, PENALTY_SPECIAL);
    return score - words_points(context, WORD_INPUT | WORD_SET_UP, PENALTY_NOT_EACH_FRAME);
}

// The variable that the node sets from the speed; NULL for none.
static Symbol copy_of_speed(const Route *route, const Node *node) {
    if (node->kind == NODE_ASSIGN && node_mentions(node->first->next, route->speed))
        return statement_subject(node);
    if (node->kind == NODE_DECLARE && node->first && node_mentions(node->first, route->speed))
        return node->name;
    return NULL;
}

// Whether a value depends on the speed, directly or through a variable set earlier in the function.
static bool depends_on_speed(const Route *route, Node *statement, const Node *value) {
    if (node_mentions(value, route->speed))
        return true;
    const Node *routine = enclosing_routine(statement);
    for (const Node *node = routine; node && node != statement; node = node_walk(node, routine)) {
        Symbol name = copy_of_speed(route, node);
        if (name && name != statement_subject(statement) && node_mentions(value, name))
            return true;
    }
    return false;
}

// "if jumping: y -= 5", in a jump that has no speed.
static bool rises_while_flag(const Route *route, const Node *node) {
    const Node *branch = node_enclosing(node, NODE_IF);
    if (!route->is_flag || node->operation != OP_SUBTRACT || !statement_sets_height(node))
        return false;
    if (!branch || node->parent != branch->first->next || branch->first->operation == OP_NOT)
        return false;
    return (words_required_by(branch->first) & WORD_JUMP) &&
           node_mentions(branch->first, statement_subject(route->launch));
}

static int score_moving_call(const RouteSearch *search, Node *call) {
    Symbol name = symbol_folded(node_last_name(call));
    if (!name || !call->first->next || statement_subject(call) == search->route->speed)
        return 0;
    const bool moves =
        strstr(name, "move") || strstr(name, "translate") || strstr(name, "setposition");
    if (!(moves || symbol_is(name, "add")) || !depends_on_speed(search->route, call, call))
        return 0;
    return score_location(search, call) - PENALTY_CALL;
}

static int score_move(const RouteSearch *search, Node *node) {
    const Route *route = search->route;
    if (node->kind == NODE_CALL)
        return score_moving_call(search, node);
    Symbol subject = statement_subject(node);
    const bool sets_height = statement_sets_height(node);
    if (!subject || subject == route->speed || !(sets_height || statement_accumulates(node)))
        return 0;
    if (!depends_on_speed(route, node, node->first->next) && !rises_while_flag(route, node))
        return 0;
    if (sets_height || route->is_flag)
        node->marks |= MARK_MOVE;

    const Node *loop = node_enclosing(node, NODE_WHILE);
    int score = score_location(search, node);
    if (sets_height)
        score += BONUS_SETS_HEIGHT;
    if (node_mentions(node->first->next, route->speed))
        score += BONUS_NAMES_SPEED;
    if (loop)
        score -= words_points(words_in(loop->first), WORD_COLLISION | WORD_GROUND,
                              PENALTY_COLLISION_LOOP);
    return score;
}

static int score_gravity(const RouteSearch *search, Node *node) {
    const Route *route = search->route;
    // "let speed = this.speed.y + gravity * dt", where the player is made afresh on each frame.
    if (node->kind == NODE_DECLARE) {
        if (node->name != route->speed || !node->first || node->first->operation != OP_ADD)
            return 0;
        return words_points(words_in(node), WORD_GRAVITY, score_location(search, node));
    }
    if (node == route->launch || statement_subject(node) != route->speed ||
        !statement_accumulates(node))
        return 0;
    int score = score_location(search, node);
    score += words_points(words_in(node), WORD_GRAVITY, BONUS_GRAVITY_NAME);
    score -= words_points(words_of_guards(node), WORD_COLLISION, PENALTY_ON_COLLISION);
    return score - words_points(words_in(node), WORD_JUMP, PENALTY_JUMP_NAME);
}

typedef struct {
    int gravity, move;
} BestScores;

static void search_file(const RouteSearch *search, int file, BestScores *best) {
    Node *root = codebase_tree(search->codebase, file);
    for (Node *node = root; node; node = node_walk(node, root)) {
        if (node->kind != NODE_ASSIGN && node->kind != NODE_CALL && node->kind != NODE_DECLARE)
            continue;
        const int gravity = score_gravity(search, node), move = score_move(search, node);
        if (gravity > best->gravity)
            search->route->gravity = node;
        if (move > best->move)
            search->route->move = node;
        *best = (BestScores){max_int(best->gravity, gravity), max_int(best->move, move)};
    }
}

void find_gravity_and_move(const RouteSearch *search) {
    const int near = search->route->launch->file;
    const Symbol names[] = {search->route->speed, symbol_from("y")};
    BestScores best = {0};
    search_file(search, near, &best);
    for (int i = 0; i < COUNT_OF(names); i++) {
        const FileSet files = codebase_mentions(search->codebase, names[i], NAME_ASSIGNED, near);
        for (int k = 0; k < files.count; k++)
            if (files.file[k] != near)
                search_file(search, files.file[k], &best);
    }
}
