#include "game/write/copies.h"

#include "game/fit/literal.h"
#include "game/guess/statements.h"
#include "game/guess/words.h"
#include "source/definition.h"

#include <math.h>
#include <stdlib.h>

static bool is_same_site(const Site *a, const Site *b) {
    return a->file == b->file && a->start == b->start;
}

// A number that the reading has is its own, even if it equals another.
static bool is_known(const Reading *reading, const Site *site) {
    for (int i = 0; i < reading->numbers.count; i++) {
        const Number *number = &reading->numbers.items[i];
        if (number->site.kind != SITE_DEFAULT && is_same_site(&number->site, site))
            return true;
        for (int k = 0; k < number->copies.count; k++)
            if (is_same_site(&number->copies.items[k].site, site))
                return true;
    }
    return false;
}

static void add_copy(Reading *reading, Number *number, const Codebase *codebase, Site site) {
    if (is_known(reading, &site))
        return;
    number->site.is_whole |= site.is_whole;
    LIST_ADD(number->copies,
             (Copy){site, memory_copy_string(codebase->files.items[site.file].path)});
}

// A literal in code has its sign outside it, and a number in a scene has it inside.
static double signed_value(Codebase *codebase, const Site *site) {
    const Node *literal = literal_of_site(codebase, site);
    return literal ? literal_signed(literal) : site->value;
}

void copies_find_in_term(Reading *reading, const Walker *walker, int term) {
    Codebase *codebase = walker->codebase;
    Formula formula = formula_of(&walker->terms, term);
    for (int i = 0; i < formula.count; i++) {
        if (formula.items[i].kind != TERM_SITE)
            continue;
        const Site site = walker->terms.sites.items[formula.items[i].left];
        for (int k = 0; k < reading->numbers.count && site.kind == SITE_NAMED; k++) {
            Number *number = &reading->numbers.items[k];
            const Site *own = &number->site;
            if (own->kind != SITE_NAMED || own->name != site.name ||
                own->component != site.component)
                continue;
            if (signed_value(codebase, own) == signed_value(codebase, &site))
                add_copy(reading, number, codebase, site);
        }
    }
    free(formula.items);
}

void copies_find_in_jump(Reading *reading, const Fit *fit) {
    copies_find_in_term(reading, fit->walker, fit->track->motion.risen);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (fit->term[id])
            copies_find_in_term(reading, fit->walker, fit->term[id]);
}

typedef struct {
    Reading *reading;
    const JumpCode *code;
    Number *number;
    Node *literal;   // the number's own; NULL if it is in a scene
    double value;    // with its sign
    bool is_counter; // the variable is stepped up or down
} Search;

static void add_literal(const Search *search, const Node *literal) {
    const Walker *walker = search->code->walker;
    add_copy(search->reading, search->number, walker->codebase, site_of_literal(walker, literal));
}

// The literal that an expression is, with a sign or a cast around it; NULL if it is more than that.
static Node *lone_literal(Node *value) {
    while (node_is(value, NODE_CAST) ||
           (node_is(value, NODE_UNARY) && value->operation == OP_NEGATE))
        value = value->first;
    return node_is(value, NODE_NUMBER) ? value : NULL;
}

static bool is_comparison(const Node *node) {
    return node->kind == NODE_BINARY && node->operation >= OP_LESS &&
           node->operation <= OP_NOT_EQUAL;
}

// The literal of the number's size that `side` is compared with; NULL for none.
static Node *limit_of(const Search *search, const Node *side) {
    const Node *comparison = side->parent;
    if (!is_comparison(comparison))
        return NULL;
    Node *limit = lone_literal(comparison->first == side ? side->next : comparison->first);
    return limit && limit->number == fabs(search->value) ? limit : NULL;
}

// The number's literal in a value that the variable is given; NULL if that value is another.
static Node *literal_in_definition(const Search *search, Node *name) {
    Node *statement = statement_around(name);
    for (Node *node = statement; node; node = node_walk(node, statement)) {
        if (node->kind != NODE_NUMBER || literal_signed(node) != search->value)
            continue;
        if (definition_name_of(literal_as_value(node)) == name &&
            site_of_literal(search->code->walker, node).component == search->number->site.component)
            return node;
    }
    return NULL;
}

// A counter that runs from 10 down to -10 comes back to the ground only from a whole number.
static void add_limit(const Search *search, const Node *limit) {
    add_literal(search, limit);
    if (literal_signed(limit) != search->value && search->value == round(search->value))
        search->number->site.is_whole = true;
}

static void visit_reference(void *context, Node *name) {
    const Search *search = context;
    // A scene's value replaces the declaration's, which the game then never uses.
    if (name->kind == NODE_DECLARE && !search->literal)
        return;
    const Node *literal = literal_in_definition(search, name);
    if (literal)
        add_literal(search, literal);
    const Operation comparison = name->parent->operation;
    const Node *limit = limit_of(search, name);
    if (limit && (search->is_counter || comparison == OP_EQUAL || comparison == OP_NOT_EQUAL))
        add_limit(search, limit);
}

static void visit_for_steps(void *context, Node *name) {
    Search *search = context;
    const Node *statement = name->parent;
    if (statement->kind == NODE_ASSIGN && statement->first == name &&
        statement_accumulates(statement))
        search->is_counter |= jump_code_has_entered(search->code, statement);
}

