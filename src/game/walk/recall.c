// The value of a variable that the statements followed so far have not set, from wherever in the
// project it is given one.
#include "game/platforms/platform.h"

#include "io/path.h"
#include "source/definition.h"

enum { MAX_TRIED = 5 };

static int score_definition(const Walker *walker, Node *value, Symbol name) {
    const Node *routine = routine_of(value);
    bool is_function = routine->kind == NODE_FUNCTION;
    unsigned path =
        words_in_path(walker->codebase->files.items[value->file].path, walker->codebase->root);
    unsigned context = path | (is_function ? words_of(function_name(routine)) |
                                                 words_of(function_owner(walker->codebase, routine))
                                           : 0);
    if (value->kind == NODE_FUNCTION || value->kind == NODE_OPAQUE ||
        node_last_name(value) == name || (value->parent->kind == NODE_DECLARE && is_function))
        return 0;
    return 20 + (!is_function || (context & WORD_SET_UP) ? 8 : 0) +
           (context & WORD_PLAYER ? 10 : 0) -
           (value->kind == NODE_NUMBER && value->number == 0 && map_get(&walker->wanted, name, 0)
                ? 9
                : 0) +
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

// The likeliest first.
static void find_definitions(Walker *walker, Symbol name, int near, Node *chosen[MAX_TRIED],
                             int scores[MAX_TRIED]) {
    FileSet files = codebase_mentions(walker->codebase, name, NAME_ASSIGNED, near);
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(walker->codebase, files.file[i]);
        for (Node *node = root; node && walker_may_search(walker); node = node_walk(node, root)) {
            const Node *defined = definition_name_of(node);
            int score = defined && defined->name == name ? score_definition(walker, node, name) : 0;
            int place = MAX_TRIED - 1;
            if (score <= scores[place])
                continue;
            for (; place > 0 && scores[place - 1] < score; place--) {
                scores[place] = scores[place - 1];
                chosen[place] = chosen[place - 1];
            }
            scores[place] = score;
            chosen[place] = node;
        }
    }
}

// A level's file, which the game loads as it runs.
static Datum recall_from_json(Walker *walker, Symbol name) {
    enum { MAX_FILES = 12, MAX_BYTES = 1 << 20 };
    Phrase key = phrase("\"%s\"", name);
    for (int i = 0, tried = 0; i < walker->codebase->files.count && tried < MAX_FILES; i++) {
        const CodeFile *file = &walker->codebase->files.items[i];
        if (!path_has_extension(file->path, "json") || file->size > MAX_BYTES)
            continue;
        tried++;
        Excerpt text = excerpt_of_file(walker, i);
        const char *at = excerpt_find(text, key.text);
        at = at ? at + strlen(key.text) : NULL;
        Datum value = excerpt_number(walker, text, at ? at + strspn(at, ": \"") : NULL, SITE_NAMED,
                                     name, false);
        if (value.kind == DATUM_NUMBER)
            return number_guessed(
                walker, value, walker->statement,
                "%s is loaded as the game runs; the first file that has it is used", name);
    }
    return datum_unknown(name);
}

Datum recall(Walker *walker, Symbol name, int near) {
    Symbol key = walker_key(walker, "recalled", name);
    Datum best = heap_get(&walker->heap, walker->registry, key);
    if (best.kind != DATUM_ABSENT)
        return best;
    heap_set(&walker->heap, walker->registry, key, datum_unknown(name));
    best = words_have(name, WORD_PLAYER) ? recall_player(walker, name, near) : datum_unknown(name);
    Node *chosen[MAX_TRIED] = {NULL};
    int scores[MAX_TRIED] = {0};
    if (best.kind != DATUM_OBJECT)
        find_definitions(walker, name, near, chosen, scores);
    int used = -1;
    while (best.kind == DATUM_UNKNOWN && used + 1 < MAX_TRIED && chosen[used + 1]) {
        Datum value = evaluate_in_its_file(walker, chosen[++used]);
        best = value.kind == DATUM_NIL ? best : value;
    }
    for (int rival = used + 1; best.kind == DATUM_NUMBER && rival < MAX_TRIED && chosen[rival] &&
                               scores[rival] == scores[used];
         rival++) {
        Datum other = evaluate_in_its_file(walker, chosen[rival]);
        if (other.kind == DATUM_NUMBER && other.number != best.number) {
            best = number_guessed(
                walker, best, chosen[used],
                "%s is given different values in several places; this one is used", name);
        }
    }
    if (best.kind == DATUM_UNKNOWN)
        best = words_have(name, WORD_JUMP | WORD_GRAVITY) ? recall_from_json(walker, name)
                                                          : datum_unknown(name);
    heap_set(&walker->heap, walker->registry, key, best);
    return best;
}

static bool asks_for_input(const Node *value) {
    for (const Node *node = value; node; node = node_walk(node, value))
        if (node->kind == NODE_CALL && (words_in(node->first) & WORD_INPUT))
            return value->kind != NODE_FUNCTION;
    return false;
}

// The state of a button that another script copies into a variable on every frame.
Datum recall_button(Walker *walker, Symbol name) {
    Symbol key = walker_key(walker, "button in", name);
    Datum source = heap_get(&walker->heap, walker->registry, key);
    if (source.kind == DATUM_ABSENT) {
        source = datum_object(heap_new(&walker->heap, OBJECT_PLAIN, 0));
        heap_set(&walker->heap, walker->registry, key, source);
        FileSet files =
            codebase_mentions(walker->codebase, name, NAME_ASSIGNED, walker->statement->file);
        for (int i = 0; i < files.count; i++)
            for (Node *root = codebase_tree(walker->codebase, files.file[i]), *node = root;
                 node && walker_may_search(walker); node = node_walk(node, root))
                if (node->kind == NODE_ASSIGN && node_last_name(node->first) == name &&
                    node->file != walker->route->launch->file && asks_for_input(node->first->next))
                    object_at(&walker->heap, source.id)->node = node->first->next;
    }
    Node *value = object_at(&walker->heap, source.id)->node;
    if (!value || map_get(&walker->followed, routine_of(value), 0))
        return datum_unknown(name);
    int scope = heap_new(&walker->heap, OBJECT_SCOPE, module_of(walker, value->file));
    Context context = walker_enter(walker, scope, value->file);
    Datum state = evaluate(walker, value);
    // Whichever key it is, the variable's name says that it is the jump button.
    const Scenario scenario = walker->scenario;
    if (state.kind == DATUM_BOOL && state.number == 0 && scenario.buttons != BUTTONS_RIGHT) {
        walker->scenario.buttons = BUTTONS_ONE;
        walker->scenario.button = state.text;
        state = evaluate(walker, value);
        walker->scenario = scenario;
    }
    walker_leave(walker, context);
    heap_release_scope(&walker->heap, scope);
    return state;
}

void recall_later(Walker *walker, Symbol name) {
    if (name)
        map_set(&walker->wanted, name, 0, 1);
}
