// Operators, by precedence climbing.
#include "source/grammar/parser.h"

static Node *parse_unary(Parser *parser);

enum {
    LEVEL_OR = 1,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_BITS,
    LEVEL_EQUALITY,
    LEVEL_COMPARISON,
    LEVEL_TIGHT_BITS,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_POWER
};

typedef struct {
    const char *tokens;
    Operation operation;
    int level;
    unsigned syntax; // the languages that have it; 0 for all
} Operator;

// The languages that have the keyword "not".
enum { HAS_NOT_KEYWORD = SYNTAX_INDENTS | SYNTAX_LUA | SYNTAX_GML };

static const Operator OPERATORS[] = {
    {"*", OP_MULTIPLY, LEVEL_PRODUCT, 0},
    {"+", OP_ADD, LEVEL_SUM, 0},
    {"-", OP_SUBTRACT, LEVEL_SUM, 0},
    {"/", OP_DIVIDE, LEVEL_PRODUCT, 0},
    {"== ===", OP_EQUAL, LEVEL_EQUALITY, 0},
    {"!= !== ~=", OP_NOT_EQUAL, LEVEL_EQUALITY, 0},
    {"<", OP_LESS, LEVEL_COMPARISON, 0},
    {"<=", OP_LESS_EQUAL, LEVEL_COMPARISON, 0},
    {">", OP_GREATER, LEVEL_COMPARISON, 0},
    {">=", OP_GREATER_EQUAL, LEVEL_COMPARISON, 0},
    {"&&", OP_AND, LEVEL_AND, 0},
    {"||", OP_OR, LEVEL_OR, 0},
    {"and", OP_AND, LEVEL_AND, 0},
    {"or", OP_OR, LEVEL_OR, 0},
    {"??", OP_IF_NULL, LEVEL_OR, 0},
    {"%", OP_REMAINDER, LEVEL_PRODUCT, 0},
    {"// \\", OP_FLOOR_DIVIDE, LEVEL_PRODUCT, 0},
    {"div", OP_FLOOR_DIVIDE, LEVEL_PRODUCT, SYNTAX_GML},
    {"mod", OP_REMAINDER, LEVEL_PRODUCT, SYNTAX_GML},
    {"**", OP_POWER, LEVEL_POWER, 0},
    {"^", OP_POWER, LEVEL_POWER, SYNTAX_LUA},
    {"<<", OP_SHIFT_LEFT, LEVEL_SHIFT, 0},
    {"&", OP_BIT_AND, LEVEL_BITS, 0},
    {"|", OP_BIT_OR, LEVEL_BITS, 0},
    {"^ ~", OP_OTHER, LEVEL_BITS, 0},
    {".. ..=", OP_OTHER, LEVEL_SHIFT, 0},
    {"in", OP_IN, LEVEL_COMPARISON, SYNTAX_INDENTS | SYNTAX_JAVASCRIPT},
    {"is", OP_EQUAL, LEVEL_COMPARISON, SYNTAX_INDENTS | SYNTAX_CSHARP_OR_JAVA},
    {"instanceof", OP_OTHER, LEVEL_COMPARISON, 0},
};

static Node *parse_binary(Parser *parser, int level);

static bool ends_expression(const Parser *parser) {
    return at_end(parser) ||
           (parser_has(parser, SYNTAX_INDENTS) && !parser->in_brackets && at_line_end(parser));
}

// ">>" is two tokens, so that it can also close two lists of type arguments.
static const Operator *next_operator(const Parser *parser, int *length) {
    static const Operator SHIFT = {">>", OP_SHIFT_RIGHT, LEVEL_SHIFT, 0};
    static const Operator GML_EQUAL = {"=", OP_EQUAL, LEVEL_EQUALITY, 0};
    static const Operator NOT_IN = {"not in", OP_IN, LEVEL_COMPARISON, 0};
    const Token *token = peek(parser, 0);
    *length = 2;
    if (ends_expression(parser) || strchr(",;:{}()[]", *token->text))
        return NULL;
    if (token_is(token, ">") && token_is(peek(parser, 1), ">"))
        return &SHIFT;
    if (token_is(token, "not") && token_is(peek(parser, 1), "in"))
        return &NOT_IN;
    *length = 1;
    if (token_is(token, "="))
        return parser->in_condition && parser_has(parser, SYNTAX_GML) ? &GML_EQUAL : NULL;
    for (int i = 0; i < COUNT_OF(OPERATORS); i++)
        if (token_among(token, OPERATORS[i].tokens) &&
            (OPERATORS[i].syntax == 0 || parser_has(parser, OPERATORS[i].syntax)))
            return &OPERATORS[i];
    return NULL;
}

static Node *unary(Parser *parser, Operation operation, int level) {
    Node *node = node_start(parser, NODE_UNARY);
    node->operation = (uint8_t)operation;
    take(parser);
    node_add(parser, node, parse_binary(parser, level));
    return node_finish(parser, node);
}

