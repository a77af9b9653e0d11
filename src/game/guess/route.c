#include "game/guess/route.h"

#include "game/guess/callers.h"
#include "game/guess/statements.h"
#include "game/guess/words.h"
#include "source/definition.h"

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

// A condition such as `state == "playing"`, as opposed to one that changes during the jump.
static bool is_gate(const RouteSearch *search, Node *node, const Node *inner) {
    const unsigned about_jump = WORD_JUMP | WORD_SPEED | WORD_GROUND | WORD_AIR | WORD_INPUT |
                                WORD_VERTICAL | WORD_COLLISION | WORD_GRAVITY;
    const Node *test = node->kind == NODE_SWITCH ? inner->first : node->first;
    const Node *lead = node->first;
    while (lead->kind == NODE_BINARY && lead->operation == OP_AND)
        lead = lead->first;
    Symbol owner = owner_at(search, node);
    return (node->kind == NODE_IF || node->kind == NODE_SWITCH) && inner != node->first &&
           !((words_in(test) | words_in(node->first)) & about_jump) &&
           !node_mentions(test, search->route->speed) &&
           !(owner && owner == search->player_class) && !(words_in(lead) & WORD_PLAYER);
}

// A loop that counts is usually one of substeps or pixels, unless it counts frames or shows each
// one.
static bool runs_frames(const Node *loop) {
    for (const Node *node = loop->first; node; node = node_walk(node, loop->first))
        if (symbol_is(node->name, "frame"))
            return true;
    for (const Node *node = loop; node; node = node_walk(node, loop))
        if (node->kind == NODE_CALL &&
            symbol_among(node_last_name(node->first), "flip EndDrawing SDL_RenderPresent"))
            return true;
    return false;
}

static bool may_be_main_loop(const Node *loop) {
    if (loop->kind != NODE_WHILE && loop->kind != NODE_EACH)
        return false;
    if (runs_frames(loop))
        return true;
    const Node *test = loop->first;
    bool counts = false;
    for (const Node *node = test; node; node = node_walk(node, test))
        counts |= (node->name && strstr(symbol_folded(node->name), "poll")) ||
                  (node->operation >= OP_LESS && node->operation <= OP_GREATER_EQUAL);
    return loop->kind == NODE_WHILE && !counts &&
           !(words_in(test) & (WORD_COLLISION | WORD_GROUND | WORD_VERTICAL | WORD_SPEED)) &&
           !node_child(loop, 2);
}

static void mark_upwards(const RouteSearch *search, Node *node, unsigned mark, bool has_gates) {
    for (node->marks |= mark; node->parent && node->kind != NODE_FUNCTION; node = node->parent) {
        Node *parent = node->parent;
        parent->marks |=
            mark | (has_gates && is_gate(search, parent, node) ? MARK_GAME_STATE_TEST : 0);
        if ((mark & MARK_TO_MOTION) && !search->route->main_loop && may_be_main_loop(parent))
            search->route->main_loop = parent;
    }
}

static bool is_callback(const RouteSearch *search, const Node *function) {
    Symbol name = function_name(function);
    return symbol_among(name, search->callbacks) ||
           (symbol_is(name, "update") && derives_from(function, symbol_from("Scene")) &&
            language_has(search->codebase->files.items[function->file].language,
                         SYNTAX_JAVASCRIPT) &&
            codebase_mentions(search->codebase, symbol_from("Phaser"), NAME_USED, function->file)
                    .count > 0) ||
           symbol_is(function_owner(search->codebase, function), "love");
}

static bool is_about_screens(Symbol name) {
    name = symbol_folded(name);
    return name && (strstr(name, "scene") || strstr(name, "state") || strstr(name, "screen") ||
                    strstr(name, "current") || strstr(name, "level"));
}

