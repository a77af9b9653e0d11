#include "game/guess/route.h"

#include "game/guess/callers.h"
#include "game/guess/statements.h"
#include "game/guess/words.h"
#include "source/definition.h"

// A condition such as `state == "playing"`, as opposed to one that changes during the jump.
static bool is_gate(const RouteSearch *search, Node *node, const Node *inner) {
    const unsigned about_jump = WORD_JUMP | WORD_SPEED | WORD_GROUND | WORD_AIR | WORD_INPUT |
                                WORD_VERTICAL | WORD_COLLISION | WORD_GRAVITY;
    if ((node->kind != NODE_IF && node->kind != NODE_SWITCH) || inner == node->first)
        return false;
    const Node *test = node->kind == NODE_SWITCH ? inner->first : node->first;
    if (((words_in(test) | words_in(node->first)) & about_jump) ||
        node_mentions(test, search->route->speed))
        return false;
    Symbol owner = owner_at(search, node);
    if (owner && owner == search->player_class)
        return false;
    const Node *lead = node->first;
    while (lead->kind == NODE_BINARY && lead->operation == OP_AND)
        lead = lead->first;
    return !(words_in(lead) & WORD_PLAYER);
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

static bool counts_or_polls(const Node *test) {
    for (const Node *node = test; node; node = node_walk(node, test)) {
        if (node->operation >= OP_LESS && node->operation <= OP_GREATER_EQUAL)
            return true;
        if (node->name && strstr(symbol_folded(node->name), "poll"))
            return true;
    }
    return false;
}

static bool may_be_main_loop(const Node *loop) {
    if (loop->kind != NODE_WHILE && loop->kind != NODE_EACH)
        return false;
    if (runs_frames(loop))
        return true;
    if (loop->kind != NODE_WHILE || node_child(loop, 2) || counts_or_polls(loop->first))
        return false;
    return !(words_in(loop->first) & (WORD_COLLISION | WORD_GROUND | WORD_VERTICAL | WORD_SPEED));
}

static void mark_upwards(const RouteSearch *search, Node *node, unsigned mark, bool has_gates) {
    for (node->marks |= mark; node->parent && node->kind != NODE_FUNCTION; node = node->parent) {
        Node *parent = node->parent;
        parent->marks |= mark;
        if (has_gates && is_gate(search, parent, node))
            parent->marks |= MARK_GAME_STATE_TEST;
        if ((mark & MARK_TO_MOTION) && !search->route->main_loop && may_be_main_loop(parent))
            search->route->main_loop = parent;
    }
}

static bool is_callback(const RouteSearch *search, const Node *function) {
    Codebase *codebase = search->codebase;
    Symbol name = function_name(function);
    if (symbol_among(name, search->callbacks) ||
        symbol_is(function_owner(codebase, function), "love"))
        return true;
    if (!symbol_is(name, "update") || !derives_from(function, symbol_from("Scene")))
        return false;
    return codebase_mentions(codebase, symbol_from("Phaser"), NAME_USED, function->file).count > 0;
}

// The player's own code tests the jump's state, and the code that calls it tests the game's.
static bool may_have_gates(const RouteSearch *search, const Node *node, int hops) {
    if (language_has(search->codebase->files.items[node->file].language, SYNTAX_GML))
        return false;
    return hops > 0 || (!*search->callbacks && !(words_of_routine(node) & WORD_PLAYER));
}

// Marks a statement and its chain of callers, as far up as they can be followed. Returns the
// function or file root at the top.
static Node *mark_callers(const RouteSearch *search, Node *node, unsigned mark) {
    Route *route = search->route;
    const int first_hop = route->hop_count;
    for (int hops = 0; node; hops++) {
        Node *routine = enclosing_routine(node);
        mark_upwards(search, node, hops > 0 ? mark | MARK_CALLS : mark,
                     may_have_gates(search, node, hops));
        if (routine->kind != NODE_FUNCTION || is_callback(search, routine) || hops == MAX_HOPS / 3)
            return routine;
        // A callback passed to forEach counts as part of the calling statement.
        if (node_is(routine->parent, NODE_CALL) &&
            symbol_among(symbol_folded(node_last_name(routine->parent)), "foreach map each all")) {
            node = routine->parent;
            continue;
        }
        CallEdge *hop = &route->hop[route->hop_count++];
        *hop = (CallEdge){.function = routine};
        node = hop->call = best_caller(search, routine, mark, first_hop);
        if (!node) {
            route->hop_count--;
            return routine;
        }
    }
    return NULL;
}

// Whether the statement adds a variable that itself accumulates. In "height -= count; count -= 1"
// the first does, so it is the move, whatever its name.
static bool adds_accumulator(const Node *statement, const Node *root) {
    for (const Node *node = root; node; node = node_walk(node, root)) {
        Symbol name = statement_accumulated(node);
        if (name && name != statement_subject(statement) &&
            node_mentions(statement->first->next, name))
            return true;
    }
    return false;
}

// For a launch that only sets a flag: finds the speed inside an "if" that tests the flag. Returns
// the flag if there is none.
static Symbol speed_behind_flag(Codebase *codebase, const Node *launch, Symbol flag) {
    const Node *root = codebase_tree(codebase, launch->file);
    for (const Node *test = root; test; test = node_walk(test, root)) {
        if (test->kind != NODE_IF || !node_mentions(test->first, flag))
            continue;
        for (const Node *node = test; node; node = node_walk(node, test))
            if (statement_accumulated(node) && !statement_sets_height(node) &&
                !adds_accumulator(node, test))
                return statement_subject(node);
    }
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

static Node *first_leading_to(const Route *route, Node *routine, Node *statement) {
    for (int i = 0; routine && i < MAX_HOPS && !leads_to(route, routine, statement); i++)
        routine = caller_of(route, routine);
    return routine;
}

static bool may_be_frame(const Route *route, const Node *routine) {
    if (!node_is(routine, NODE_FUNCTION))
        return false;
    return !route->main_loop || enclosing_routine(route->main_loop) != routine;
}

// Moves the roots down to the innermost function that reaches both gravity and the move. If a
// function other than the main loop's reaches the launch as well, that one is used.
static void shorten_route(Route *route) {
    Node *motion = route->move ? route->move : route->gravity;
    if (!motion)
        return;
    Node *frame = first_leading_to(route, enclosing_routine(motion), route->gravity);
    Node *whole = first_leading_to(route, frame, route->launch);
    if (may_be_frame(route, whole)) {
        route->launch_root = frame = whole;
    } else if (may_be_frame(route, frame)) {
        route->launch_root = enclosing_routine(route->launch);
    } else {
        return;
    }
    route->move_root = route->gravity_root = frame;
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

static void clear_marks(const Codebase *codebase) {
    for (int i = 0; i < codebase->files.count; i++) {
        Node *root = codebase->files.items[i].tree.root;
        for (Node *node = root; node; node = node_walk(node, root))
            node->marks = 0;
    }
}

// Besides a speed, a launch may set a flag, or move the player by an amount named for the jump.
static void find_speed(Codebase *codebase, Route *route) {
    Node *launch = route->launch;
    route->speed = statement_subject(launch);
    route->is_flag =
        launch->kind == NODE_ASSIGN && symbol_is(symbol_folded(launch->first->next->name), "true");
    if (route->is_flag) {
        route->speed = speed_behind_flag(codebase, launch, route->speed);
    } else if (statement_sets_height(launch)) {
        for (const Node *part = launch; part; part = node_walk(part, launch))
            if (words_have(part->name, WORD_JUMP))
                route->speed = part->name;
        route->is_flag = true;
        launch->marks |= MARK_MOVE;
    }
}

static bool is_never_stopped(const RouteSearch *search) {
    const Route *route = search->route;
    if (*search->callbacks || route->is_flag || !route->gravity)
        return false;
    if (language_has(search->codebase->files.items[route->launch->file].language, SYNTAX_GML))
        return false;
    return statement_accumulates(route->launch) && !is_ever_reset(search->codebase, route);
}

Route route_find(Codebase *codebase, Node *launch, const char *callbacks, bool is_short) {
    Route route = {.launch = launch, .is_short = is_short};
    RouteSearch search = {.codebase = codebase, .route = &route, .callbacks = callbacks};
    clear_marks(codebase);
    find_speed(codebase, &route);
    search.player_class = owner_at(&search, launch);
    find_gravity_and_move(&search);
    route.is_never_stopped = is_never_stopped(&search);
    route.move_root = mark_callers(&search, route.move, MARK_TO_MOTION | MARK_HAS_MOVE);
    route.gravity_root = mark_callers(&search, route.gravity, MARK_TO_MOTION);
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
