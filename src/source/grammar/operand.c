// Literals, names and brackets, and the calls, members and indexes that follow them.
#include "source/grammar/parser.h"

#include <ctype.h>

static bool is_reserved(const Parser *parser, const Token *word) {
    if (parser_has(parser, SYNTAX_LUA))
        return token_among(word, "end then do else elseif until if while for local return repeat");
    return token_among(word, "if else while for return") ||
           (parser_has(parser, SYNTAX_BRACES) && token_is(word, "case"));
}

// key = name (":" | "=") | "." name "=" | "[" string "]" "=" | string ":"
static Node *parse_key(Parser *parser, bool in_table) {
    bool is_indexed = at(parser, "[") && token_is(peek(parser, 2), "]") && in_table;
    int before = is_indexed || at(parser, ".");
    int length = before + 1 + is_indexed;
    const Token *key = peek(parser, before);
    const Token *mark = peek(parser, length);
    bool is_name = key->kind == TOKEN_STRING || (key->kind == TOKEN_WORD && !is_indexed);
    bool takes_equals = in_table || parser_has(parser, SYNTAX_INDENTS);
    is_name = is_name || (key->kind == TOKEN_NUMBER && in_table && !token_is(mark, ","));
    if (!is_name || !((token_is(mark, ":") && !parser_has(parser, SYNTAX_LUA)) ||
                      (token_is(mark, "=") && takes_equals)))
        return NULL;
    Node *pair = node_start(parser, NODE_PAIR);
    parser->at += before;
    node_take_name(parser, pair);
    if (key->kind == TOKEN_NUMBER)
        pair->name = symbol_from_span(parser->text + key->start, key->end - key->start);
    parser->at += is_indexed + 1;
    return pair;
}

// method = ["get" | "async"] name parameters block, in a JavaScript object
static Node *parse_method(Parser *parser) {
    int before = token_among(peek(parser, 0), "get async") && peek(parser, 1)->kind == TOKEN_WORD;
    const Token *open = peek(parser, before + 1);
    if (peek(parser, before)->kind != TOKEN_WORD || !token_is(open, "(") || open->closer == 0 ||
        !token_among(peek(parser, open->closer + 1 - parser->at), "{ :"))
        return NULL;
    Node *pair = node_start(parser, NODE_PAIR);
    Node *function = node_start(parser, NODE_FUNCTION);
    function->flags = NODE_IS_EXPRESSION | (before && at(parser, "get") ? NODE_IS_PROPERTY : 0);
    parser->at += before;
    node_take_name(parser, pair);
    node_add(parser, pair, parse_function_from_parameters(parser, function));
    return node_finish(parser, pair);
}

static Node *parse_item(Parser *parser, bool in_table) {
    Node *item = in_table && parser_has(parser, SYNTAX_JAVASCRIPT) ? parse_method(parser) : NULL;
    if (item)
        return item;
    item = parse_key(parser, in_table);
    if (!item)
        return parse_assignment(parser);
    node_add(parser, item, parse_assignment(parser));
    return node_finish(parser, item);
}

// Parses all of the group that comes next into the node's children.
void parse_items_into(Parser *parser, Node *node) {
    bool in_table = at(parser, "{");
    bool in_condition = parser->in_condition && node->kind == NODE_LIST;
    const Parser outside = enter_group(parser);
    Children items = children_of(node);
    parser->in_condition = in_condition;
    parser->depth++;
    while (!at_end(parser)) {
        int start = parser->at;
        // A comprehension's items are not the expressions written in it, so it is opaque.
        if (at(parser, "for") && node->kind != NODE_CALL)
            node->kind = NODE_OPAQUE;
        children_add(&items, parse_item(parser, in_table));
        if (!take_if(parser, ",") && parser->at == start)
            skip(parser);
    }
    leave_group(parser, &outside);
    node_finish(parser, node);
}

Node *parse_group(Parser *parser, NodeKind kind) {
    Node *node = node_start(parser, kind);
    parse_items_into(parser, node);
    return node;
}

// (a) is a, and (a, b) is a tuple.
static Node *parse_brackets(Parser *parser) {
    Node *list = parse_group(parser, NODE_LIST);
    bool has_comma = token_is(&parser->tokens[max_int(0, parser->at - 2)], ",");
    if (list->kind == NODE_LIST && list->first && !list->first->next && !has_comma)
        list->kind = NODE_CAST;
    return list;
}