// cast = "(" type ")" unary
static Node *parse_cast(Parser *parser) {
    Node *cast = node_start(parser, NODE_CAST);
    const Parser outside = enter_group(parser);
    Symbol type = parse_type(parser);
    bool is_type = type && at_end(parser);
    leave_group(parser, &outside);
    const Token *next = peek(parser, 0);
    bool is_numeric = symbol_among(type, "int float double long short");
    bool has_operand =
        next->kind == TOKEN_SYMBOL
            ? token_among(next, is_numeric ? "( - + * !" : "( {")
            : next->kind != TOKEN_END && !token_among(next, "is as in and or switch");
    if (!is_type || !has_operand || next->starts_line) {
        *parser = outside;
        return NULL;
    }
    cast->type = type;
    node_add(parser, cast, parse_unary(parser));
    return node_finish(parser, cast);
}

// ++a and a++ are both a += 1.
static Node *increment(Parser *parser, Node *target, const Token *sign) {
    Node *node = node_around(parser, NODE_ASSIGN, target);
    node->operation = *sign->text == '+' ? OP_ADD : OP_SUBTRACT;
    Node *one = node_start(parser, NODE_NUMBER);
    one->number = 1;
    node_add(parser, node, one);
    return node_finish(parser, node);
}

static Node *parse_prefixed(Parser *parser) {
    const Token *token = peek(parser, 0);
    if (token_is(token, "-"))
        return unary(parser, OP_NEGATE, LEVEL_POWER);
    if (token_is(token, "not") && parser_has(parser, HAS_NOT_KEYWORD))
        return unary(parser, OP_NOT, parser_has(parser, SYNTAX_INDENTS) ? LEVEL_NOT : LEVEL_POWER);
    if (token_is(token, "!"))
        return unary(parser, OP_NOT, parser_has(parser, SYNTAX_GDSCRIPT) ? LEVEL_NOT : LEVEL_POWER);
    if (token_among(token, "~ # typeof"))
        return unary(parser, OP_OTHER, LEVEL_POWER);
    if (token_among(token, "++ --")) {
        take(parser);
        return increment(parser, parse_unary(parser), token);
    }
    const bool may_await =
        parser_has(parser, SYNTAX_GDSCRIPT) || peek(parser, 1)->kind == TOKEN_WORD;
    if (token_is(token, "await") && may_await)
        return unary(parser, OP_AWAIT, LEVEL_OR);
    // Pointer, reference and spread operators are treated as not changing the value.
    bool is_marker = token->kind == TOKEN_WORD && token_among(token, "ref out mut") &&
                     peek(parser, 1)->kind == TOKEN_WORD;
    if ((token_is(token, "move") && token_among(peek(parser, 1), "| ||") &&
         parser_has(parser, SYNTAX_RUST)) ||
        (token_is(token, "async") && (token_among(peek(parser, 1), "( function"))))
        return (take(parser), parse_unary(parser));
    if (token_is(token, "...") && parser_has(parser, SYNTAX_LUA)) {
        Node *rest = node_start(parser, NODE_OPAQUE);
        take(parser);
        return node_finish(parser, rest);
    }
    if (is_marker || token_among(token, "+ * ** & ... ::")) {
        take(parser);
        Node *operand = parse_unary(parser);
        if (operand && token_is(token, "out"))
            return node_finish(parser, node_around(parser, NODE_OPAQUE, operand));
        if (operand && !token_is(token, "+"))
            operand = node_finish(parser, node_around(parser, NODE_CAST, operand));
        return operand;
    }
    return parser_has(parser, SYNTAX_TYPE_FIRST) && at_group(parser, "(") ? parse_cast(parser)
                                                                          : NULL;
}

// unary = prefix unary | operand ["++" | "--"] ["as" type]
static Node *parse_unary(Parser *parser) {
    if (parser->depth >= MAX_PARSE_DEPTH)
        return NULL;
    parser->depth++;
    Node *node = parse_lambda(parser);
    node = node ? node : parse_prefixed(parser);
    node = node ? node : parse_operand(parser);
    if (node && !at_line_end(parser) && token_among(peek(parser, 0), "++ --")) {
        node = increment(parser, node, take(parser));
        node->flags = NODE_IS_LATE;
    }
    if (node && !at_line_end(parser) && !parser_has(parser, SYNTAX_LUA) && take_if(parser, "as")) {
        node = node_around(parser, NODE_CAST, node);
        node->type = parse_type(parser);
        node_finish(parser, node);
    }
    parser->depth--;
    return node;
}

// In C and the languages that copy it, "k & 1 == 0" is "k & (1 == 0)". In the others it is not.
static int level_of(const Parser *parser, const Operator *binary) {
    return binary->level == LEVEL_BITS &&
                   parser_has(parser, SYNTAX_INDENTS | SYNTAX_LUA | SYNTAX_RUST | SYNTAX_GML)
               ? LEVEL_TIGHT_BITS
               : binary->level;
}

