#include "game/guess/callers.h"

#include "game/guess/statements.h"
#include "game/guess/words.h"

// How well a call's receiver fits the function's owner. Higher is likelier.
enum {
    RECEIVER_SAME_CLASS = 50,   // a method called by its own class
    RECEIVER_BASE_CLASS = 45,   // an inherited method, called through super or by the player
    RECEIVER_SAME_FILE = 45,    // a free function in the caller's file
    RECEIVER_SIMILAR_NAME = 40, // named like the function's class or file
    RECEIVER_PLAYER = 35,       // named like the player, and the function may be the player's
    RECEIVER_OTHER_FILE = 30,   // a free function in another file
    RECEIVER_SUBCLASS = 30,     // a base class calls a method that a subclass defines
    RECEIVER_OTHER_OWNER = 8,   // named like the player, but the function is another class's
    RECEIVER_RELATED = 5,       // an inherited method, called by a class other than the player's
    RECEIVER_UNKNOWN = 1,       // the name says nothing
    RECEIVER_UNRELATED = -8,    // "this" in an unrelated class; just above the cut-off
    RECEIVER_IMPOSSIBLE = -100  // rules the call out
};

// A call's score is CALLER_BASE, plus its receiver's score, plus the bonuses, minus the penalties.
enum {
    CALLER_BASE = 10,
    CALLER_CONFIDENT = 40,     // base and receiver must reach this where weak matches are refused
    BONUS_JUMP_ON_GROUND = 25, // a launch called on jump or input, behind a ground test
    BONUS_JUMP = 20,           // the same without a ground test
    BONUS_ON_ROUTE = 12,       // the calling function is on another part of the route
    BONUS_MENTIONS_OWNER = 8,  // the calling file names the function's class
    BONUS_UPDATE = 6,          // the calling function is named like an update
    BONUS_PLAYER_PATH = 4,     // the calling file's path names the player
    PENALTY_SPECIAL = 30,      // the call is for an enemy, or a state such as swimming
    PENALTY_UNLIKELY_PATH = 15 // the calling file is a sample or an enemy's
};

Symbol owner_at(const RouteSearch *search, Node *node) {
    for (Node *routine = enclosing_routine(node); routine->kind == NODE_FUNCTION;
         routine = enclosing_routine(routine))
        if (function_owner(search->codebase, routine))
            return function_owner(search->codebase, routine);
    return NULL;
}

// Whether one name contains the other. Names of one or two letters would match too much.
static bool names_resemble(Symbol a, Symbol b) {
    a = symbol_folded(a);
    b = symbol_folded(b);
    if (!a || !b || strlen(a) <= 2 || strlen(b) <= 2)
        return false;
    return strstr(a, b) || strstr(b, a);
}

bool derives_from(const Node *node, Symbol base) {
    const Node *class = node_enclosing(node, NODE_CLASS);
    return class && base && node_mentions(class->first, base);
}

static bool has_base(const Node *node) {
    const Node *class = node_enclosing(node, NODE_CLASS);
    return class && class->first->first;
}

static int score_own_call(const RouteSearch *search, Node *call, const Node *function,
                          bool is_super) {
    Symbol owner = function_owner(search->codebase, function), caller = owner_at(search, call);
    const bool is_players = caller == search->player_class;
    if (caller == owner)
        return is_super ? RECEIVER_IMPOSSIBLE : RECEIVER_SAME_CLASS;
    const bool is_related = derives_from(call, owner) || derives_from(function, caller);
    // The player's base may have a base of its own.
    const bool may_inherit = !is_super && has_base(call);
    if (is_players && (is_related || may_inherit))
        return RECEIVER_BASE_CLASS;
    if (derives_from(function, caller))
        return RECEIVER_SUBCLASS;
    if (is_related)
        return RECEIVER_RELATED;
    return is_super ? RECEIVER_IMPOSSIBLE : RECEIVER_UNRELATED;
}

static int score_call_on_player(const RouteSearch *search, Node *call, const Node *function) {
    Symbol owner = function_owner(search->codebase, function);
    if (!owner || owner == search->player_class || words_have(owner, WORD_PLAYER))
        return RECEIVER_PLAYER;
    const bool leads_back = (function->marks & ~enclosing_routine(call)->marks) & MARK_CALLS;
    if (leads_back && words_have(node_last_name(call->first->first), WORD_PLAYER))
        return RECEIVER_IMPOSSIBLE;
    return RECEIVER_OTHER_OWNER;
}

static int score_bare_call(const RouteSearch *search, Node *call, const Node *function) {
    if (!function_owner(search->codebase, function))
        return call->file == function->file ? RECEIVER_SAME_FILE : RECEIVER_OTHER_FILE;
    if (!language_has(search->codebase->files.items[call->file].language, SYNTAX_IMPLICIT_THIS))
        return RECEIVER_IMPOSSIBLE;
    return score_own_call(search, call, function, false);
}

static int score_receiver(const RouteSearch *search, Node *call, const Node *function) {
    if (call->first->kind != NODE_MEMBER)
        return score_bare_call(search, call, function);
    const Node *receiver = call->first->first;
    Symbol owner = function_owner(search->codebase, function), caller = owner_at(search, call);
    Symbol name = node_last_name(receiver);
    // A call through super reaches only a base class, never a sibling that shares the base.
    const bool is_other_class = caller && owner && caller != owner;
    if (is_other_class && symbol_is(name, "super")) {
        const bool is_base = derives_from(call, owner) || caller == search->player_class;
        return is_base ? RECEIVER_BASE_CLASS : RECEIVER_IMPOSSIBLE;
    }
    if (symbol_among(name, "self this super base Self"))
        return score_own_call(search, call, function, symbol_among(name, "super base"));
    if (names_resemble(name, owner ? owner : search->codebase->files.items[function->file].stem))
        return RECEIVER_SIMILAR_NAME;
    const unsigned words = words_in(receiver);
    if (words & WORD_PLAYER)
        return score_call_on_player(search, call, function);
    if ((words & (WORD_ENEMY | WORD_DRAWING)) || symbol_among(name, "display pygame clock"))
        return RECEIVER_IMPOSSIBLE;
    return RECEIVER_UNKNOWN;
}