// new = "new" [type] [arguments] [initialisers]
static Node *parse_new(Parser *parser) {
    Node *call = node_start(parser, NODE_CALL);
    call->flags = NODE_IS_NEW;
    take(parser);
    Node *callee = node_start(parser, NODE_NAME);
    // In JavaScript what comes before the last dot is an object, and not a namespace.
    while (parser_has(parser, SYNTAX_JAVASCRIPT) && token_is(peek(parser, 1), ".") &&
           ++parser->depth < MAX_PARSE_DEPTH) {
        node_take_name(parser, callee);
        callee = node_around(parser, NODE_MEMBER, node_finish(parser, callee));
        take(parser);
    }
    callee->name = parse_type(parser);
    if (!callee->name)
        callee->kind = NODE_OPAQUE;
    node_add(parser, call, node_finish(parser, callee));
    if (at_group(parser, "["))
        skip(parser);
    if (at_group(parser, "("))
        parse_items_into(parser, call);
    if (at_group(parser, "{") && parser_has(parser, SYNTAX_TYPE_FIRST))
        parse_items_into(parser, call);
    return node_finish(parser, call);
}

// Godot's $Path/To/Node and %Node are calls of get_node.
static Node *parse_node_path(Parser *parser) {
    Node *call = node_start(parser, NODE_CALL);
    Node *callee = node_start(parser, NODE_NAME);
    Node *path = node_start(parser, NODE_STRING);
    callee->name = symbol_from("get_node");
    do {
        take(parser);
        take_if(parser, "%");
        node_take_name(parser, path);
    } while (at(parser, "/") && peek(parser, 0)->start == peek(parser, -1)->end);
    path->name = path->name ? path->name : symbol_from("");
    node_add(parser, call, callee);
    node_add(parser, call, node_finish(parser, path));
    return node_finish(parser, call);
}

static Node *parse_number(Parser *parser) {
    Node *node = node_start(parser, NODE_NUMBER);
    Literal literal;
    if (literal_read(parser->text + take(parser)->start, language_dialect(parser->language),
                     &literal)) {
        node->number = literal.value;
        node->flags = literal.is_float ? NODE_IS_FLOAT : 0;
    }
    return node_finish(parser, node);
}

static Node *parse_primary(Parser *parser) {
    const Token *token = peek(parser, 0);
    if (token->kind == TOKEN_NUMBER)
        return parse_number(parser);
    if (parser_has(parser, SYNTAX_RUST) && token_among(token, "if match {"))
        return token_is(token, "{") && parser->in_condition ? NULL : parse_statement(parser);
    if (parser_has(parser, SYNTAX_JAVASCRIPT) && token_is(token, "class"))
        return parse_statement(parser);
    if (parser_has(parser, SYNTAX_BRACES) && !parser_has(parser, SYNTAX_RUST) &&
        token_is(token, "new"))
        return parse_new(parser);
    if (parser_has(parser, SYNTAX_GDSCRIPT) && token_among(token, "$ %"))
        return parse_node_path(parser);
    // Skip the prefix of a string, as in f"text".
    if (peek(parser, 1)->kind == TOKEN_STRING && peek(parser, 1)->start == token->end &&
        token_among(token, "f r b u L $ @ ^") && !parser_has(parser, SYNTAX_LUA))
        token = (take(parser), peek(parser, 0));
    if (token->kind == TOKEN_STRING || (token->kind == TOKEN_WORD && !is_reserved(parser, token))) {
        Node *node = node_start(parser, token->kind == TOKEN_WORD ? NODE_NAME : NODE_STRING);
        node_take_name(parser, node);
        return node_finish(parser, node);
    }
    if (token->closer == 0 ||
        (token_is(token, "{") && parser->in_condition && parser_has(parser, SYNTAX_BRACES)))
        return NULL;
    return token_is(token, "(")
               ? parse_brackets(parser)
               : parse_group(parser, token_is(token, "{") ? NODE_TABLE : NODE_LIST);
}

static Node *parse_member(Parser *parser, Node *object) {
    Node *member = node_around(parser, NODE_MEMBER, object);
    member->flags = token_is(take(parser), ":") ? NODE_PASSES_SELF : 0;
    const Token *name = peek(parser, 0);
    node_take_name(parser, member);
    // Rust numbers a tuple's fields.
    if (name->kind == TOKEN_NUMBER)
        member->name = symbol_from_span(parser->text + name->start, 1);
    return node_finish(parser, member);
}