// Marks a statement and its chain of callers, as far up as they can be followed. Returns the
// function or file root at the top.
static Node *mark_callers(const RouteSearch *search, Node *node, unsigned mark) {
    Route *route = search->route;
    const int first_hop = route->hop_count;
    for (int hops = 0; node; hops++) {
        Node *routine = enclosing_routine(node);
        bool has_gates =
            hops > 0 || (!*search->callbacks &&
                         !words_have(routine->kind == NODE_FUNCTION ? function_name(routine) : NULL,
                                     WORD_PLAYER));
        mark_upwards(search, node, mark | (hops > 0 ? MARK_CALLS : 0),
                     has_gates && !language_has(search->codebase->files.items[node->file].language,
                                                SYNTAX_GML));
        if (routine->kind != NODE_FUNCTION || is_callback(search, routine) || hops == MAX_HOPS / 3)
            return routine;
        // A callback passed to forEach counts as part of the calling statement.
        if (node_is(routine->parent, NODE_CALL) &&
            symbol_among(symbol_folded(node_last_name(routine->parent)), "foreach map each all")) {
            node = routine->parent;
            continue;
        }
        route->hop[route->hop_count++] = (CallEdge){NULL, routine, false};
        node = route->hop[route->hop_count - 1].call =
            best_caller(search, routine, mark, first_hop);
        if (!node)
            return route->hop[--route->hop_count].function;
        Symbol owner = function_owner(search->codebase, routine);
        route->hop[route->hop_count - 1].is_sure =
            (mark & MARK_TO_MOTION) && !*search->callbacks && owner &&
            owner != search->player_class && node->first->kind == NODE_MEMBER &&
            is_about_screens(node_last_name(node->first->first));
    }
    return NULL;
}

static int score_location(const RouteSearch *search, Node *node) {
    const Node *launch = search->route->launch;
    Symbol owner = owner_at(search, node);
    Node *routine = enclosing_routine(node);
    unsigned context = words_of_guards(node) |
                       (routine->kind == NODE_FUNCTION ? words_of(function_name(routine)) : 0);
    unsigned names = words_of(owner) | words_in(node->first) |
                     words_of(search->codebase->files.items[node->file].stem);
    if ((names & (WORD_ENEMY | WORD_PLAYER)) == WORD_ENEMY && node->file != launch->file &&
        !derives_from(launch, owner))
        return SCORE_ENEMY;
    return SCORE_BASE + (node->file == launch->file ? BONUS_SAME_FILE : 0) +
           (owner == search->player_class ? BONUS_PLAYER_CLASS : 0) +
           (derives_from(launch, owner) ? BONUS_BASE_CLASS : 0) +
           (names & WORD_PLAYER ? BONUS_PLAYER_NAME : 0) -
           (names & WORD_ENEMY ? PENALTY_ENEMY_NAME : 0) -
           (context & WORD_SPECIAL ? PENALTY_SPECIAL : 0) -
           (context & (WORD_INPUT | WORD_SET_UP) ? PENALTY_NOT_EACH_FRAME : 0);
}

// Whether a value depends on the speed, directly or through a variable set earlier in the function.
static bool depends_on_speed(const Route *route, Node *statement, const Node *value) {
    if (node_mentions(value, route->speed))
        return true;
    const Node *routine = enclosing_routine(statement);
    for (const Node *node = routine; node && node != statement; node = node_walk(node, routine)) {
        const Node *source = node->kind == NODE_ASSIGN    ? node->first->next
                             : node->kind == NODE_DECLARE ? node->first
                                                          : NULL;
        Symbol name = node->kind == NODE_ASSIGN ? statement_subject(node) : node->name;
        if (source && name && name != statement_subject(statement) &&
            node_mentions(source, route->speed) && node_mentions(value, name))
            return true;
    }
    return false;
}

// "if jumping: y -= 5", in a jump that has no speed.
static bool rises_while_flag(const Route *route, const Node *node) {
    const Node *test = node_enclosing(node, NODE_IF);
    return route->is_flag && test && statement_sets_height(node) && statement_accumulates(node) &&
           node->parent == test->first->next && test->first->operation != OP_NOT &&
           (words_required_by(test->first) & WORD_JUMP) &&
           node_mentions(test->first, statement_subject(route->launch)) &&
           node->operation == OP_SUBTRACT;
}

static int score_move(const RouteSearch *search, Node *node) {
    Symbol subject = statement_subject(node);
    if (node->kind == NODE_CALL) {
        Symbol name = symbol_folded(node_last_name(node));
        bool moves = name && (strstr(name, "move") || strstr(name, "translate") ||
                              strstr(name, "setposition") || symbol_is(name, "add"));
        return moves && subject != search->route->speed && node->first->next &&
                       depends_on_speed(search->route, node, node)
                   ? score_location(search, node) - PENALTY_CALL
                   : 0;
    }
    bool sets_height = statement_sets_height(node);
    if (!subject || subject == search->route->speed ||
        !(sets_height || statement_accumulates(node)) ||
        !(depends_on_speed(search->route, node, node->first->next) ||
          rises_while_flag(search->route, node)))
        return 0;
    if (sets_height || search->route->is_flag)
        node->marks |= MARK_MOVE;
    const Node *loop = node_enclosing(node, NODE_WHILE);
    return score_location(search, node) + (sets_height ? BONUS_SETS_HEIGHT : 0) +
           (node_mentions(node->first->next, search->route->speed) ? BONUS_NAMES_SPEED : 0) -
           (loop && (words_in(loop->first) & (WORD_COLLISION | WORD_GROUND))
                ? PENALTY_COLLISION_LOOP
                : 0);
}

