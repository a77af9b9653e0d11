// Statements of Lua, with PICO-8's additions.
#include "source/grammar/parser.h"

static bool at_block_end(const Parser *parser) {
    return at_end(parser) || token_among(peek(parser, 0), "end else elseif until");
}

Node *parse_lua_block(Parser *parser) {
    Children statements = children_of(node_start(parser, NODE_BLOCK));
    while (!at_block_end(parser))
        children_add(&statements, parse_statement(parser));
    return node_finish(parser, statements.parent);
}

// PICO-8's short "if" and "while" take the rest of their line.
static Node *parse_line(Parser *parser) {
    Children statements = children_of(node_start(parser, NODE_BLOCK));
    while (!at_block_end(parser) && !at_line_end(parser))
        children_add(&statements, parse_statement(parser));
    return node_finish(parser, statements.parent);
}

static Node *parse_do(Parser *parser, Node *node) {
    take_if(parser, "do");
    node_add(parser, node, parse_lua_block(parser));
    take_if(parser, "end");
    return node;
}

// if = "if" condition "then" block {"elseif" ...} ["else" block] "end"
//    | "if" "(" condition ")" line
static Node *parse_if(Parser *parser, Node *node) {
    node_add(parser, node, parse_expression(parser));
    if (!take_if(parser, "then") && !take_if(parser, "do")) {
        node_add(parser, node, parse_line(parser));
        if (!at_line_end(parser) && take_if(parser, "else"))
            node_add(parser, node, parse_line(parser));
        return node;
    }
    node_add(parser, node, parse_lua_block(parser));
    if (at(parser, "elseif")) {
        node_add(parser, node, parse_statement(parser));
        return node;
    }
    if (take_if(parser, "else"))
        node_add(parser, node, parse_lua_block(parser));
    take_if(parser, "end");
    return node;
}

static Node *parse_while(Parser *parser, Node *node) {
    node_add(parser, node, parse_expression(parser));
    if (at(parser, "do"))
        return parse_do(parser, node);
    node_add(parser, node, parse_line(parser));
    return node;
}

// for = "for" name "=" first "," last ["," step] do | "for" names "in" collection do
static Node *parse_for(Parser *parser, Node *node) {
    Node *variable = parse_tuple(parser);
    node_add(parser, node, variable);
    bool counts = token_is(take(parser), "=");
    Node *collection = parse_tuple(parser);
    if (counts && node_is(collection, NODE_LIST) && node_child_count(collection) >= 2) {
        collection->kind = NODE_RANGE;
        collection->flags = NODE_IS_INCLUSIVE;
    }
    node_add(parser, node, collection);
    return parse_do(parser, node);
}

// repeat = "repeat" block "until" condition, as a block that runs once
static Node *parse_repeat(Parser *parser, Node *node) {
    node_add(parser, node, parse_lua_block(parser));
    if (take_if(parser, "until"))
        node_add(parser, node, parse_expression(parser));
    return node;
}

// function = "function" {name ("." | ":")} name parameters block "end"
static Node *parse_function(Parser *parser, Node *node) {
    Node *owner = NULL;
    for (int links = 0; token_among(peek(parser, 1), ". :") && links < MAX_PARSE_DEPTH; links++) {
        owner = owner ? node_around(parser, NODE_MEMBER, owner) : node_start(parser, NODE_NAME);
        node_take_name(parser, owner);
        node_finish(parser, owner);
        node->flags |= token_is(take(parser), ":") ? NODE_PASSES_SELF : 0;
    }
    if (peek(parser, 0)->kind == TOKEN_WORD)
        node_take_name(parser, node);
    parse_function_from_parameters(parser, node);
    if (owner)
        node_add(parser, node, owner);
    return node;
}

// local = "local" (function | names ["=" values])
static Node *parse_local(Parser *parser, Node *node) {
    node->flags = NODE_IS_LOCAL;
    if (take_if(parser, "function")) {
        node->kind = NODE_FUNCTION;
        return parse_function(parser, node);
    }
    Children names = children_of(node_start(parser, NODE_LIST));
    do {
        Symbol attribute;
        children_add(&names,
                     peek(parser, 0)->kind == TOKEN_WORD ? node_start(parser, NODE_NAME) : NULL);
        if (!names.last || names.last->name)
            break;
        node_take_name(parser, names.last);
        node_finish(parser, names.last);
        skip_type_arguments(parser, &attribute);
    } while (take_if(parser, ","));
    node_add(parser, node, names.last == names.parent->first ? names.last : names.parent);
    node_add(parser, node, take_if(parser, "=") ? parse_tuple(parser) : NULL);
    return node;
}

static const struct {
    const char *keywords;
    NodeKind kind;
    Node *(*parse)(Parser *parser, Node *node);
} STATEMENTS[] = {
    {"if elseif", NODE_IF, parse_if},     {"while", NODE_WHILE, parse_while},
    {"for", NODE_EACH, parse_for},        {"do", NODE_BLOCK, parse_do},
    {"repeat", NODE_BLOCK, parse_repeat}, {"function", NODE_FUNCTION, parse_function},
    {"local", NODE_ASSIGN, parse_local},
};

Node *parse_lua_statement(Parser *parser) {
    for (int i = 0; i < COUNT_OF(STATEMENTS); i++) {
        if (token_among(peek(parser, 0), STATEMENTS[i].keywords)) {
            Node *node = node_start(parser, STATEMENTS[i].kind);
            take(parser);
            return node_finish(parser, STATEMENTS[i].parse(parser, node));
        }
    }
    Node *jump = parse_jump(parser);
    return jump ? jump : parse_assignment(parser);
}