static bool at_member(const Parser *parser) {
    const Token *mark = peek(parser, 0);
    if (peek(parser, 1)->kind != TOKEN_WORD)
        return token_is(mark, ".") && peek(parser, 1)->kind == TOKEN_NUMBER;
    if (parser_has(parser, SYNTAX_LUA))
        return token_among(mark, ". :");
    return token_among(mark, parser_has(parser, SYNTAX_BRACES) ? ". ?. -> ::" : ".");
}

// Name<Type>(arguments). The "(" straight after the ">" tells it from a comparison.
static Node *parse_generic_call(Parser *parser, Node *callee) {
    const Parser before = *parser;
    Symbol type;
    take_if(parser, "::");
    if (!skip_type_arguments(parser, &type) || !(at_group(parser, "(") || at(parser, "::"))) {
        *parser = before;
        return NULL;
    }
    if (at(parser, "::"))
        return callee;
    Node *call = node_around(parser, NODE_CALL, callee);
    call->type = type;
    parse_items_into(parser, call);
    return call;
}

static bool at_struct_literal(const Parser *parser, const Node *node) {
    Symbol name = node->kind == NODE_CALL ? NULL : node_last_name(node);
    return name && parser_has(parser, SYNTAX_TYPED_LITERALS) && at_group(parser, "{") &&
           !parser->in_condition && !at_line_end(parser) &&
           (isupper((unsigned char)*name) ||
            (node->kind == NODE_MEMBER && !parser_has(parser, SYNTAX_RUST)));
}

// NULL when nothing follows.
static Node *parse_suffix(Parser *parser, Node *node) {
    const Token *token = peek(parser, 0);
    bool is_named = node->kind == NODE_NAME || node->kind == NODE_MEMBER;
    if (token->starts_line && !parser->in_brackets && parser_has(parser, SYNTAX_INDENTS))
        return NULL;
    if (at_member(parser))
        return parse_member(parser, node);
    if (token->starts_line || node->kind == NODE_NUMBER)
        return NULL;
    if (at_group(parser, "(") || at_group(parser, "[")) {
        node = node_around(parser, token_is(token, "(") ? NODE_CALL : NODE_INDEX, node);
        parse_items_into(parser, node);
        return node;
    }
    if (parser_has(parser, SYNTAX_LUA) && is_named &&
        (token->kind == TOKEN_STRING || at_group(parser, "{"))) {
        node = node_around(parser, NODE_CALL, node);
        node_add(parser, node, parse_primary(parser));
        return node_finish(parser, node);
    }
    // C#'s "a with { Y = 1 }" is taken as a call of a.with.
    if (token_is(token, "with") && token_is(peek(parser, 1), "{") && peek(parser, 1)->closer != 0 &&
        parser_has(parser, SYNTAX_CSHARP_OR_JAVA)) {
        node = node_around(parser, NODE_MEMBER, node);
        node_take_name(parser, node);
        node = node_around(parser, NODE_CALL, node_finish(parser, node));
        parse_items_into(parser, node);
        return node;
    }
    if (at_struct_literal(parser, node)) {
        Node *table = parse_group(parser, NODE_TABLE);
        table->type = node_last_name(node);
        table->start = node->start;
        return table;
    }
    // Rust's macros and "?", and the "!" that says a value is not null.
    if ((token_is(token, "!") && token->start == node->end && parser_has(parser, SYNTAX_BRACES) &&
         node->kind != NODE_CAST) ||
        (token_is(token, "?") && parser_has(parser, SYNTAX_RUST)))
        return (take(parser), node);
    bool may_be_generic = parser_has(parser, SYNTAX_TYPED_LITERALS | SYNTAX_JAVASCRIPT) && is_named;
    return may_be_generic && token_among(token, "< ::") ? parse_generic_call(parser, node) : NULL;
}

// operand = primary {"." name | arguments | "[" index "]"}
Node *parse_operand(Parser *parser) {
    const int depth = parser->depth;
    Node *node = parse_primary(parser);
    bool is_statement =
        node_is(node, NODE_IF) || node_is(node, NODE_BLOCK) || node_is(node, NODE_SWITCH);
    for (Node *longer; node && !is_statement && ++parser->depth < MAX_PARSE_DEPTH &&
                       (longer = parse_suffix(parser, node));)
        node = longer;
    parser->depth = depth;
    return node;
}
