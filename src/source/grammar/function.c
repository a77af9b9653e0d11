// Parameter lists, function bodies and lambdas.
#include "source/grammar/parser.h"

// parameter = [modifiers] [type] name [":" type] ["=" expression]
static Node *parse_parameter(Parser *parser) {
    Node *parameter = node_start(parser, NODE_DECLARE);
    while (
        token_among(
            peek(parser, 0),
            "& * ** ... var mut ref out in params final public private protected readonly this") &&
        (peek(parser, 1)->kind == TOKEN_WORD)) {
        const Token *modifier = take(parser);
        if (token_among(modifier, "public private protected readonly"))
            parameter->flags |= NODE_IS_EXPORTED;
        if (token_among(modifier, "ref out") && parser_has(parser, SYNTAX_CSHARP_OR_JAVA))
            parameter->flags |= NODE_IS_REFERENCE;
    }
    if (parser_has(parser, SYNTAX_TYPE_FIRST) && !token_among(peek(parser, 1), ", : =") &&
        peek(parser, 1)->kind != TOKEN_END)
        parameter->type = parse_type(parser);
    // A pointer to a number is followed as a reference too.
    if (parameter->type && token_among(peek(parser, -1), "& *"))
        parameter->flags |= NODE_IS_REFERENCE;
    if (at_group(parser, "{"))
        node_add(parser, parameter, parse_group(parser, NODE_TABLE));
    else if (peek(parser, 0)->kind == TOKEN_WORD)
        node_take_name(parser, parameter);
    take_if(parser, "?");
    if (take_if(parser, ":"))
        parameter->type = parse_type(parser);
    while (!at_end(parser) && !token_among(peek(parser, 0), ", = :="))
        skip(parser);
    parameter->flags |= at(parser, ":=") ? NODE_IS_INFERRED : 0;
    if (take_if(parser, "=") || take_if(parser, ":="))
        node_add(parser, parameter, parse_expression(parser));
    return node_finish(parser, parameter);
}

static void parse_parameters_into(Parser *parser, Node *list) {
    Children parameters = children_of(list);
    while (!at_end(parser)) {
        children_add(&parameters, parse_parameter(parser));
        while (!at_end(parser) && !take_if(parser, ","))
            skip(parser);
    }
}

Node *parse_parameters(Parser *parser) {
    Node *list = node_start(parser, NODE_LIST);
    if (!at_group(parser, "("))
        return list;
    const Parser outside = enter_group(parser);
    parse_parameters_into(parser, list);
    leave_group(parser, &outside);
    return node_finish(parser, list);
}

static Node *parse_returned_expression(Parser *parser) {
    Node *returns = node_start(parser, NODE_RETURN);
    bool in_brackets = parser->in_brackets;
    parser->in_brackets = in_brackets || !parser_has(parser, SYNTAX_INDENTS);
    node_add(parser, returns, parse_assignment(parser));
    parser->in_brackets = in_brackets;
    return node_finish(parser, returns);
}

// C++'s ": speed(1), gravity{2}" and C#'s ": base(1)", as the first statements of the body.
static void parse_initialisers(Parser *parser, Children *body) {
    do {
        Node *pair = node_start(parser, NODE_PAIR);
        pair->name = parse_type(parser);
        if (!pair->name || peek(parser, 0)->closer == 0)
            return;
        node_add(parser, pair, parse_group(parser, NODE_LIST));
        pair->flags = NODE_IS_ATTRIBUTE;
        children_add(body, node_finish(parser, pair));
    } while (take_if(parser, ","));
}

static Node *parse_braces_body(Parser *parser) {
    // Bounds the search for the body, in tokens after the parameters.
    enum { MAX_HEADER_TOKENS = 40 };
    Children body = children_of(node_start(parser, NODE_BLOCK));
    for (int i = 0;
         i < MAX_HEADER_TOKENS && !at_end(parser) && !token_among(peek(parser, 0), "{ => ; =");
         i++) {
        if (parser_has(parser, SYNTAX_TYPE_FIRST) && take_if(parser, ":"))
            parse_initialisers(parser, &body);
        else if (at_line_end(parser) && !token_among(peek(parser, 0), "where const ->"))
            break;
        else
            skip(parser);
    }
    if (take_if(parser, "=>") && !at(parser, "{"))
        return parse_returned_expression(parser);
    if (!at_group(parser, "{"))
        return NULL;
    if (!body.last)
        return parse_braces_block(parser);
    children_add(&body, parse_braces_block(parser));
    return node_finish(parser, body.parent);
}

