// What the grammars share: a cursor over tokens, and functions that build nodes.
//
// No rule reports an error. A rule that does not match consumes nothing and returns NULL. A loop
// skips a token when its rules have consumed none, so it always ends.
#ifndef JUMPTUNE_SOURCE_GRAMMAR_PARSER_H
#define JUMPTUNE_SOURCE_GRAMMAR_PARSER_H

#include "source/tree.h"

// Nesting past this becomes opaque, which bounds the stack here and in all that reads a tree.
enum { MAX_PARSE_DEPTH = 250 };

typedef struct {
    const char *text;
    const Language *language;
    const Token *tokens;
    int count;
    int at;
    int limit; // tokens from this index on read as TOKEN_END; set inside brackets
    Arena *arena;
    int file;
    int depth;
    bool in_brackets;  // so a line end does not end an expression
    bool in_condition; // so "{" starts a block, and GML's "=" compares
    bool in_class;
} Parser;

Parser parser_start(const Lexer *lexer, const Tokens *tokens, Arena *arena, int file);

static inline bool parser_has(const Parser *parser, unsigned syntax) {
    return language_has(parser->language, syntax);
}

// TOKEN_END past the limit.
static inline const Token *peek(const Parser *parser, int ahead) {
    static const Token END = {.text = "", .kind = TOKEN_END, .starts_line = true};
    int index = parser->at + ahead;
    return index >= 0 && index < parser->limit ? &parser->tokens[index] : &END;
}

const Token *take(Parser *parser);

// For words and symbols; a string never matches.
static inline bool token_is(const Token *token, const char *text) {
    return token->kind != TOKEN_STRING && symbol_is(token->text, text);
}

static inline bool token_among(const Token *token, const char *list) {
    return token->kind != TOKEN_STRING && symbol_among(token->text, list);
}

static inline bool at_end(const Parser *parser) {
    return parser->at >= parser->limit;
}

static inline bool at(const Parser *parser, const char *text) {
    return token_is(peek(parser, 0), text);
}

static inline bool take_if(Parser *parser, const char *text) {
    bool matches = at(parser, text);
    parser->at += matches;
    return matches;
}

bool at_line_end(const Parser *parser);

// Whether that bracket comes next, and has a match.
static inline bool at_group(const Parser *parser, const char *opener) {
    return at(parser, opener) && peek(parser, 0)->closer > 0;
}

// Takes one token, or all of a group in brackets.
void skip(Parser *parser);

// Takes the opening bracket, and hides what follows its match until leave_group.
Parser enter_group(Parser *parser);
void leave_group(Parser *parser, const Parser *outside);

// node_start makes a node that starts at the next token. node_around makes one with `first` as its
// first child, and starts where that does.
Node *node_start(Parser *parser, NodeKind kind);
Node *node_around(Parser *parser, NodeKind kind, Node *first);

// Ends it at the last token taken, and returns it.
Node *node_finish(const Parser *parser, Node *node);

// Takes the next token as the node's name.
void node_take_name(Parser *parser, Node *node);

// An empty opaque node stands in for NULL, so that children keep their positions.
void node_add(Parser *parser, Node *parent, Node *child);

// For adding many children in constant time each. NULL is not added.
typedef struct {
    Node *parent, *last;
} Children;

Children children_of(Node *parent);
void children_add(Children *children, Node *child);

// expression.c
Node *parse_expression(Parser *parser);
Node *parse_condition(Parser *parser);
Node *parse_tuple(Parser *parser);
Node *parse_assignment(Parser *parser);

// operand.c
Node *parse_operand(Parser *parser);
Node *parse_group(Parser *parser, NodeKind kind);
void parse_items_into(Parser *parser, Node *node);

// type.c. parse_type returns the main name of the type, or NULL with nothing taken.
Symbol parse_type(Parser *parser);
bool skip_type_arguments(Parser *parser, Symbol *first);

// function.c
Node *parse_parameters(Parser *parser);
Node *parse_function_from_parameters(Parser *parser, Node *function);
Node *parse_lambda(Parser *parser);

// statement.c picks among the grammars.
Node *parse_statement(Parser *parser);
void parse_statements_into(Parser *parser, Children *statements);
Node *parse_jump(Parser *parser);
Node *parse_directive(const Parser *parser, const Token *directive);

// braces.c and declaration.c
Node *parse_braces_statement(Parser *parser);
Node *parse_braces_block(Parser *parser);
Node *parse_braces_cases(Parser *parser, Node *node);
Node *parse_declaration(Parser *parser);
Node *parse_enum(Parser *parser);

// indents.c, lua.c, data.c and assembly.c
Node *parse_indents_statement(Parser *parser);
Node *parse_indents_block(Parser *parser, int indent);
Node *parse_lua_statement(Parser *parser);
Node *parse_lua_block(Parser *parser);
Node *parse_data_entry(Parser *parser);
Node *parse_assembly_statement(Parser *parser);

// Takes the tokens of a value that is only ever read as text, up to the end of its line.
Node *parse_raw_value(Parser *parser);

#endif
