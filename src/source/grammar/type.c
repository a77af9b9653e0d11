// Types. Only the main name of each is kept, such as "float" for "const Optional<float> &".
#include "source/grammar/parser.h"

// type-arguments = "<" {name | "," | ...} ">"
bool skip_type_arguments(Parser *parser, Symbol *first) {
    enum { MAX_LOOKAHEAD = 48 }; // bounds the lookahead when the "<" is really a comparison
    int depth = 0;
    bool in_first = true;
    *first = NULL;
    for (int ahead = 0; ahead < MAX_LOOKAHEAD && at(parser, "<"); ahead++) {
        const Token *token = peek(parser, ahead);
        depth += token_is(token, "<") - token_is(token, ">");
        in_first = in_first && !token_is(token, ",");
        if (token->kind == TOKEN_WORD && in_first && depth == 1)
            *first = token->text;
        if (depth == 0) {
            parser->at += ahead + 1;
            return true;
        }
        if (token->kind != TOKEN_WORD && token->kind != TOKEN_NUMBER &&
            !token_among(token, "< > , . :: * & [ ] ( ) ? '"))
            break;
    }
    return false;
}

static void skip_qualifiers(Parser *parser) {
    while (token_among(peek(parser, 0), "& * const mut dyn volatile struct enum typename") ||
           (at(parser, "'") && peek(parser, 1)->kind == TOKEN_WORD))
        parser->at += 1 + at(parser, "'");
}

// Reduces a type of several words to one name: "unsigned short int" becomes "uint16_t".
static Symbol take_rest_of_number_type(Parser *parser, Symbol name) {
    static const char WORDS[] = "unsigned signed char short int long double";
    bool is_unsigned = symbol_is(name, "unsigned");
    if (symbol_among(name, "byte Byte") && parser_has(parser, SYNTAX_JAVA))
        return symbol_from("int8_t");
    while (symbol_among(name, WORDS) && token_among(peek(parser, 0), WORDS)) {
        Symbol next = take(parser)->text;
        is_unsigned |= symbol_is(next, "unsigned");
        name = symbol_among(name, "short char") ? name : next;
    }
    return !is_unsigned ? name
                        : symbol_from(symbol_is(name, "char")    ? "uint8_t"
                                      : symbol_is(name, "short") ? "uint16_t"
                                                                 : "unsigned");
}

// type = qualifiers name {("." | "::") name} [type-arguments] {"*" | "&" | "?" | "[]"}
Symbol parse_type(Parser *parser) {
    const int start = parser->at;
    bool is_type_first = parser_has(parser, SYNTAX_TYPE_FIRST);
    if (!is_type_first || peek(parser, 0)->kind == TOKEN_WORD)
        skip_qualifiers(parser);
    if (peek(parser, 0)->kind != TOKEN_WORD) {
        parser->at = start;
        return NULL;
    }
    Symbol name = take(parser)->text;
    name = is_type_first ? take_rest_of_number_type(parser, name) : name;
    for (;;) {
        Symbol argument = NULL;
        if (parser_has(parser, SYNTAX_INDENTS) && at_group(parser, "[")) {
            argument = peek(parser, 1)->kind == TOKEN_WORD ? peek(parser, 1)->text : NULL;
            skip(parser);
        } else {
            skip_type_arguments(parser, &argument);
        }
        if (argument &&
            symbol_among(name,
                         "Final ClassVar Optional Nullable unique_ptr shared_ptr Res ResMut Box"))
            name = argument;
        if (!token_among(peek(parser, 0), ". ::") || peek(parser, 1)->kind != TOKEN_WORD)
            break;
        take(parser);
        name = take(parser)->text;
    }
    for (;;) {
        if (at(parser, "[") && token_among(peek(parser, 1), "] ,") && peek(parser, 0)->closer > 0)
            name = symbol_from("array");
        else if (!is_type_first || !token_among(peek(parser, 0), "* ** & const ?"))
            return name;
        skip(parser);
    }
}
