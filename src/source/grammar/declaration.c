// Declarations in the languages with braces: variables, properties, functions, classes and enums.
#include "source/grammar/parser.h"

static const char MODIFIERS[] =
    "public private protected internal static const constexpr readonly final inline extern virtual "
    "override abstract sealed partial async export default declare pub volatile mutable explicit "
    "typedef event friend register";

static unsigned take_annotation(Parser *parser) {
    bool is_serialised = false;
    if (take_if(parser, "@"))
        take(parser);
    for (int i = 1; i < peek(parser, 0)->closer - parser->at; i++)
        is_serialised |= token_among(peek(parser, i), "SerializeField Export");
    if (peek(parser, 0)->closer > 0 && !at(parser, "{"))
        skip(parser);
    return is_serialised ? NODE_IS_EXPORTED : 0;
}

// Returns NodeFlags. "const" is left where it is the declaration's own keyword.
static unsigned take_modifiers(Parser *parser) {
    unsigned flags = 0;
    for (;;) {
        const Token *token = peek(parser, 0);
        const Token *next = peek(parser, 1);
        Symbol unused;
        if (at(parser, "@") ||
            (at_group(parser, "[") && parser_has(parser, SYNTAX_TYPED_LITERALS) &&
             !parser_has(parser, SYNTAX_RUST))) {
            flags |= take_annotation(parser);
        } else if (at(parser, "#") && parser_has(parser, SYNTAX_RUST | SYNTAX_JAVASCRIPT)) {
            take(parser);
            take_annotation(parser);
        } else if (token_is(token, "template") && token_is(next, "<")) {
            take(parser);
            skip_type_arguments(parser, &unused);
        } else if (token_is(token, "pub") && token_is(next, "(")) {
            take(parser);
            skip(parser);
        } else if (token_among(token, "public private protected") && token_is(next, ":")) {
            parser->at += 2;
        } else if (token_is(token, "new") && token_among(peek(parser, -1), MODIFIERS) &&
                   parser->in_class) {
            take(parser);
        } else if (token_among(token, MODIFIERS) &&
                   (next->kind == TOKEN_WORD || token_is(token, "export")) &&
                   (!token_is(token, "const") || parser_has(parser, SYNTAX_TYPE_FIRST) ||
                    token_among(next, "fn enum"))) {
            flags |= token_among(token, "static const constexpr") ? NODE_IS_STATIC : 0;
            flags |= token_is(token, "public") ? NODE_IS_EXPORTED : 0;
            flags |= token_is(token, "extern") ? NODE_IS_GLOBAL : 0;
            take(parser);
        } else {
            return flags;
        }
    }
}

// enum = "enum" [name] ... "{" members "}"
Node *parse_enum(Parser *parser) {
    Node *node = node_start(parser, NODE_ENUM);
    int ahead = 1 + token_among(peek(parser, 1), "class struct");
    Symbol name = peek(parser, ahead)->kind == TOKEN_WORD ? peek(parser, ahead)->text : NULL;
    ahead += name != NULL;
    ahead += token_is(peek(parser, ahead), ":") ? 2 : 0;
    if (!token_is(peek(parser, ahead), "{") || peek(parser, ahead)->closer == 0)
        return NULL;
    parser->at += ahead;
    parse_items_into(parser, node);
    node->kind = NODE_ENUM;
    node->name = name;
    return node;
}

