// Finds a value for a variable that is still unset, by searching the project for assignments to it.
#include "game/guess/guess.h"

#include "io/path.h"
#include "source/definition.h"

#include <stdlib.h>

// How likely a definition is to give the player's value. The weights are judgements; one that
// scores 0 or less is not tried.
enum {
    SCORE_BASE = 20,
    BONUS_SET_UP = 8,       // at file level or in set-up code, so it is the starting value
    BONUS_PLAYER = 10,      // its path, class or function is named for the player
    BONUS_LAUNCH_FILE = 4,  // in the same file as the launch
    PENALTY_ZERO = 9,       // a 0 for a value that the jump needs is likely a placeholder
    PENALTY_ENEMY = 16,     // its path, class or function is named for an enemy
    PENALTY_CONDITIONAL = 6 // inside an "if", so it may never run
};

static int score_definition(const Walker *walker, Node *value, Symbol name) {
    const Node *routine = enclosing_routine(value);
    bool is_function = routine->kind == NODE_FUNCTION;
    const Codebase *codebase = walker->codebase;
    unsigned context = words_in_path(codebase->files.items[value->file].path, codebase->root);
    if (is_function)
        context |= words_of(function_name(routine)) | words_of(function_owner(codebase, routine));
    if (value->kind == NODE_FUNCTION || value->kind == NODE_OPAQUE || node_last_name(value) == name)
        return 0;
    if (is_function && value->parent->kind == NODE_DECLARE)
        return 0;

    const bool is_zero = value->kind == NODE_NUMBER && value->number == 0;
    int score = SCORE_BASE;
    if (!is_function || (context & WORD_SET_UP))
        score += BONUS_SET_UP;
    if (context & WORD_PLAYER)
        score += BONUS_PLAYER;
    if (value->file == walker->game->route->launch->file)
        score += BONUS_LAUNCH_FILE;
    if (is_zero && map_get(&walker->game->wanted, name, 0))
        score -= PENALTY_ZERO;
    if (context & WORD_ENEMY)
        score -= PENALTY_ENEMY;
    if (node_enclosing(value, NODE_IF))
        score -= PENALTY_CONDITIONAL;
    return score;
}

static Datum recall_player(Walker *walker, Symbol name, int near) {
    Phrase capitalised = phrase("%s", name + strspn(name, "_"));
    *capitalised.text = (char)(*capitalised.text & ~0x20);
    int class = class_named(walker, symbol_from(capitalised.text), near);
    if (class)
        return datum_object(instance_of(walker, class));
    return datum_object(symbol_is(symbol_folded(name), "player") ? walker->game->actor : 0);
}

typedef struct {
    Node *value;
    int score;
} Candidate;

typedef LIST_OF(Candidate) Candidates;

static void insert_by_score(Candidates *candidates, Candidate candidate) {
    int rank = LIST_ADD(*candidates, candidate);
    for (; rank > 0 && candidates->items[rank - 1].score < candidate.score; rank--)
        candidates->items[rank] = candidates->items[rank - 1];
    candidates->items[rank] = candidate;
}

// The values that the project gives the name, likeliest first.
static Candidates find_definitions(Walker *walker, Symbol name, int near) {
    Candidates candidates = {0};
    FileSet files = codebase_mentions(walker->codebase, name, NAME_ASSIGNED, near);
    for (int i = 0; i < files.count; i++) {
        Codebase *codebase = walker->codebase;
        for (int at = codebase_first_value(codebase, name, files.file[i]);
             at && walker_may_search(walker); at = codebase->values.items[at].next) {
            Node *value = codebase->values.items[at].node;
            const int score = score_definition(walker, value, name);
            if (score > 0)
                insert_by_score(&candidates, (Candidate){value, score});
        }
    }
    return candidates;
}

