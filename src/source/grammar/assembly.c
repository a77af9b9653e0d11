// The lines of an assembler's source that give a name a value.
#include "source/grammar/parser.h"

static bool is_word_among(const Token *token, const char *list) {
    return token->kind == TOKEN_WORD && symbol_among(symbol_folded(token->text), list);
}

// How many tokens stand between the name that comes next and its value; -1 if it is given none.
static int separator_length(const Parser *parser) {
    const Token *before = peek(parser, -1);
    bool follows_word = !at_line_end(parser);
    if (follows_word && is_word_among(before, "define macro"))
        return 0;
    if (token_among(peek(parser, 1), "= :=") ||
        (follows_word && is_word_among(before, "equ set equiv") && token_is(peek(parser, 1), ",")))
        return 1;
    int length = token_is(peek(parser, 1), ":");
    length += token_is(peek(parser, 1 + length), ".");
    const Token *directive = peek(parser, 1 + length);
    bool defines = is_word_among(directive, "equ set dc.b dc.w dc.l db dw byte word");
    return defines && !directive->starts_line ? length + 1 : -1;
}

// definition = name [":"] ("=" | "equ" | "dc.w" ...) value
//            | (".equ" name "," | "#define" name) value
Node *parse_assembly_statement(Parser *parser) {
    int length = peek(parser, 0)->kind == TOKEN_WORD ? separator_length(parser) : -1;
    if (length < 0) {
        take(parser);
        return NULL;
    }
    Node *definition = node_start(parser, NODE_DECLARE);
    node_take_name(parser, definition);
    parser->at += length;
    node_add(parser, definition, parse_raw_value(parser));
    return node_finish(parser, definition);
}