// class = ("class" | "struct" | "impl" ...) [name] [bases] "{" members "}"
static Node *parse_class(Parser *parser) {
    enum { MAX_HEADER_TOKENS = 40 }; // bounds the search for the "{" after the bases
    const Parser before = *parser;
    Node *node = node_start(parser, NODE_CLASS);
    Children bases = children_of(node_start(parser, NODE_LIST));
    Symbol unused;
    if (token_is(take(parser), "struct"))
        node->flags |= NODE_IS_VALUE_TYPE;
    skip_type_arguments(parser, &unused);
    if (!at(parser, "extends"))
        node->name = parse_type(parser);
    if (take_if(parser, "for"))
        node->name = parse_type(parser);
    // A mixin, as in "extends Falls(Thing)".
    const bool is_mixin = parser_has(parser, SYNTAX_JAVASCRIPT) && at(parser, "extends") &&
                          token_is(peek(parser, 2), "(");
    if (is_mixin) {
        take(parser);
        children_add(&bases, parse_expression(parser));
    }
    bool has_bases = token_among(peek(parser, 0), ": extends implements final where");
    for (int i = 0; has_bases && i < MAX_HEADER_TOKENS && !token_among(peek(parser, 0), "{ ;");
         i++) {
        Node *base = node_start(parser, NODE_NAME);
        if (token_among(peek(parser, 0),
                        "extends implements public protected private virtual final") ||
            !(base->name = parse_type(parser)))
            skip(parser);
        else
            children_add(&bases, node_finish(parser, base));
    }
    if (!at_group(parser, "{")) {
        *parser = before;
        return NULL;
    }
    Children members = children_of(node_start(parser, NODE_BLOCK));
    const Parser outside = enter_group(parser);
    parser->in_brackets = false;
    parser->in_class = true;
    parse_statements_into(parser, &members);
    leave_group(parser, &outside);
    // typedef struct {...} Name;
    if (parser_has(parser, SYNTAX_LIKE_C) && peek(parser, 0)->kind == TOKEN_WORD &&
        token_is(peek(parser, 1), ";") && (!node->name || token_is(peek(&before, -1), "typedef")))
        node_take_name(parser, node);
    node_add(parser, node, bases.parent);
    node_add(parser, node, node_finish(parser, members.parent));
    return node_finish(parser, node);
}

static Node *as_getter(Parser *parser, Node *body) {
    Node *function = node_start(parser, NODE_FUNCTION);
    function->flags = NODE_IS_EXPRESSION | NODE_IS_PROPERTY;
    node_add(parser, function, node_start(parser, NODE_LIST));
    node_add(parser, function, body);
    function->start = function->first->next->start;
    return node_finish(parser, function);
}

// accessor = ("get" | "set") (";" | block | "=>" expression). A setter is named "set".
static void parse_accessors(Parser *parser, Node *property) {
    const Parser outside = enter_group(parser);
    while (!at_end(parser)) {
        if (!token_among(peek(parser, 0), "get set") || !token_among(peek(parser, 1), "{ =>")) {
            skip(parser);
            continue;
        }
        Node *accessor = node_start(parser, NODE_FUNCTION);
        accessor->flags = NODE_IS_EXPRESSION | NODE_IS_PROPERTY;
        node_take_name(parser, accessor);
        node_add(parser, property, parse_function_from_parameters(parser, accessor));
        property->flags |= NODE_IS_PROPERTY;
    }
    leave_group(parser, &outside);
}

static bool at_accessors(const Parser *parser) {
    return at_group(parser, "{") && parser_has(parser, SYNTAX_CSHARP_OR_JAVA) &&
           token_among(peek(parser, 1), "get set init private protected internal [");
}

// C++'s "float speed{1}" and "Vector up(0, 1)".
static Node *parse_direct_initialiser(Parser *parser, const Node *variable) {
    Node *call = node_around(parser, NODE_CALL, node_start(parser, NODE_NAME));
    call->first->name = variable->type;
    call->flags = NODE_IS_NEW;
    parse_items_into(parser, call);
    Node *only = node_child_count(call) == 2 ? call->first->next : NULL;
    return node_is(only, NODE_NUMBER) || node_is(only, NODE_UNARY) || node_is(only, NODE_BINARY)
               ? only
               : call;
}

static void skip_rest_of_type(Parser *parser) {
    while (!at_line_end(parser) && !token_among(peek(parser, 0), "= ; ,"))
        skip(parser);
}

