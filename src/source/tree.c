#include "source/tree.h"

#include "source/grammar/parser.h"

#include <stdlib.h>

bool tree_parse_part(Tree *tree, Lexer *lexer, int file) {
    Tokens tokens = {0}, directives = {0};
    if (!tree->root) {
        tree->root = arena_allocate(&tree->arena, sizeof(Node));
        *tree->root = (Node){.kind = NODE_BLOCK, .line = 1, .file = file};
    }
    bool has_part = lexer_read_part(lexer, &tokens, &directives);
    Parser parser = parser_start(lexer, &tokens, &tree->arena, file);
    Children statements = children_of(tree->root);
    for (int i = 0; i < directives.count; i++)
        children_add(&statements, parse_directive(&parser, &directives.items[i]));
    parse_statements_into(&parser, &statements);
    tree->root->end = (uint32_t)(lexer->at - lexer->text);
    free(tokens.items);
    free(directives.items);
    return has_part;
}

Tree tree_parse(const Text *text, const Language *language, int file) {
    Tree tree = {0};
    Lexer lexer = lexer_start(text_string(text), text->length, language);
    while (tree_parse_part(&tree, &lexer, file))
        continue;
    return tree;
}

void tree_free(Tree *tree) {
    arena_free(&tree->arena);
    tree->root = NULL;
}

Node *node_child(const Node *node, int index) {
    Node *child = node ? node->first : NULL;
    for (; child && index > 0; index--)
        child = child->next;
    return child;
}

int node_child_count(const Node *node) {
    int count = 0;
    for (const Node *child = node->first; child; child = child->next)
        count++;
    return count;
}

Node *node_walk_skip_children(const Node *node, const Node *root) {
    while (node && node != root && !node->next)
        node = node->parent;
    return node && node != root ? node->next : NULL;
}

Node *node_walk(const Node *node, const Node *root) {
    return node->first ? node->first : node_walk_skip_children(node, root);
}

Node *node_walk_outside_functions(const Node *node, const Node *root) {
    return node->kind == NODE_FUNCTION ? node_walk_skip_children(node, root)
                                       : node_walk(node, root);
}

Node *node_enclosing(const Node *node, NodeKind kind) {
    Node *above = node ? node->parent : NULL;
    while (above && above->kind != kind)
        above = above->parent;
    return above;
}

Symbol node_last_name(const Node *node) {
    if (node_is(node, NODE_CALL))
        return node_last_name(node->first);
    if (node_is(node, NODE_INDEX))
        return node_is(node->first->next, NODE_STRING) ? node->first->next->name : NULL;
    return node_is(node, NODE_NAME) || node_is(node, NODE_MEMBER) ? node->name : NULL;
}

bool nodes_match(const Node *a, const Node *b) {
    if (a->kind != b->kind || a->name != b->name || a->operation != b->operation ||
        a->number != b->number)
        return false;
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!nodes_match(a, b))
            return false;
    return !a && !b;
}
