#include "game/fit/literal.h"

#include "game/guess/words.h"
#include "source/definition.h"

Node *literal_of_site(Codebase *codebase, const Site *site) {
    if (site->kind == SITE_DEFAULT || !codebase->files.items[site->file].is_script)
        return NULL;
    Node *root = codebase_tree(codebase, site->file);
    for (Node *node = root; node; node = node_walk(node, root))
        if (node->kind == NODE_NUMBER && node->start == site->start && node->end == site->end)
            return node;
    return NULL;
}

static bool is_negation(const Node *node) {
    return node_is(node, NODE_UNARY) && node->operation == OP_NEGATE;
}

Node *literal_as_value(Node *literal) {
    Node *value = literal;
    while (is_negation(value->parent) || node_is(value->parent, NODE_CAST))
        value = value->parent;
    if (node_is(value->parent, NODE_CALL) && is_vector_type(node_last_name(value->parent)))
        return value->parent;
    return value;
}

double literal_signed(const Node *literal) {
    return is_negation(literal->parent) ? -literal->number : literal->number;
}

// The declaration of a member in the scripts that were loaded, preferring the launch's.
static Node *find_member(const JumpCode *code, Symbol name) {
    Codebase *codebase = code->walker->codebase;
    Node *found = NULL;
    for (int i = -1; i < codebase->files.count && !found; i++) {
        const int file = i < 0 ? code->walker->game->route->launch->file : i;
        if (!code->walker->has_loaded[file] || !codebase->files.items[file].is_script)
            continue;
        Node *root = codebase_tree(codebase, file);
        for (Node *node = root; node && !found; node = node_walk_outside_functions(node, root))
            if (node->kind == NODE_DECLARE && node->name == name)
                found = node;
    }
    return found;
}

bool variable_of_site(const JumpCode *code, const Site *site, Variable *variable) {
    Codebase *codebase = code->walker->codebase;
    if (site->kind == SITE_DEFAULT || !site->name)
        return false;
    Node *literal = literal_of_site(codebase, site);
    Node *name = literal ? NULL : find_member(code, site->name);
    for (Node *value = literal; value && !name; value = value->parent) {
        if (value->kind == NODE_BLOCK)
            return false;
        name = definition_name_of(value);
    }
    // A property of the engine's, such as a body's gravity scale, is declared in no script.
    *variable =
        name ? variable_of(codebase, name) : (Variable){site->name, SCOPE_RECEIVER, NULL, NULL};
    return true;
}

static bool may_name_variable(const Node *node, Symbol name) {
    if (node->name != name)
        return false;
    return node->kind == NODE_NAME || node->kind == NODE_MEMBER || node->kind == NODE_DECLARE;
}

void variable_visit_references(const JumpCode *code, const Variable *variable, int file,
                               ReferenceVisitor *visit, void *context) {
    Codebase *codebase = code->walker->codebase;
    const bool is_engine_property = variable->kind == SCOPE_RECEIVER && !variable->owner;
    if (!codebase_can_see(codebase, code->walker->game->route->launch->file, file))
        return;
    Node *root = codebase_tree(codebase, file);
    for (Node *node = root; node; node = node_walk(node, root)) {
        if (!may_name_variable(node, variable->name))
            continue;
        const Variable named = variable_of(codebase, node);
        if (named.kind == SCOPE_RECEIVER && words_have(named.owner, WORD_ENEMY))
            continue;
        if (is_engine_property ? code->is_own[file] && named.kind != SCOPE_LOCAL
                               : variables_match(codebase, variable, &named))
            visit(context, node);
    }
}

bool script_may_mention(Codebase *codebase, int file, Symbol name) {
    const CodeFile *script = &codebase->files.items[file];
    if (!script->is_script || script->is_output)
        return false;
    if (script->text.bytes)
        return strstr(script->text.bytes, name) != NULL;
    Text text = codebase_read(codebase, file);
    const bool has_name = strstr(text.bytes, name) != NULL;
    text_free(&text);
    return has_name;
}