// variable = name [":" type] ["=" expression | accessors | "=>" expression | initialiser]
static Node *parse_variable(Parser *parser, Symbol type, unsigned flags) {
    Node *variable = node_start(parser, NODE_DECLARE);
    bool is_inferred = !type || symbol_among(type, "var auto");
    variable->type = is_inferred ? NULL : type;
    node_take_name(parser, variable);
    for (; at_group(parser, "[") && !at_line_end(parser); skip(parser))
        variable->type = symbol_from("array");
    if (token_among(peek(parser, 0), "? !"))
        take(parser);
    if (take_if(parser, ":")) {
        variable->type = parse_type(parser);
        skip_rest_of_type(parser);
    }
    if (!variable->type && parser_has(parser, SYNTAX_TYPED_LITERALS))
        flags |= NODE_IS_INFERRED;
    variable->flags = (uint16_t)flags;
    if (at_accessors(parser))
        parse_accessors(parser, variable);
    if (take_if(parser, "=")) {
        node_add(parser, variable, parse_assignment(parser));
    } else if (take_if(parser, "=>")) {
        Node *returns = node_around(parser, NODE_RETURN, parse_expression(parser));
        variable->flags |= NODE_IS_PROPERTY;
        node_add(parser, variable, as_getter(parser, node_finish(parser, returns)));
    } else if (variable->type && !at_line_end(parser) &&
               (at_group(parser, "{") || at_group(parser, "("))) {
        node_add(parser, variable, parse_direct_initialiser(parser, variable));
    }
    return node_finish(parser, variable);
}

// In "int a = 1, b = 2" the type is b's too.
static Node *parse_variables(Parser *parser, Symbol type, unsigned flags) {
    Node *first = parse_variable(parser, type, flags);
    if (!at(parser, ",") || (parser->in_class && parser_has(parser, SYNTAX_RUST)))
        return first;
    Children all = children_of(node_around(parser, NODE_BLOCK, first));
    while (take_if(parser, ",")) {
        take_if(parser, "*");
        if (peek(parser, 0)->kind == TOKEN_WORD)
            children_add(&all, parse_variable(parser, type, flags));
    }
    return node_finish(parser, all.parent);
}

// ("var" | "let" | "const") (variables | pattern "=" expression)
static Node *parse_keyword_variables(Parser *parser, unsigned flags) {
    take(parser);
    take_if(parser, "mut");
    if (peek(parser, 0)->kind == TOKEN_WORD)
        return parse_variables(parser, NULL, flags);
    Node *pattern = parse_operand(parser);
    if (!pattern || !take_if(parser, "="))
        return pattern;
    Node *assignment = node_around(parser, NODE_ASSIGN, pattern);
    assignment->flags = NODE_IS_LOCAL;
    node_add(parser, assignment, parse_expression(parser));
    return node_finish(parser, assignment);
}

// [owner "::"] name "(" ... ")", followed by a body, or in a class by ";"
static bool at_function(const Parser *parser, bool has_type) {
    enum { MAX_OWNER_TOKENS = 16 }; // bounds the lookahead over a::b::c
    int ahead = 0;
    while (peek(parser, ahead)->kind == TOKEN_WORD && token_is(peek(parser, ahead + 1), "::") &&
           ahead < MAX_OWNER_TOKENS)
        ahead += 2;
    ahead += token_is(peek(parser, ahead), "~");
    Parser rest = *parser;
    Symbol unused;
    rest.at += ahead + 1;
    skip_type_arguments(&rest, &unused);
    if (peek(parser, ahead)->kind != TOKEN_WORD || !at_group(&rest, "("))
        return false;
    skip(&rest);
    if (parser->in_class ||
        (has_type && parser_has(parser, SYNTAX_LIKE_C) && ahead == 0 &&
         token_among(peek(parser, 2), "void const int float double bool char )")))
        return true;
    return (has_type || ahead > 0) &&
           token_among(peek(&rest, 0), "{ => : const noexcept override where throws ->");
}

static Node *parse_named_function(Parser *parser, unsigned flags) {
    Node *function = node_start(parser, NODE_FUNCTION);
    Node *owner = NULL;
    function->flags = (uint16_t)(flags & (NODE_IS_STATIC | NODE_IS_PROPERTY));
    for (; token_is(peek(parser, 1), "::"); take(parser)) {
        owner = node_start(parser, NODE_NAME);
        node_take_name(parser, owner);
    }
    if (take_if(parser, "~"))
        take(parser);
    else
        node_take_name(parser, function);
    parse_function_from_parameters(parser, function);
    if (owner)
        node_add(parser, function, owner);
    return function;
}