static void find_restoring_lines(Search *search) {
    Codebase *codebase = search->code->walker->codebase;
    Variable variable;
    if (!variable_of_site(search->code, &search->number->site, &variable))
        return;
    variable_visit_references(search->code, &variable,
                              search->code->walker->game->route->launch->file, visit_for_steps,
                              search);
    for (int i = 0; i < codebase->files.count; i++)
        if (script_may_mention(codebase, i, variable.name))
            variable_visit_references(search->code, &variable, i, visit_reference, search);
}

// "if vy > 10: vy = 10", or a counter's "if count < -10: count = 10".
static void find_own_limit(const Search *search, Site site) {
    Node *literal = literal_of_site(search->code->walker->codebase, &site);
    const Node *statement = literal ? statement_around(literal) : NULL;
    if (!node_is(statement, NODE_ASSIGN) || statement->operation != OP_NONE)
        return;
    const Node *guard = node_enclosing(statement, NODE_IF);
    for (const Node *node = guard ? guard->first : NULL; node; node = node_walk(node, guard->first))
        if (nodes_match(node, statement->first) && limit_of(search, node))
            add_limit(search, limit_of(search, node));
}

// Only the player's code counts. Where one file has several classes, that is the statement's own.
static bool has_same_owner(const Search *search, const Node *statement, const Node *twin) {
    const Walker *walker = search->code->walker;
    if (words_in_path(walker->codebase->files.items[twin->file].path, walker->codebase->root) &
        WORD_ENEMY)
        return twin->file == statement->file;
    if (twin->file != statement->file)
        return walker->game->platform != &PLATFORM_LOOP;
    const Node *own = node_enclosing(statement, NODE_FUNCTION);
    const Node *other = node_enclosing(twin, NODE_FUNCTION);
    Symbol owner = own ? function_owner(walker->codebase, own) : NULL;
    return owner == (other ? function_owner(walker->codebase, other) : NULL) ||
           !node_mentions(twin, symbol_from("self"));
}

static unsigned words_around(const Node *statement) {
    const Node *function = node_enclosing(statement, NODE_FUNCTION);
    return words_of_guards(statement) | words_of(function ? function_name(function) : NULL);
}

// The same statement on a spring, at a wall or in water is a number that only happens to be equal.
static bool plays_same_part(const Search *search, const Node *statement, const Node *twin) {
    const Walker *walker = search->code->walker;
    const unsigned words = words_around(twin);
    const unsigned new_words = words & ~words_around(statement);
    if (jump_code_has_run(search->code, twin))
        return true;
    if (new_words & (WORD_SPECIAL | WORD_ENEMY))
        return false;
    if (statement != walker->game->route->launch && statement != walker->game->motion.launch)
        return true;
    if (new_words & (WORD_COLLISION | WORD_HORIZONTAL))
        return false;
    return words & (WORD_GROUND | WORD_INPUT | WORD_QUANTITY);
}

// The node of `twin` that stands where the number's literal does in `statement`.
static const Node *literal_in_twin(const Search *search, const Node *statement, const Node *twin) {
    const Node *node = twin;
    for (const Node *own = statement; own != search->literal; own = node_walk(own, statement))
        node = node_walk(node, twin);
    return node;
}

static void find_twin_statements(const Search *search, const Node *statement) {
    Codebase *codebase = search->code->walker->codebase;
    for (int i = 0; i < codebase->files.count; i++) {
        const bool is_players = search->code->is_own[i] || i == statement->file;
        if (!is_players || !codebase->files.items[i].is_script)
            continue;
        const Node *root = codebase_tree(codebase, i);
        for (const Node *twin = root; twin; twin = node_walk(twin, root)) {
            if (!nodes_match(twin, statement))
                continue;
            if (!jump_code_has_run(search->code, twin) && !has_same_owner(search, statement, twin))
                continue;
            if (twin != statement && !plays_same_part(search, statement, twin)) {
                const CodeFile *file = &codebase->files.items[i];
                LIST_ADD(search->number->lookalikes,
                         quote_at(file->path, &file->text, twin->start, twin->line));
                continue;
            }
            add_literal(search, literal_in_twin(search, statement, twin));
        }
    }
}

void copies_find_in_code(Reading *reading, const JumpCode *code) {
    Codebase *codebase = code->walker->codebase;
    const Route *route = code->walker->game->route;
    for (int i = 0; i < reading->numbers.count; i++) {
        Number *number = &reading->numbers.items[i];
        if (number->site.kind >= SITE_WORLD)
            continue;
        Search search = {reading,
                         code,
                         number,
                         literal_of_site(codebase, &number->site),
                         signed_value(codebase, &number->site),
                         false};
        const Node *statement = search.literal ? statement_around(search.literal) : NULL;
        const bool sets_speed =
            statement && statement_subject(statement) == route->speed && !route->is_flag;
        if (number->site.kind == SITE_NAMED && !sets_speed)
            find_restoring_lines(&search);
        else if (statement && !code->walker->game->scenario.trigger)
            find_twin_statements(&search, statement);
        find_own_limit(&search, number->site);
        for (int k = 0; k < number->copies.count; k++)
            find_own_limit(&search, number->copies.items[k].site);
    }
}
