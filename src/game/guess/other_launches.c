#include "game/guess/other_launches.h"

#include "game/guess/callers.h"
#include "game/guess/guess.h"
#include "source/variable.h"

#include <stdlib.h>

typedef struct {
    Walker *walker;
    const bool *is_own;
    Route route; // a copy without its hops, for the search for callers
    RouteSearch callers;
    OtherLaunches found;
} Search;

static bool is_speed(const Walker *walker, Symbol name) {
    const Motion *motion = &walker->game->motion;
    if (!name)
        return false;
    if (name == walker->game->route->speed && !walker->game->route->is_flag)
        return true;
    Symbol own = slot_at(&walker->heap, motion->speed)->name;
    Symbol holder = symbol_among(own, "y 1 2") ? holder_name(walker, motion->speed) : own;
    if (symbol_folded(name) == symbol_folded(holder))
        return true;
    return motion->body &&
           symbol_among(symbol_folded(name), "velocity linearvelocity linearvelocityy velocityy");
}

// Gravity, a cut, a limit and a change of the run all build on the speed that there is.
static bool may_launch(const Walker *walker, const Node *node) {
    if (!is_speed(walker, statement_subject(node)) || node->operation > OP_SUBTRACT)
        return false;
    const bool runs_anyway =
        map_get(&walker->followed, node, 0) || map_get(&walker->game->has_written, node, 0);
    if (statement_sets_zero(node) || runs_anyway)
        return false;
    const bool only_defines =
        !node_enclosing(node, NODE_FUNCTION) && !node_enclosing(node, NODE_IF);
    if (only_defines && !walker->game->platform->follow_file)
        return false;
    const Node *value = node->kind == NODE_ASSIGN ? node->first->next : node;
    const unsigned words = words_in(value);
    if (words & WORD_JUMP)
        return true;
    if (!statement_accumulates(node) && node->kind == NODE_ASSIGN)
        return true;
    if (node->kind == NODE_ASSIGN && node->operation == OP_NONE)
        return words & WORD_SPECIAL;
    return !(words & (WORD_GRAVITY | WORD_TIME_STEP));
}

// What has the speed: "body" in body.velocity.y = 1 and in body.AddForce(v). NULL for "this".
static Node *receiver_of(const Node *statement) {
    Node *part = statement->first;
    Symbol speed = statement_subject(statement);
    const bool takes_body = part->kind == NODE_MEMBER && part->next &&
                            node_child_count(statement) > 2 &&
                            symbol_among(node_last_name(part->first), "Body");
    if (statement->kind == NODE_CALL && takes_body)
        return part->next;
    Node *named = part;
    while (named && named->name != speed)
        named = named->first;
    if (named)
        part = named;
    return part->kind == NODE_MEMBER ? part->first : NULL;
}

static Node *base_of(Node *expression) {
    while (expression->first && expression->kind != NODE_FUNCTION)
        expression = expression->first;
    return expression;
}

static bool is_parameter(const Node *name) {
    for (const Node *function = node_enclosing(name, NODE_FUNCTION); function;
         function = node_enclosing(function, NODE_FUNCTION))
        for (const Node *parameter = function->first->first; parameter; parameter = parameter->next)
            if (parameter->name == name->name && !symbol_among(name->name, "self this"))
                return true;
    return false;
}

static bool is_players_code(const Search *search, Node *node) {
    if (!search->is_own[node->file])
        return false;
    Symbol owner = owner_at(&search->callers, node), players = search->callers.player_class;
    if (!owner || !players || owner == players || search->walker->game->platform->parts)
        return true;
    const int class = class_of_function(search->walker, enclosing_routine(node));
    return is_instance(search->walker, search->walker->game->actor, class);
}

static bool names_player(const Search *search, Node *expression, int depth);

static bool is_given_player(const Search *search, Node *name, int depth) {
    Node *root = codebase_tree(search->walker->codebase, name->file);
    for (Node *node = root; node; node = node_walk(node, root)) {
        Node *value = NULL;
        if (node->kind == NODE_DECLARE && node->name == name->name) {
            if (words_have(node->type, WORD_PLAYER) && !words_have(node->type, WORD_DRAWING))
                return true;
            value = node->first;
        } else if (node->kind == NODE_ASSIGN || node->kind == NODE_EACH) {
            value = node_last_name(node->first) == name->name ? node->first->next : NULL;
        }
        if (value && names_player(search, value, depth + 1))
            return true;
    }
    return false;
}

