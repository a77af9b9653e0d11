#include "game/callers.h"

#include "game/statements.h"
#include "game/words.h"

Symbol owner_at(const Finder *finder, Node *node) {
    for (Node *routine = routine_of(node); routine->kind == NODE_FUNCTION;
         routine = routine_of(routine))
        if (function_owner(finder->codebase, routine))
            return function_owner(finder->codebase, routine);
    return NULL;
}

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

static int score_receiver(const Finder *finder, Node *call, const Node *function) {
    Symbol owner = function_owner(finder->codebase, function);
    Symbol caller = owner_at(finder, call);
    const Node *receiver = call->first->kind == NODE_MEMBER ? call->first->first : NULL;
    Symbol name = node_last_name(receiver);
    bool has_implicit_this =
        language_has(finder->codebase->files.items[call->file].language, SYNTAX_IMPLICIT_THIS);
    // Two systems or states that share a base do not call each other.
    if (receiver && caller && owner && caller != owner && symbol_is(name, "super"))
        return derives_from(call, owner) || caller == finder->player_class ? 45 : -100;
    if (!receiver && !owner)
        return call->file == function->file ? 45 : 30;
    if (!receiver && !has_implicit_this)
        return -100;
    if (!receiver || symbol_among(name, "self this super base Self")) {
        bool is_super = symbol_among(name, "super base");
        if (caller == owner)
            return is_super ? -100 : 50;
        bool is_related = derives_from(call, owner) || derives_from(function, caller);
        // The player's base may have a base of its own.
        is_related |= caller == finder->player_class && !is_super && has_base(call);
        return is_related && caller == finder->player_class ? 45
               : derives_from(function, caller)             ? 30
               : is_related                                 ? 5
               : is_super                                   ? -100
                                                            : -8;
    }
    unsigned words = words_in(receiver);
    if (names_resemble(name, owner ? owner : finder->codebase->files.items[function->file].stem))
        return 40;
    if (words & WORD_PLAYER)
        return words_have(owner, WORD_PLAYER) || owner == finder->player_class || !owner ? 35
               : words_have(name, WORD_PLAYER) && (routine_of(call)->marks & MARK_CALLS) == 0 &&
                       (function->marks & MARK_CALLS)
                   ? -100
                   : 8;
    return words & (WORD_ENEMY | WORD_DRAWING) || symbol_among(name, "display pygame clock") ? -100
                                                                                             : 1;
}

static int score_caller(const Finder *finder, Node *call, const Node *function, unsigned mark) {
    Node *routine = routine_of(call);
    if (routine->marks & mark & MARK_TO_LAUNCH && routine->kind == NODE_FUNCTION)
        return 0;
    unsigned context = routine->kind == NODE_FUNCTION ? words_of(function_name(routine)) : 0;
    unsigned guards = words_of_guards(call);
    unsigned path =
        words_in_path(finder->codebase->files.items[call->file].path, finder->codebase->root);
    int score = 10 + score_receiver(finder, call, function);
    // An engine's scripts are called in turn anyway, so there too a doubtful caller is no help.
    if (score <= 0 ||
        (score < 40 && !finder->is_only_one && (finder->route->is_short || *finder->callbacks)))
        return 0;
    if (mark == MARK_TO_LAUNCH && ((guards | context) & (WORD_JUMP | WORD_INPUT)))
        score += guards & WORD_GROUND ? 25 : 20;
    score += node_mentions(codebase_tree(finder->codebase, call->file),
                           function_owner(finder->codebase, function))
                 ? 8
                 : 0;
    score += (context & WORD_UPDATE ? 6 : 0) + (routine->marks & MARKS_OF_ROUTE & ~mark ? 12 : 0) +
             (path & WORD_PLAYER ? 4 : 0);
    score -=
        ((guards | context | words_of(owner_at(finder, call))) & (WORD_SPECIAL | WORD_ENEMY) ? 30
                                                                                             : 0) +
        (path & (WORD_SAMPLE | WORD_ENEMY) ? 15 : 0);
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

Node *best_caller(const Finder *outer, const Node *function, unsigned mark, int first_hop) {
    Symbol name = function_name(function);
    Finder own = *outer;
    const Finder *finder = &own;
    own.is_only_one = is_only_function(finder->codebase, name, function->file);
    if (symbol_among(name, "__init__ constructor"))
        name = function_owner(finder->codebase, function);
    FileSet files = codebase_mentions(finder->codebase, name, NAME_USED, function->file);
    Node *best = NULL;
    int best_score = 0;
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(finder->codebase, files.file[i]);
        for (Node *call = root; call; call = node_walk(call, root)) {
            if (call->kind != NODE_CALL || node_last_name(call) != name ||
                routine_of(call) == function ||
                is_on_chain(finder->route, first_hop, routine_of(call)))
                continue;
            int score =
                name == function_name(function) ? score_caller(finder, call, function, mark) : 1;
            if (score > best_score) {
                best = call;
                best_score = score;
            }
        }
    }
    return best;
}
