// The value of a variable that the statements followed so far have not set, from wherever in the
// project it is given one.
#include "game/walk/walker.h"

#include "source/definition.h"

static bool is_same_value(Datum a, Datum b) {
    return a.kind == b.kind && (a.kind == DATUM_OBJECT || a.number == b.number);
}

static int score_definition(const Walker *walker, Node *value, Symbol name) {
    const Node *routine = routine_of(value);
    bool is_function = routine->kind == NODE_FUNCTION;
    unsigned path = words_in_path(walker->codebase->files.items[value->file].path, walker->codebase->root);
    unsigned context = path | (is_function ? words_of(function_name(routine)) | words_of(function_owner(walker->codebase, routine)) : 0);
    if (value->kind == NODE_FUNCTION || value->kind == NODE_OPAQUE || node_last_name(value) == name ||
        (value->parent->kind == NODE_DECLARE && is_function))
        return 0;
    return 20 + (!is_function || (context & WORD_SET_UP) ? 8 : 0) + (context & WORD_PLAYER ? 10 : 0) - (value->kind == NODE_NUMBER && value->number == 0 && map_get(&walker->wanted, name, 0) ? 9 : 0) +
           (value->file == walker->route->launch->file ? 4 : 0) - (context & WORD_ENEMY ? 16 : 0) -
           (node_enclosing(value, NODE_IF) ? 6 : 0);
}

Datum evaluate_in_its_file(Walker *walker, Node *value) {
    int module = module_of(walker, value->file);
    int scope = heap_new(&walker->heap, OBJECT_SCOPE, module);
    Context context = walker_enter(walker, scope, value->file);
    const Flow flow = walker->flow;
    const int frame = walker->frame;
    walker->flow = FLOW_ON;
    walker->frame = -1;
    Datum result = evaluate(walker, value);
    walker->flow = flow;
    walker->frame = frame;
    walker_leave(walker, context);
    return result;
}

static Datum recall_player(Walker *walker, Symbol name, int near) {
    Phrase capitalised = phrase("%s", name + strspn(name, "_"));
    *capitalised.text = (char)(*capitalised.text & ~0x20);
    int class = class_named(walker, symbol_from(capitalised.text), near);
    if (class)
        return datum_object(instance_of(walker, class));
    return datum_object(symbol_is(symbol_folded(name), "player") ? walker->actor : 0);
}

Datum recall(Walker *walker, Symbol name, int near) {
    Symbol key = walker_key(walker, "recalled", name);
    Datum best = heap_get(&walker->heap, walker->registry, key);
    if (best.kind != DATUM_ABSENT)
        return best;
    heap_set(&walker->heap, walker->registry, key, datum_unknown(name));
    best = words_have(name, WORD_PLAYER) ? recall_player(walker, name, near) : datum_unknown(name);
    Node *chosen = NULL, *rival = NULL;
    int best_score = best.kind == DATUM_OBJECT ? INT32_MAX : 0;
    FileSet files = codebase_mentions(walker->codebase, name, NAME_ASSIGNED, near);
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(walker->codebase, files.file[i]);
        for (Node *node = root; node; node = node_walk(node, root)) {
            const Node *defined = definition_name_of(node);
            int score = defined && defined->name == name ? score_definition(walker, node, name) : 0;
            if (score > best_score) {
                best_score = score;
                chosen = node;
                rival = NULL;
            } else if (score == best_score && chosen && !nodes_match(node, chosen)) {
                rival = node;
            }
        }
    }
    best = chosen ? evaluate_in_its_file(walker, chosen) : best;
    if (rival && best.kind == DATUM_NUMBER && !is_same_value(best, evaluate_in_its_file(walker, rival))) {
        best.id = term_make(&walker->terms, TERM_COPY, best.id, 0);
        term_at(&walker->terms, best.id)->guess = walker_guess(
            walker, chosen, "%s is given different values in several places; this one is used", name);
    }
    heap_set(&walker->heap, walker->registry, key, best);
    return best;
}

void recall_later(Walker *walker, Symbol name) {
    if (name)
        map_set(&walker->wanted, name, 0, 1);
}