static Node *parse_binary(Parser *parser, int level) {
    const int depth = parser->depth;
    Node *left = parse_unary(parser);
    const Operator *binary;
    int length;
    while (left && ++parser->depth < MAX_PARSE_DEPTH && (binary = next_operator(parser, &length)) &&
           level_of(parser, binary) >= level) {
        bool is_range = parser_has(parser, SYNTAX_RUST) && *peek(parser, 0)->text == '.';
        bool negates = at(parser, "not");
        left = node_around(parser, is_range ? NODE_RANGE : NODE_BINARY, left);
        left->operation = (uint8_t)binary->operation;
        left->flags = at(parser, "..=") ? NODE_IS_INCLUSIVE : 0;
        parser->at += length;
        negates |= binary->operation == OP_EQUAL && take_if(parser, "not");
        node_add(parser, left,
                 parse_binary(parser, level_of(parser, binary) + (binary->level < LEVEL_POWER)));
        node_finish(parser, left);
        if (negates) {
            left = node_finish(parser, node_around(parser, NODE_UNARY, left));
            left->operation = OP_NOT;
        }
    }
    parser->depth = depth;
    return left;
}

// conditional = binary "?" assignment ":" expression | binary "if" binary "else" expression
Node *parse_expression(Parser *parser) {
    Node *value = parse_binary(parser, LEVEL_OR);
    if (!value || ends_expression(parser))
        return value;
    parser->depth++;
    if (parser_has(parser, SYNTAX_BRACES) && take_if(parser, "?")) {
        value = node_around(parser, NODE_IF, value);
        node_add(parser, value, parse_assignment(parser));
        take_if(parser, ":");
        node_add(parser, value, parse_expression(parser));
    } else if (parser_has(parser, SYNTAX_INDENTS) && take_if(parser, "if")) {
        Node *then = value;
        value = node_around(parser, NODE_IF, parse_binary(parser, LEVEL_OR));
        value->start = then->start;
        node_add(parser, value, then);
        node_add(parser, value, take_if(parser, "else") ? parse_expression(parser) : NULL);
    } else if (parser_has(parser, SYNTAX_CSHARP_OR_JAVA) && token_is(peek(parser, 1), "{") &&
               take_if(parser, "switch")) {
        value = parse_braces_cases(parser, node_around(parser, NODE_SWITCH, value));
    } else {
        parser->depth--;
        return value;
    }
    parser->depth--;
    return node_finish(parser, value);
}

Node *parse_condition(Parser *parser) {
    bool outside = parser->in_condition;
    parser->in_condition = true;
    Node *condition = parse_expression(parser);
    parser->in_condition = outside;
    return condition;
}

// tuple = expression {"," expression}, in the languages that need no brackets around one
Node *parse_tuple(Parser *parser) {
    Node *first = parse_expression(parser);
    if (!first || !at(parser, ",") || parser->in_brackets ||
        !parser_has(parser, SYNTAX_INDENTS | SYNTAX_LUA))
        return first;
    Children items = children_of(node_around(parser, NODE_LIST, first));
    while (take_if(parser, ",") && !ends_expression(parser))
        children_add(&items, parse_expression(parser));
    return node_finish(parser, items.parent);
}

static bool take_assignment_operator(Parser *parser, Operation *operation) {
    static const struct {
        const char *tokens;
        Operation operation;
    } ASSIGNMENTS[] = {{"= :=", OP_NONE},       {"+=", OP_ADD},        {"-=", OP_SUBTRACT},
                       {"*=", OP_MULTIPLY},     {"/=", OP_DIVIDE},     {"//=", OP_FLOOR_DIVIDE},
                       {"%=", OP_REMAINDER},    {"|= ||=", OP_BIT_OR}, {"&= &&=", OP_BIT_AND},
                       {"?\?=", OP_IF_NULL},    {"**=", OP_POWER},     {"<<=", OP_SHIFT_LEFT},
                       {">>=", OP_SHIFT_RIGHT}, {"^= ..=", OP_OTHER}};
    for (int i = 0; i < COUNT_OF(ASSIGNMENTS) && strchr(peek(parser, 0)->text, '='); i++) {
        if (token_among(peek(parser, 0), ASSIGNMENTS[i].tokens)) {
            *operation = ASSIGNMENTS[i].operation;
            take(parser);
            return true;
        }
    }
    return false;
}

// assignment = tuple [("=" | "+=" | ...) assignment]
Node *parse_assignment(Parser *parser) {
    Node *target = parse_tuple(parser);
    Operation operation;
    bool infers = at(parser, ":=");
    if (!target || !take_assignment_operator(parser, &operation))
        return target;
    Node *node = node_around(parser, NODE_ASSIGN, target);
    node->operation = (uint8_t)operation;
    node->flags = infers ? NODE_IS_INFERRED : 0;
    parser->depth++;
    node_add(parser, node, ends_expression(parser) ? NULL : parse_assignment(parser));
    parser->depth--;
    return node_finish(parser, node);
}