// A function with no body, such as a prototype, has an opaque one.
Node *parse_function_from_parameters(Parser *parser, Node *function) {
    const Parser outside = *parser;
    int indent = peek(parser, 0)->indent;
    Symbol unused;
    skip_type_arguments(parser, &unused);
    node_add(parser, function, parse_parameters(parser));
    parser->in_brackets = parser->in_condition = parser->in_class = false;
    if (parser_has(parser, SYNTAX_LUA)) {
        node_add(parser, function, parse_lua_block(parser));
        take_if(parser, "end");
    } else if (parser_has(parser, SYNTAX_INDENTS)) {
        node_add(parser, function, parse_indents_block(parser, indent));
    } else {
        node_add(parser, function, parse_braces_body(parser));
    }
    parser->in_brackets = outside.in_brackets;
    parser->in_condition = outside.in_condition;
    parser->in_class = outside.in_class;
    return node_finish(parser, function);
}

// A lambda whose parameters are not in brackets and end at `closer`. Its body is an expression or a
// block.
static Node *parse_bare_lambda(Parser *parser, Node *function, const char *closer) {
    enum { MAX_PARAMETER_TOKENS = 40 }; // bounds the search for `closer`
    const int limit = parser->limit;
    int length = 0;
    while (closer && length < MAX_PARAMETER_TOKENS && !token_is(peek(parser, length), closer))
        length++;
    node_add(parser, function, node_start(parser, NODE_LIST));
    parser->limit = min_int(limit, parser->at + length);
    parse_parameters_into(parser, function->first);
    parser->limit = limit;
    if (closer)
        take(parser);
    bool has_block = parser_has(parser, SYNTAX_BRACES) && at_group(parser, "{");
    node_add(parser, function,
             has_block ? parse_braces_block(parser) : parse_returned_expression(parser));
    return node_finish(parser, function);
}

static bool at_arrow_parameters(const Parser *parser) {
    if (!at_group(parser, "("))
        return false;
    int after = peek(parser, 0)->closer + 1 - parser->at;
    return token_is(peek(parser, after), "=>") ||
           (token_is(peek(parser, after), ":") && token_is(peek(parser, after + 2), "=>"));
}

// lambda = "function" [name] parameters body | (name | parameters) "=>" body
//        | "lambda" names ":" expression | "|" names "|" expression
//        | "[" captures "]" parameters body
Node *parse_lambda(Parser *parser) {
    const Token *token = peek(parser, 0);
    bool has_arrows =
        parser_has(parser, SYNTAX_JAVASCRIPT | SYNTAX_CSHARP_OR_JAVA) && !parser->in_condition;
    bool is_keyword = token_is(token, parser_has(parser, SYNTAX_GDSCRIPT) ? "func" : "function") &&
                      !parser_has(parser, SYNTAX_TYPED_LITERALS) &&
                      (token_is(peek(parser, 1), "(") || token_is(peek(parser, 2), "("));
    bool has_captures = parser_has(parser, SYNTAX_LIKE_C) && at_group(parser, "[") &&
                        token_is(peek(parser, token->closer + 1 - parser->at), "(");
    bool is_python = token_is(token, "lambda") && parser_has(parser, SYNTAX_INDENTS);
    bool is_rust = parser_has(parser, SYNTAX_RUST) && token_among(token, "| ||");
    bool is_arrow = has_arrows && token->kind == TOKEN_WORD && token_is(peek(parser, 1), "=>");
    if (!is_keyword && !has_captures && !is_python && !is_rust && !is_arrow &&
        !(has_arrows && at_arrow_parameters(parser)))
        return NULL;
    Node *function = node_start(parser, NODE_FUNCTION);
    function->flags = NODE_IS_EXPRESSION;
    if (is_arrow)
        return parse_bare_lambda(parser, function, "=>");
    if (!token_is(token, "("))
        skip(parser);
    if (is_python || is_rust)
        return parse_bare_lambda(parser, function,
                                 is_python              ? ":"
                                 : token_is(token, "|") ? "|"
                                                        : NULL);
    if (peek(parser, 0)->kind == TOKEN_WORD)
        node_take_name(parser, function);
    return parse_function_from_parameters(parser, function);
}