static int score_gravity(const RouteSearch *search, Node *node) {
    // "let speed = this.speed.y + gravity * dt", where the player is made afresh on each frame.
    if (node->kind == NODE_DECLARE)
        return node->name == search->route->speed && node->first &&
                       node->first->operation == OP_ADD && (words_in(node) & WORD_GRAVITY)
                   ? score_location(search, node)
                   : 0;
    if (node == search->route->launch || statement_subject(node) != search->route->speed ||
        !statement_accumulates(node))
        return 0;
    return score_location(search, node) + (words_in(node) & WORD_GRAVITY ? BONUS_GRAVITY_NAME : 0) -
           (words_of_guards(node) & WORD_COLLISION ? PENALTY_ON_COLLISION : 0) -
           (words_in(node) & WORD_JUMP ? PENALTY_JUMP_NAME : 0);
}

static void find_motion(const RouteSearch *search) {
    Route *route = search->route;
    FileSet files =
        codebase_mentions(search->codebase, route->speed, NAME_ASSIGNED, route->launch->file);
    FileSet movers =
        codebase_mentions(search->codebase, symbol_from("y"), NAME_ASSIGNED, route->launch->file);
    int best_gravity = 0, best_move = 0;
    for (int i = -1; i < files.count + movers.count; i++) {
        Node *root =
            codebase_tree(search->codebase, i < 0             ? route->launch->file
                                            : i < files.count ? files.file[i]
                                                              : movers.file[i - files.count]);
        for (Node *node = root; node; node = node_walk(node, root)) {
            if (node->kind != NODE_ASSIGN && node->kind != NODE_CALL && node->kind != NODE_DECLARE)
                continue;
            int gravity = score_gravity(search, node), move = score_move(search, node);
            route->gravity = gravity > best_gravity ? node : route->gravity;
            route->move = move > best_move ? node : route->move;
            best_gravity = max_int(best_gravity, gravity);
            best_move = max_int(best_move, move);
        }
    }
}

// Whether the statement adds a variable that itself accumulates. In "height -= count; count -= 1"
// the first does, so it is the move, whatever its name.
static bool adds_accumulator(const Node *statement, const Node *root) {
    for (const Node *node = root; node; node = node_walk(node, root))
        if (node->kind == NODE_ASSIGN && statement_subject(node) && statement_accumulates(node) &&
            statement_subject(node) != statement_subject(statement) &&
            node_mentions(statement->first->next, statement_subject(node)))
            return true;
    return false;
}

// For a launch that only sets a flag: finds the speed inside an "if" that tests the flag. Returns
// the flag if there is none.
static Symbol speed_behind_flag(Codebase *codebase, const Node *launch, Symbol flag) {
    const Node *root = codebase_tree(codebase, launch->file);
    for (const Node *test = root; test; test = node_walk(test, root))
        for (const Node *node = test;
             node && test->kind == NODE_IF && node_mentions(test->first, flag);
             node = node_walk(node, test))
            if (node->kind == NODE_ASSIGN && statement_subject(node) &&
                statement_accumulates(node) && !statement_sets_height(node) &&
                !adds_accumulator(node, test))
                return statement_subject(node);
    return flag;
}

// The function that calls `routine` on the route; NULL at a root.
static Node *caller_of(const Route *route, const Node *routine) {
    for (int i = 0; i < route->hop_count; i++)
        if (route->hop[i].function == routine)
            return enclosing_routine(route->hop[i].call);
    return NULL;
}

static bool leads_to(const Route *route, const Node *routine, Node *statement) {
    Node *at = statement ? enclosing_routine(statement) : NULL;
    for (int i = 0; at && at != routine && i < MAX_HOPS; i++)
        at = caller_of(route, at);
    return !statement || at == routine;
}

