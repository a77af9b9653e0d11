#include "source/grammar/parser.h"

Parser parser_start(const Lexer *lexer, const Tokens *tokens, Arena *arena, int file) {
    return (Parser){.text = lexer->text,
                    .language = lexer->language,
                    .tokens = tokens->items,
                    .count = tokens->count,
                    .limit = tokens->count,
                    .arena = arena,
                    .file = file};
}

const Token *take(Parser *parser) {
    const Token *token = peek(parser, 0);
    parser->at += !at_end(parser);
    return token;
}

bool at_line_end(const Parser *parser) {
    return peek(parser, 0)->starts_line;
}

void skip(Parser *parser) {
    int closer = take(parser)->closer;
    if (closer > 0)
        parser->at = min_int(closer + 1, parser->limit);
}

Parser enter_group(Parser *parser) {
    const Parser outside = *parser;
    parser->limit = min_int(parser->limit, take(parser)->closer);
    parser->in_brackets = true;
    parser->in_condition = parser->in_class = false;
    return outside;
}

void leave_group(Parser *parser, const Parser *outside) {
    *parser = *outside;
    skip(parser);
}

Node *node_start(Parser *parser, NodeKind kind) {
    Node *node = arena_allocate(parser->arena, sizeof *node);
    node->kind = (uint8_t)kind;
    node->file = parser->file;
    if (parser->count > 0) {
        const Token *token = &parser->tokens[min_int(parser->at, parser->count - 1)];
        node->start = node->end = node->name_start = token->start;
        node->line = token->line;
    }
    return node;
}

Node *node_around(Parser *parser, NodeKind kind, Node *first) {
    Node *node = node_start(parser, kind);
    node_add(parser, node, first);
    node->start = node->first->start;
    node->line = node->first->line;
    return node;
}

Node *node_finish(const Parser *parser, Node *node) {
    uint32_t end = parser->at > 0 ? parser->tokens[parser->at - 1].end : 0;
    node->end = end > node->start ? end : node->start;
    return node;
}

void node_take_name(Parser *parser, Node *node) {
    if (at_end(parser))
        return;
    const Token *token = take(parser);
    node->name = token->text;
    node->name_start = token->start + (token->kind == TOKEN_STRING);
}

void node_add(Parser *parser, Node *parent, Node *child) {
    Children children = children_of(parent);
    children_add(&children, child ? child : node_start(parser, NODE_OPAQUE));
}

Children children_of(Node *parent) {
    Node *last = parent->first;
    while (last && last->next)
        last = last->next;
    return (Children){parent, last};
}

void children_add(Children *children, Node *child) {
    if (!child)
        return;
    child->parent = children->parent;
    child->next = NULL;
    *(children->last ? &children->last->next : &children->parent->first) = child;
    children->last = child;
}