// In another object's code, what it has touched is taken to be the player.
static bool names_player(const Search *search, Node *expression, int depth) {
    enum { MAX_DEPTH = 3 };
    const unsigned words = words_in(expression);
    Node *base = base_of(expression);
    if (depth > MAX_DEPTH || (words & WORD_ENEMY) || base->kind != NODE_NAME)
        return false;
    if (words & WORD_PLAYER)
        return true;
    if (is_players_code(search, expression))
        return false;
    if (words_contain(node_last_name(expression), "instantiate instance create new"))
        return false;
    if (symbol_is(base->name, "other") && !is_parameter(base))
        return words_have(search->walker->codebase->files.items[base->file].stem, WORD_PLAYER);
    if (is_parameter(base) || (expression->kind == NODE_CALL && (words & WORD_COLLISION)))
        return true;
    const bool is_field = symbol_among(base->name, "self this") && base != expression;
    return is_given_player(search, is_field ? base->parent : base, depth);
}

// GML's "with" changes what "this" is.
static bool is_this_the_player(const Search *search, Node *node) {
    const Node *with = node_enclosing(node, NODE_WITH);
    if (with)
        return names_player(search, with->first, 0);
    return is_players_code(search, node);
}

static bool is_callback(const Search *search, const Node *function) {
    Symbol name = function_name(function);
    if (symbol_among(name, search->callers.callbacks))
        return true;
    return symbol_is(function_owner(search->walker->codebase, function), "love");
}

// An engine or a signal calls one that is named "on" something.
static bool is_ever_called(const Search *search, const Node *root) {
    Symbol name = root->kind == NODE_FUNCTION ? function_name(root) : NULL;
    if (!name || is_callback(search, root) || map_get(&search->walker->followed, root, 0))
        return true;
    if (strncmp(symbol_folded(name), "on", 2) == 0 || words_have(name, WORD_UPDATE))
        return true;
    return codebase_mentions(search->walker->codebase, name, NAME_USED, root->file).count > 0;
}

// Whether the call is of the player's function, and not of another object's with that name.
static bool calls_player(const Search *search, Node *call, const Node *function) {
    Node *receiver = call->first->kind == NODE_MEMBER ? call->first->first : NULL;
    if (words_in(call) & WORD_ENEMY && !function_owner(search->walker->codebase, function))
        return false;
    if (receiver && names_player(search, receiver, 0))
        return true;
    if (is_this_the_player(search, call))
        return !receiver || !is_parameter(base_of(receiver));
    return !receiver && !function_owner(search->walker->codebase, function) &&
           !node_enclosing(call, NODE_WITH) && !language_has(search->walker->language, SYNTAX_GML);
}

static Nodes find_callers(const Search *search, Node *function) {
    Codebase *codebase = search->walker->codebase;
    Symbol name = function_name(function);
    const FileSet files = codebase_mentions(codebase, name, NAME_USED, function->file);
    Nodes calls = {0};
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(codebase, files.file[i]);
        for (Node *call = root; call; call = node_walk(call, root))
            if (call->kind == NODE_CALL && node_last_name(call) == name &&
                enclosing_routine(call) != function && calls_player(search, call, function))
                LIST_ADD(calls, call);
    }
    return calls;
}

// One that an event leads to is likelier to be the usual way than one that a frame does.
static Node *find_caller(Search *search, Node *function) {
    Node *found = NULL;
    if (!(function->marks & MARK_TO_MOTION) && is_players_code(search, function->first)) {
        Nodes calls = find_callers(search, function);
        for (int i = 0; i < calls.count && !found; i++)
            if (!map_get(&search->walker->followed, enclosing_routine(calls.items[i]), 0))
                found = calls.items[i];
        free(calls.items);
    }
    return found ? found : best_caller(&search->callers, function, MARK_TO_TRIGGER, 0);
}

static bool is_on_way(const Trigger *trigger, const Node *function) {
    for (int i = 0; i < trigger->hop_count; i++)
        if (trigger->hop[i].function == function)
            return true;
    return false;
}

static void climb_to_root(Search *search, Trigger *trigger) {
    Node *node = trigger->hop_count > 0 ? trigger->hop[0].call : trigger->statement;
    while (node) {
        Node *routine = trigger->root = enclosing_routine(node);
        if (routine->kind != NODE_FUNCTION || is_callback(search, routine))
            return;
        if (trigger->hop_count == MAX_TRIGGER_HOPS || is_on_way(trigger, routine))
            return;
        node = find_caller(search, routine);
        if (node)
            trigger->hop[trigger->hop_count++] = (CallEdge){node, routine};
    }
}

