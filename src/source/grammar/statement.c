// What is common to statements in every grammar.
#include "source/grammar/parser.h"

#include <stdlib.h>

static Node *parse_by_grammar(Parser *parser) {
    if (parser_has(parser, SYNTAX_DATA))
        return parse_data_entry(parser);
    if (parser_has(parser, SYNTAX_ASSEMBLY))
        return parse_assembly_statement(parser);
    if (parser_has(parser, SYNTAX_INDENTS))
        return parse_indents_statement(parser);
    return parser_has(parser, SYNTAX_LUA) ? parse_lua_statement(parser)
                                          : parse_braces_statement(parser);
}

// Always takes a token, unless there is none. NULL for an empty statement.
Node *parse_statement(Parser *parser) {
    if (at_end(parser) || take_if(parser, ";"))
        return NULL;
    const int start = parser->at;
    parser->depth++;
    Node *statement = parser->depth < MAX_PARSE_DEPTH ? parse_by_grammar(parser) : NULL;
    parser->depth--;
    if (parser->at > start)
        return statement;
    statement = node_start(parser, NODE_OPAQUE);
    skip(parser);
    return node_finish(parser, statement);
}

void parse_statements_into(Parser *parser, Children *statements) {
    while (!at_end(parser))
        children_add(statements, parse_statement(parser));
}

// jump = "return" [tuple] | "break" | "continue"
Node *parse_jump(Parser *parser) {
    const Token *word = peek(parser, 0);
    bool returns =
        token_is(word, "return") || (token_is(word, "exit") && parser_has(parser, SYNTAX_GML));
    if (!returns && !token_is(word, "break") && !token_is(word, "continue"))
        return NULL;
    Node *jump = node_start(parser, returns                   ? NODE_RETURN
                                    : token_is(word, "break") ? NODE_BREAK
                                                              : NODE_CONTINUE);
    take(parser);
    bool has_value = token_is(word, "return") &&
                     (!at_line_end(parser) || parser_has(parser, SYNTAX_TYPED_LITERALS));
    Children value = children_of(jump);
    children_add(&value, has_value ? parse_assignment(parser) : NULL);
    return node_finish(parser, jump);
}

// macro = name [parameters] expression
static Node *parse_macro(Parser *parser) {
    Node *macro = node_start(parser, NODE_DECLARE);
    macro->flags = NODE_IS_STATIC | NODE_IS_GLOBAL;
    if (parser_has(parser, SYNTAX_TYPED_LITERALS))
        macro->flags |= NODE_IS_INFERRED;
    node_take_name(parser, macro);
    bool has_parameters = at_group(parser, "(") && peek(parser, 0)->start == peek(parser, -1)->end;
    if (has_parameters) {
        macro->kind = NODE_FUNCTION;
        node_add(parser, macro, parse_parameters(parser));
    } else if (at_end(parser)) {
        return NULL;
    }
    Children rest = children_of(node_start(parser, NODE_OPAQUE));
    parse_statements_into(parser, &rest);
    Node *value = node_finish(parser, rest.parent);
    value = value->first && !value->first->next ? value->first : value;
    node_add(parser, macro, has_parameters ? node_around(parser, NODE_RETURN, value) : value);
    return node_finish(parser, macro);
}

// directive = "#" ("define" | "macro") macro. The preprocessor is not run, so others give NULL.
Node *parse_directive(const Parser *parser, const Token *directive) {
    Lexer lexer = lexer_start_within(parser->text, (Span){directive->start + 1, directive->end},
                                     directive->line, parser->language);
    lexer.previous = '#';
    Token word = lexer_next(&lexer);
    if (!token_among(&word, "define macro"))
        return NULL;
    Tokens tokens = {0}, unused = {0};
    lexer_read_part(&lexer, &tokens, &unused);
    Parser line = parser_start(&lexer, &tokens, parser->arena, parser->file);
    Node *macro = peek(&line, 0)->kind == TOKEN_WORD ? parse_macro(&line) : NULL;
    free(tokens.items);
    free(unused.items);
    return macro;
}