// type (function | variables)
static Node *parse_typed(Parser *parser, unsigned flags) {
    const Parser before = *parser;
    Symbol type = token_among(peek(parser, 0), "new delete throw else await using goto case")
                      ? NULL
                      : parse_type(parser);
    if (type && at_function(parser, true))
        return parse_named_function(parser, flags);
    // C++'s "float Player::gravity = 1".
    while (type && peek(parser, 0)->kind == TOKEN_WORD && token_is(peek(parser, 1), "::"))
        parser->at += 2;
    // Go puts the type after the name.
    if (symbol_among(type, "var") && peek(parser, 1)->kind == TOKEN_WORD &&
        token_is(peek(parser, 2), "="))
        type = peek(parser, 1)->text;
    if (type && peek(parser, 0)->kind == TOKEN_WORD &&
        token_among(peek(parser, 1), "= ; , ( { [ => :") &&
        (parser_has(parser, SYNTAX_TYPED_LITERALS) || !at_line_end(parser)))
        return parse_variables(parser, type, flags);
    *parser = before;
    return NULL;
}

// A class member in JavaScript or Rust, which starts with its name and not a keyword or type.
static Node *parse_bare_member(Parser *parser, unsigned flags) {
    if (token_among(peek(parser, 0), "get set") && peek(parser, 1)->kind == TOKEN_WORD) {
        bool sets = token_is(take(parser), "set");
        Node *accessor = parse_named_function(parser, flags | NODE_IS_PROPERTY);
        return sets ? node_finish(parser, node_around(parser, NODE_OPAQUE, accessor)) : accessor;
    }
    return peek(parser, 0)->kind == TOKEN_WORD ? parse_variable(parser, NULL, flags) : NULL;
}

// labelled = name ":" value. For files of an unknown language, which are parsed much as C is.
static Node *parse_labelled(Parser *parser) {
    Node *pair = node_start(parser, NODE_PAIR);
    if (peek(parser, 2)->kind == TOKEN_WORD && token_is(peek(parser, 3), "=") &&
        !peek(parser, 2)->starts_line)
        return parse_variable(parser, NULL, 0);
    node_take_name(parser, pair);
    take(parser);
    if (at_line_end(parser) || (peek(parser, 0)->kind == TOKEN_WORD))
        return NULL;
    node_add(parser, pair, parse_expression(parser));
    return node_finish(parser, pair);
}

// NULL with nothing taken when no declaration starts here.
Node *parse_declaration(Parser *parser) {
    const int start = parser->at;
    unsigned flags = take_modifiers(parser);
    const Token *token = peek(parser, 0);
    const Token *next = peek(parser, 1);
    bool is_typed = parser_has(parser, SYNTAX_TYPE_FIRST);
    Node *node = NULL;
    if (token_is(token, "enum") && (node = parse_enum(parser)))
        return node;
    if (token_among(token, "class struct union interface impl trait") &&
        (node = parse_class(parser)))
        return node;
    if (token_among(token, "namespace mod") && next->kind == TOKEN_WORD) {
        take(parser);
        parse_type(parser);
        return parse_statement(parser);
    }
    if (token_among(token, "function fn") && next->kind == TOKEN_WORD)
        return (take(parser), parse_named_function(parser, flags));
    if (!is_typed && token_among(token, "var let const globalvar") &&
        (next->kind == TOKEN_WORD || next->closer > 0))
        return parse_keyword_variables(parser,
                                       flags | (token_is(token, "globalvar") ? NODE_IS_GLOBAL : 0));
    if (at_function(parser, false))
        return parse_named_function(parser, flags);
    if (is_typed && (node = parse_typed(parser, flags)))
        return node;
    if (!is_typed && (parser->in_class || (flags & NODE_IS_STATIC)))
        return parse_bare_member(parser, flags);
    if (token_is(next, ":") && (token->kind == TOKEN_WORD || token->kind == TOKEN_STRING))
        return parse_labelled(parser);
    if (parser->at == start)
        return NULL;
    // JavaScript's "export default value".
    if (!token_is(peek(parser, -1), "default") && !take_if(parser, "default"))
        return parse_statement(parser);
    node = node_start(parser, NODE_DECLARE);
    node->name = symbol_from("default");
    node_add(parser, node, parse_expression(parser));
    return node_finish(parser, node);
}
