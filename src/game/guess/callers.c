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
    return a && b && strlen(a) > 2 && strlen(b) > 2 && (strstr(a, b) || strstr(b, a));
}

bool derives_from(const Node *node, Symbol base) {
    const Node *class = node_enclosing(node, NODE_CLASS);
    return class && base && node_mentions(class->first, base);
}

static bool has_base(const Node *node) {
    const Node *class = node_enclosing(node, NODE_CLASS);
    return class && class->first->first;
}

static int score_receiver(const RouteSearch *search, Node *call, const Node *function) {
    Symbol owner = function_owner(search->codebase, function);
    Symbol caller = owner_at(search, call);
    const Node *receiver = call->first->kind == NODE_MEMBER ? call->first->first : NULL;
    Symbol name = node_last_name(receiver);
    bool has_implicit_this =
        language_has(search->codebase->files.items[call->file].language, SYNTAX_IMPLICIT_THIS);
    // A call through super reaches only a base class, never a sibling that shares the base.
    if (receiver && caller && owner && caller != owner && symbol_is(name, "super"))
        return derives_from(call, owner) || caller == search->player_class ? RECEIVER_BASE_CLASS
                                                                           : RECEIVER_IMPOSSIBLE;
    if (!receiver && !owner)
        return call->file == function->file ? RECEIVER_SAME_FILE : RECEIVER_OTHER_FILE;
    if (!receiver && !has_implicit_this)
        return RECEIVER_IMPOSSIBLE;
    if (!receiver || symbol_among(name, "self this super base Self")) {
        bool is_super = symbol_among(name, "super base");
        if (caller == owner)
            return is_super ? RECEIVER_IMPOSSIBLE : RECEIVER_SAME_CLASS;
        bool is_related = derives_from(call, owner) || derives_from(function, caller);
        // The player's base may have a base of its own.
        is_related |= caller == search->player_class && !is_super && has_base(call);
        return is_related && caller == search->player_class ? RECEIVER_BASE_CLASS
               : derives_from(function, caller)             ? RECEIVER_SUBCLASS
               : is_related                                 ? RECEIVER_RELATED
               : is_super                                   ? RECEIVER_IMPOSSIBLE
                                                            : RECEIVER_UNRELATED;
    }
    unsigned words = words_in(receiver);
    if (names_resemble(name, owner ? owner : search->codebase->files.items[function->file].stem))
        return RECEIVER_SIMILAR_NAME;
    if (words & WORD_PLAYER)
        return words_have(owner, WORD_PLAYER) || owner == search->player_class || !owner
                   ? RECEIVER_PLAYER
               : words_have(name, WORD_PLAYER) &&
                       (enclosing_routine(call)->marks & MARK_CALLS) == 0 &&
                       (function->marks & MARK_CALLS)
                   ? RECEIVER_IMPOSSIBLE
                   : RECEIVER_OTHER_OWNER;
    return words & (WORD_ENEMY | WORD_DRAWING) || symbol_among(name, "display pygame clock")
               ? RECEIVER_IMPOSSIBLE
               : RECEIVER_UNKNOWN;
}

static int score_caller(const RouteSearch *search, Node *call, const Node *function,
                        unsigned mark) {
    Node *routine = enclosing_routine(call);
    if (routine->marks & mark & MARK_TO_LAUNCH && routine->kind == NODE_FUNCTION)
        return 0;
    unsigned context = routine->kind == NODE_FUNCTION ? words_of(function_name(routine)) : 0;
    unsigned guards = words_of_guards(call);
    unsigned path =
        words_in_path(search->codebase->files.items[call->file].path, search->codebase->root);
    int score = CALLER_BASE + score_receiver(search, call, function);
    // A weak match for an ambiguous name is refused on a short route, and also with an engine,
    // which calls every script itself.
    if (score <= 0 || (score < CALLER_CONFIDENT && !search->is_name_unique &&
                       (search->route->is_short || *search->callbacks)))
        return 0;
    if (mark == MARK_TO_LAUNCH && ((guards | context) & (WORD_JUMP | WORD_INPUT)))
        score += guards & WORD_GROUND ? BONUS_JUMP_ON_GROUND : BONUS_JUMP;
    score += node_mentions(codebase_tree(search->codebase, call->file),
                           function_owner(search->codebase, function))
                 ? BONUS_MENTIONS_OWNER
                 : 0;
    score += (context & WORD_UPDATE ? BONUS_UPDATE : 0) +
             (routine->marks & MARKS_OF_ROUTE & ~mark ? BONUS_ON_ROUTE : 0) +
             (path & WORD_PLAYER ? BONUS_PLAYER_PATH : 0);
    score -= ((guards | context | words_of(owner_at(search, call))) & (WORD_SPECIAL | WORD_ENEMY)
                  ? PENALTY_SPECIAL
                  : 0) +
             (path & (WORD_SAMPLE | WORD_ENEMY) ? PENALTY_UNLIKELY_PATH : 0);
    return max_int(1, score);
}

static bool is_on_chain(const Route *route, int first_hop, const Node *function) {
    for (int i = first_hop; i < route->hop_count; i++)
        if (route->hop[i].function == function)
            return true;
    return false;
}

static bool is_only_function(Codebase *codebase, Symbol name, int near) {
    FileSet files = codebase_mentions(codebase, name, NAME_DEFINED, near);
    int count = 0;
    for (int i = 0; i < files.count && count < 2; i++)
        for (const Node *root = codebase_tree(codebase, files.file[i]), *node = root; node;
             node = node_walk(node, root))
            count += node->kind == NODE_FUNCTION && function_name(node) == name &&
                     node->first->next->kind != NODE_OPAQUE;
    return count < 2 && !(count == 0 && words_have(name, WORD_UPDATE));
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
            if (call->kind != NODE_CALL || node_last_name(call) != name ||
                enclosing_routine(call) == function ||
                is_on_chain(search->route, first_hop, enclosing_routine(call)))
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