static int score_place_of_call(const RouteSearch *search, Node *call, const Node *function,
                               unsigned mark) {
    Codebase *codebase = search->codebase;
    const Node *routine = enclosing_routine(call);
    const unsigned context = words_of_routine(call), guards = words_of_guards(call);
    const unsigned path = words_in_path(codebase->files.items[call->file].path, codebase->root);
    int score = 0;
    if (mark == MARK_TO_LAUNCH && ((guards | context) & (WORD_JUMP | WORD_INPUT)))
        score += guards & WORD_GROUND ? BONUS_JUMP_ON_GROUND : BONUS_JUMP;
    if (node_mentions(codebase_tree(codebase, call->file), function_owner(codebase, function)))
        score += BONUS_MENTIONS_OWNER;
    if (context & WORD_UPDATE)
        score += BONUS_UPDATE;
    if (routine->marks & MARKS_OF_ROUTE & ~mark)
        score += BONUS_ON_ROUTE;
    if (path & WORD_PLAYER)
        score += BONUS_PLAYER_PATH;
    if ((guards | context | words_of(owner_at(search, call))) & (WORD_SPECIAL | WORD_ENEMY))
        score -= PENALTY_SPECIAL;
    if (path & (WORD_SAMPLE | WORD_ENEMY))
        score -= PENALTY_UNLIKELY_PATH;
    return score;
}

static int score_caller(const RouteSearch *search, Node *call, const Node *function,
                        unsigned mark) {
    const Node *routine = enclosing_routine(call);
    if ((routine->marks & mark & MARK_TO_LAUNCH) && routine->kind == NODE_FUNCTION)
        return 0;
    const int score = CALLER_BASE + score_receiver(search, call, function);
    // A weak match for an ambiguous name is refused on a short route, and also with an engine,
    // which calls every script itself.
    const bool is_strict = search->route->is_short || *search->callbacks;
    const bool is_weak = score < CALLER_CONFIDENT && !search->is_name_unique;
    if (score <= 0 || (is_weak && is_strict))
        return 0;
    return max_int(1, score + score_place_of_call(search, call, function, mark));
}

static bool is_on_chain(const Route *route, int first_hop, const Node *function) {
    for (int i = first_hop; i < route->hop_count; i++)
        if (route->hop[i].function == function)
            return true;
    return false;
}

static bool is_only_function(Codebase *codebase, Symbol name, int near) {
    const FileSet files = codebase_mentions(codebase, name, NAME_DEFINED, near);
    int count = 0;
    for (int i = 0; i < files.count && count < 2; i++) {
        const Node *root = codebase_tree(codebase, files.file[i]);
        for (const Node *node = root; node; node = node_walk(node, root))
            if (node->kind == NODE_FUNCTION && function_name(node) == name)
                count += node->first->next->kind != NODE_OPAQUE;
    }
    if (count == 0)
        return !words_have(name, WORD_UPDATE);
    return count == 1;
}

Node *best_caller(const RouteSearch *outer, const Node *function, unsigned mark, int first_hop) {
    Symbol name = function_name(function);
    RouteSearch own = *outer;
    const RouteSearch *search = &own;
    own.is_name_unique = is_only_function(search->codebase, name, function->file);
    if (symbol_among(name, "__init__ constructor"))
        name = function_owner(search->codebase, function);
    FileSet files = codebase_mentions(search->codebase, name, NAME_USED, function->file);
    Node *best = NULL;
    int best_score = 0;
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(search->codebase, files.file[i]);
        for (Node *call = root; call; call = node_walk(call, root)) {
            if (call->kind != NODE_CALL || node_last_name(call) != name)
                continue;
            const Node *routine = enclosing_routine(call);
            if (routine == function || is_on_chain(search->route, first_hop, routine))
                continue;
            int score =
                name == function_name(function) ? score_caller(search, call, function, mark) : 1;
            if (score > best_score) {
                best = call;
                best_score = score;
            }
        }
    }
    return best;
}

static bool constructs(const Node *call, Symbol name) {
    if (call->kind != NODE_CALL)
        return false;
    const Node *callee = call->first;
    // A factory, such as Player.create(), unless the class itself calls it.
    if (callee->kind == NODE_MEMBER && words_have(callee->name, WORD_SET_UP) &&
        node_last_name(callee->first) == name) {
        const Node *class = node_enclosing(call, NODE_CLASS);
        return !class || class->name != name;
    }
    return node_last_name(callee) == name && callee->kind != NODE_CALL;
}

Nodes constructions_of(Codebase *codebase, Symbol class, int near, int most) {
    const FileSet files = codebase_mentions(codebase, class, NAME_USED, near);
    Nodes calls = {0};
    for (int i = 0; i < files.count && calls.count < most; i++) {
        Node *root = codebase_tree(codebase, files.file[i]);
        for (Node *node = root; node && calls.count < most; node = node_walk(node, root))
            if (constructs(node, class))
                LIST_ADD(calls, node);
    }
    return calls;
}