// Moves the roots down to the innermost function that reaches both gravity and the move. If a
// function other than the main loop's reaches the launch as well, that one is used.
static void shorten_route(Route *route) {
    Node *frame = route->move      ? enclosing_routine(route->move)
                  : route->gravity ? enclosing_routine(route->gravity)
                                   : NULL;
    for (int i = 0; frame && i < MAX_HOPS && !leads_to(route, frame, route->gravity); i++)
        frame = caller_of(route, frame);
    Node *whole = frame;
    for (int i = 0; whole && i < MAX_HOPS && !leads_to(route, whole, route->launch); i++)
        whole = caller_of(route, whole);
    bool is_function = whole && whole->kind == NODE_FUNCTION &&
                       !(route->main_loop && enclosing_routine(route->main_loop) == whole);
    frame = is_function ? whole : frame;
    if (!frame || frame->kind != NODE_FUNCTION ||
        (route->main_loop && enclosing_routine(route->main_loop) == frame))
        return;
    route->move_root = route->gravity_root = frame;
    route->launch_root = is_function ? frame : enclosing_routine(route->launch);
    route->main_loop = NULL;
}

// Whether the speed is set to 0 inside an "if". An unconditional 0 may be only a starting value,
// not a landing.
static bool is_ever_reset(Codebase *codebase, const Route *route) {
    FileSet files = codebase_mentions(codebase, route->speed, NAME_ASSIGNED, route->launch->file);
    for (int i = 0; i < files.count; i++)
        for (Node *root = codebase_tree(codebase, files.file[i]), *node = root; node;
             node = node_walk(node, root))
            if (statement_stops(node, route->speed) && node_enclosing(node, NODE_IF))
                return true;
    return false;
}

static void describe_launch_root(Route *route) {
    Symbol name = function_name(route->launch_root);
    const Node *first = route->launch_root->first->first;
    if (first && symbol_is(first->name, "self"))
        first = first->next;
    Symbol parameter = first ? first->name : NULL;
    route->launch_polls = words_have(name, WORD_UPDATE) || symbol_is(name, "draw") ||
                          route->launch_root == route->gravity_root;
    route->launch_takes_event = words_have(parameter, WORD_INPUT) ||
                                symbol_among(parameter, "e ev evt event ctx context value k");
}

Route route_find(Codebase *codebase, Node *launch, const char *callbacks, bool is_short) {
    for (int i = 0; i < codebase->files.count; i++)
        for (Node *root = codebase->files.items[i].tree.root, *node = root; node;
             node = node_walk(node, root))
            node->marks = 0;
    Route route = {.launch = launch, .speed = statement_subject(launch), .is_short = is_short};
    route.is_flag =
        launch->kind == NODE_ASSIGN && symbol_is(symbol_folded(launch->first->next->name), "true");
    if (route.is_flag)
        route.speed = speed_behind_flag(codebase, launch, route.speed);
    for (const Node *part = launch; part && statement_sets_height(launch);
         part = node_walk(part, launch))
        route.speed =
            words_have(part->name, WORD_JUMP) && !route.is_flag ? part->name : route.speed;
    route.is_flag |= statement_sets_height(launch);
    launch->marks |= statement_sets_height(launch) ? MARK_MOVE : 0;
    RouteSearch search = {codebase, &route, callbacks, NULL, false};
    search.player_class = owner_at(&search, launch);
    find_motion(&search);
    route.is_never_stopped =
        !*callbacks && !route.is_flag && route.gravity &&
        !language_has(codebase->files.items[launch->file].language, SYNTAX_GML) &&
        statement_accumulates(launch) && !is_ever_reset(codebase, &route);
    route.move_root =
        route.move ? mark_callers(&search, route.move, MARK_TO_MOTION | MARK_HAS_MOVE) : NULL;
    route.gravity_root =
        route.gravity ? mark_callers(&search, route.gravity, MARK_TO_MOTION) : NULL;
    route.launch_root = mark_callers(&search, launch, MARK_TO_LAUNCH);
    if (is_short)
        shorten_route(&route);
    for (Node *loop = launch; !route.main_loop && !is_short && loop; loop = loop->parent)
        if (may_be_main_loop(loop))
            route.main_loop = loop;
    if (route.main_loop)
        route.main_loop->marks |= MARK_MAIN_LOOP;
    if (route.launch_root->kind == NODE_FUNCTION)
        describe_launch_root(&route);
    return route;
}
