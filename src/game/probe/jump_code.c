#include "game/probe/jump_code.h"

#include "game/guess/statements.h"

#include <stdlib.h>

Node *statement_around(Node *node) {
    for (; node->parent; node = node->parent) {
        const Node *parent = node->parent;
        const bool is_condition = parent->kind == NODE_IF || parent->kind == NODE_WHILE;
        if (parent->kind == NODE_BLOCK || (is_condition && node_is(parent->parent, NODE_BLOCK)))
            break;
        if (node->kind == NODE_ASSIGN || node->kind == NODE_DECLARE)
            break;
    }
    return node;
}

bool jump_code_has_run(const JumpCode *code, const Node *statement) {
    const Route *route = code->walker->game->route;
    if (statement == route->launch || statement == route->gravity || statement == route->move)
        return true;
    return statement->kind != NODE_FUNCTION && map_get(&code->walker->followed, statement, 0);
}

bool jump_code_has_entered(const JumpCode *code, const Node *statement) {
    const Node *function = node_enclosing(statement, NODE_FUNCTION);
    return !function || map_get(&code->walker->followed, function, 0);
}

// The name of what the statement gives a value to; NULL for none, and for a horizontal one.
static Symbol name_given_value(const Node *statement) {
    const Node *function = node_enclosing(statement, NODE_FUNCTION);
    if (statement->kind == NODE_RETURN && function)
        return function_name(function);
    if (statement->kind == NODE_DECLARE)
        return statement->name;
    return statement->kind == NODE_ASSIGN ? statement_subject(statement) : NULL;
}

bool jump_code_is_fed_by(const JumpCode *code, const Node *statement) {
    Symbol name = name_given_value(statement);
    return name && name != code->walker->game->route->speed && map_get(&code->names, name, 0);
}

static void add_names(JumpCode *code, const Node *statement) {
    for (const Node *node = statement; node; node = node_walk(node, statement)) {
        const bool is_name = node->kind == NODE_NAME || node->kind == NODE_MEMBER;
        if (is_name && node->name && !symbol_among(node->name, "self this x z X Z"))
            map_set(&code->names, node->name, 0, 1);
    }
}

// Adds the names in the statements that ran, and lists those that may feed them.
static void survey_script(JumpCode *code, Node *root, Nodes *definitions) {
    for (Node *node = root; node;) {
        if (node->kind == NODE_FUNCTION && !map_get(&code->walker->followed, node, 0)) {
            node = node_walk_skip_children(node, root);
            continue;
        }
        if (jump_code_has_run(code, node))
            add_names(code, node);
        else if (name_given_value(node) && !statement_sets_height(node))
            LIST_ADD(*definitions, node);
        node = node_walk(node, root);
    }
}

static void find_names(JumpCode *code) {
    Codebase *codebase = code->walker->codebase;
    Nodes definitions = {0};
    for (int i = 0; i < codebase->files.count; i++)
        if (code->walker->has_loaded[i] && codebase->files.items[i].is_script)
            survey_script(code, codebase_tree(codebase, i), &definitions);
    for (size_t known = 0; known != code->names.count;) {
        known = code->names.count;
        for (int i = 0; i < definitions.count; i++)
            if (jump_code_is_fed_by(code, definitions.items[i]))
                add_names(code, definitions.items[i]);
    }
    free(definitions.items);
}

static void own_classes_of(JumpCode *code, int object) {
    const Heap *heap = &code->walker->heap;
    for (int i = 0; object && i < MAX_BASES; i++, object = object_at(heap, object)->parent)
        if (object_at(heap, object)->kind == OBJECT_CLASS && object_at(heap, object)->node)
            code->is_own[object_at(heap, object)->node->file] = true;
}

static void find_own_files(JumpCode *code) {
    Walker *walker = code->walker;
    const Node *statements[] = {walker->game->route->launch, walker->game->route->gravity,
                                walker->game->route->move};
    for (int i = 0; i < COUNT_OF(statements); i++)
        if (statements[i])
            code->is_own[statements[i]->file] = true;
    own_classes_of(code, walker->game->actor);
    const int parts =
        walker->game->platform->parts ? walker_list(walker, walker->game->platform->parts) : 0;
    for (int i = 0; i < list_length(&walker->heap, parts); i++)
        own_classes_of(code, list_item(&walker->heap, parts, i).id);
    // Only the player's events are followed in GameMaker.
    for (int i = 0;
         walker->game->platform == &PLATFORM_GAMEMAKER && i < walker->codebase->files.count; i++)
        code->is_own[i] |= walker->has_loaded[i];
}

JumpCode jump_code_find(Walker *walker) {
    const size_t file_count = (size_t)walker->codebase->files.count;
    JumpCode code = {.walker = walker, .is_own = memory_zeroed(file_count, sizeof(bool))};
    find_names(&code);
    find_own_files(&code);
    return code;
}

void jump_code_free(JumpCode *code) {
    map_free(&code->names);
    free(code->is_own);
}