// The likeliest value that can be worked out. It is a guess if one that is as likely differs.
static Datum recall_from_code(Walker *walker, Symbol name, int near) {
    Candidates candidates = find_definitions(walker, name, near);
    Datum best = datum_unknown(name);
    int used = -1;
    while (best.kind == DATUM_UNKNOWN && used + 1 < candidates.count) {
        Datum value = evaluate_in_its_file(walker, candidates.items[++used].value);
        if (value.kind != DATUM_NIL)
            best = value;
    }
    for (int rival = used + 1; best.kind == DATUM_NUMBER && rival < candidates.count; rival++) {
        if (candidates.items[rival].score < candidates.items[used].score)
            break;
        Datum other = evaluate_in_its_file(walker, candidates.items[rival].value);
        if (other.kind == DATUM_NUMBER && other.number != best.number)
            best = number_guessed(
                walker, best, candidates.items[used].value,
                "%s is given different values in several places; this one is used", name);
    }
    free(candidates.items);
    return best;
}

// Looks for the name as a key in the JSON files, which the game may load as it runs.
static Datum recall_from_json(Walker *walker, Symbol name) {
    Phrase key = phrase("\"%s\"", name);
    for (int i = 0; i < walker->codebase->files.count; i++) {
        const CodeFile *file = &walker->codebase->files.items[i];
        if (!path_has_extension(file->path, "json"))
            continue;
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

Datum find_definition_value(Walker *walker, Symbol name, int near) {
    Symbol key = walker_key(walker, "recalled", name);
    Datum best = heap_get(&walker->heap, walker->registry, key);
    if (best.kind != DATUM_ABSENT)
        return best;
    heap_set(&walker->heap, walker->registry, key, datum_unknown(name));
    best = words_have(name, WORD_PLAYER) ? recall_player(walker, name, near) : datum_unknown(name);
    if (best.kind != DATUM_OBJECT)
        best = recall_from_code(walker, name, near);
    if (best.kind == DATUM_UNKNOWN)
        best = words_have(name, WORD_JUMP | WORD_GRAVITY) ? recall_from_json(walker, name)
                                                          : datum_unknown(name);
    heap_set(&walker->heap, walker->registry, key, best);
    return best;
}

static bool copies_input(const Node *statement, Symbol name) {
    if (statement->kind != NODE_ASSIGN || node_last_name(statement->first) != name)
        return false;
    const Node *value = statement->first->next;
    for (const Node *node = value; node; node = node_walk(node, value))
        if (node->kind == NODE_CALL && (words_in(node->first) & WORD_INPUT))
            return value->kind != NODE_FUNCTION;
    return false;
}

// The value in the last such statement outside the launch's file; NULL for none.
static Node *find_input_copied_to(Walker *walker, Symbol name) {
    const FileSet files =
        codebase_mentions(walker->codebase, name, NAME_ASSIGNED, walker->statement->file);
    Node *value = NULL;
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(walker->codebase, files.file[i]);
        if (root->file == walker->game->route->launch->file)
            continue;
        for (Node *node = root; node && walker_may_search(walker); node = node_walk(node, root))
            if (copies_input(node, name))
                value = node->first->next;
    }
    return value;
}

// The state of a button that another script copies into a variable on every frame.
Datum recall_button(Walker *walker, Symbol name) {
    Symbol key = walker_key(walker, "button in", name);
    Datum source = heap_get(&walker->heap, walker->registry, key);
    if (source.kind == DATUM_ABSENT) {
        source = datum_object(heap_new(&walker->heap, OBJECT_PLAIN, 0));
        heap_set(&walker->heap, walker->registry, key, source);
        object_at(&walker->heap, source.id)->node = find_input_copied_to(walker, name);
    }
    Node *value = object_at(&walker->heap, source.id)->node;
    if (!value || map_get(&walker->followed, enclosing_routine(value), 0))
        return datum_unknown(name);
    int scope = heap_new(&walker->heap, OBJECT_SCOPE, module_of(walker, value->file));
    Context context = walker_enter(walker, scope, value->file);
    Datum state = evaluate(walker, value);
    // The variable's name says that it is the jump button, so try again with its key pressed.
    Scenario *scenario = &walker->game->scenario;
    const Scenario before = *scenario;
    if (state.kind == DATUM_BOOL && state.number == 0) {
        scenario->buttons = BUTTONS_ONE;
        scenario->button = state.text;
        state = evaluate(walker, value);
        *scenario = before;
    }
    walker_leave(walker, context);
    heap_release_scope(&walker->heap, scope);
    return state;
}