// The game's main loop is no object's.
static bool is_other_objects(const Search *search, Node *root) {
    if (is_players_code(search, root->first) || map_get(&search->walker->followed, root, 0))
        return false;
    return root->kind == NODE_FUNCTION || search->walker->game->platform->follow_file;
}

static void add_launch(Search *search, Trigger trigger) {
    climb_to_root(search, &trigger);
    for (int i = 0; i < trigger.hop_count && !trigger.player; i++) {
        Node *callee = trigger.hop[i].call->first;
        if (callee->kind == NODE_MEMBER && !is_players_code(search, callee) &&
            is_players_code(search, trigger.hop[i].function->first))
            trigger.player = callee->first;
    }
    OtherLaunch launch = {.trigger = trigger, .is_foreign = is_other_objects(search, trigger.root)};
    if (!is_ever_called(search, trigger.root) ||
        !other_launch_classify(search->walker, search->is_own, &launch))
        return;
    trigger.statement->marks |= MARK_MAY_LAUNCH;
    LIST_ADD(search->found, launch);
}

static bool is_ground_jumps_call(const Route *route, const Node *call) {
    for (int i = 0; i < route->hop_count; i++)
        if (route->hop[i].call == call)
            return true;
    return false;
}

// Each caller of the player's function may give another speed, and is of its own kind.
static void add_for_each_caller(Search *search, Node *statement) {
    const Route *route = search->walker->game->route;
    Node *function = enclosing_routine(statement);
    const bool is_frames =
        (function->marks & MARK_TO_MOTION) || words_have(function_name(function), WORD_UPDATE);
    Nodes calls = {0};
    if (function->kind == NODE_FUNCTION && !is_frames && !is_callback(search, function))
        calls = find_callers(search, function);
    for (int i = 0; i < calls.count; i++)
        if (statement != route->launch || !is_ground_jumps_call(route, calls.items[i]))
            add_launch(search, (Trigger){statement, {{calls.items[i], function}}, .hop_count = 1});
    if (calls.count == 0 && statement != route->launch)
        add_launch(search, (Trigger){.statement = statement});
    free(calls.items);
}

static void consider(Search *search, Node *statement) {
    Node *receiver = receiver_of(statement);
    const bool is_on_this = !receiver || symbol_among(base_of(receiver)->name, "self this");
    const bool is_own = is_this_the_player(search, statement);
    if (receiver && (words_in(receiver) & WORD_ENEMY))
        return;
    if (is_own && (is_on_this || is_players_code(search, statement))) {
        add_for_each_caller(search, statement);
    } else if (receiver && names_player(search, receiver, 0)) {
        add_launch(search, (Trigger){.statement = statement, .player = receiver});
    }
}

static bool may_set_speed(const Search *search, int file) {
    Codebase *codebase = search->walker->codebase;
    const CodeFile *script = &codebase->files.items[file];
    const int launch_file = search->route.launch->file;
    if (!script->is_script || script->is_output || !codebase_can_see(codebase, launch_file, file))
        return false;
    if (script->language != codebase->files.items[launch_file].language)
        return false;
    return search->is_own[file] || !(words_in_path(script->path, codebase->root) & WORD_SAMPLE);
}

OtherLaunches other_launches_find(Walker *walker, const bool *is_own) {
    Search search = {.walker = walker, .is_own = is_own, .route = *walker->game->route};
    Node *ground = search.route.launch;
    search.route.hop_count = 0;
    search.callers = (RouteSearch){.codebase = walker->codebase,
                                   .route = &search.route,
                                   .callbacks = walker->game->platform->callbacks};
    search.callers.player_class = owner_at(&search.callers, ground);
    if (ground != walker->game->motion.gravity_statement)
        ground->marks |= MARK_MAY_LAUNCH;
    for (int file = 0; file < walker->codebase->files.count; file++) {
        Node *root = may_set_speed(&search, file) ? codebase_tree(walker->codebase, file) : NULL;
        for (Node *node = root; node; node = node_walk(node, root))
            if (node == ground || may_launch(walker, node))
                consider(&search, node);
    }
    return search.found;
}
