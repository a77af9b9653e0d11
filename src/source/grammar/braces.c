// Statements of the languages with braces: C, C++, C#, Java, JavaScript, GML and Rust.
#include "source/grammar/parser.h"

Node *parse_braces_block(Parser *parser) {
    Children statements = children_of(node_start(parser, NODE_BLOCK));
    const Parser outside = enter_group(parser);
    parser->in_brackets = false;
    parse_statements_into(parser, &statements);
    leave_group(parser, &outside);
    return node_finish(parser, statements.parent);
}

// The expression after "if", "while" and the like. GML and Rust need no brackets around it, so it
// may go on after a closing one: if (a) or (b).
static Node *parse_header(Parser *parser) {
    if (parser_has(parser, SYNTAX_RUST) && at(parser, "let")) {
        Node *pattern = node_start(parser, NODE_OPAQUE);
        while (!at_end(parser) && !take_if(parser, "="))
            skip(parser);
        node_add(parser, pattern, parse_condition(parser));
        return node_finish(parser, pattern);
    }
    if (parser_has(parser, SYNTAX_GML | SYNTAX_RUST) || !at_group(parser, "("))
        return parse_condition(parser);
    Node *group = parse_group(parser, NODE_LIST);
    return group->first ? group->first : group;
}

static Node *parse_body(Parser *parser) {
    take_if(parser, "then");
    Node *body = parse_statement(parser);
    if (!node_is(body, NODE_BLOCK) && !parser_has(parser, SYNTAX_RUST))
        take_if(parser, ";");
    return body;
}

// if = "if" header statement ["else" statement]
static Node *parse_if(Parser *parser, Node *node) {
    node_add(parser, node, parse_header(parser));
    node_add(parser, node, parse_body(parser));
    if (parser_has(parser, SYNTAX_GML) && token_is(peek(parser, 1), "else"))
        take_if(parser, ";");
    if (take_if(parser, "else"))
        node_add(parser, node, parse_body(parser));
    return node;
}

// ("while" | "with") header statement
static Node *parse_header_and_body(Parser *parser, Node *node) {
    node_add(parser, node, parse_header(parser));
    node_add(parser, node, parse_body(parser));
    return node;
}

static Node *true_node(Parser *parser) {
    Node *node = node_start(parser, NODE_NAME);
    node->name = symbol_from("true");
    return node;
}

static Node *parse_loop(Parser *parser, Node *node) {
    node_add(parser, node, true_node(parser));
    node_add(parser, node, parse_body(parser));
    return node;
}

// do = "do" statement ("while" | "until") header, as an endless loop whose step may break
static Node *parse_do(Parser *parser, Node *node) {
    parse_loop(parser, node);
    Node *test = node_start(parser, NODE_IF);
    bool repeats = take_if(parser, "while");
    if (!repeats && !take_if(parser, "until"))
        return node;
    node_add(parser, test, parse_header(parser));
    if (repeats)
        node_add(parser, test, NULL);
    node_add(parser, test, node_start(parser, NODE_BREAK));
    node_add(parser, node, node_finish(parser, test));
    return node;
}

// repeat = "repeat" header statement
static Node *parse_repeat(Parser *parser, Node *node) {
    Node *range = node_around(parser, NODE_RANGE, node_start(parser, NODE_NUMBER));
    range->first->number = 1;
    range->flags = NODE_IS_INCLUSIVE;
    node_add(parser, range, parse_header(parser));
    node_add(parser, node, NULL);
    node_add(parser, node, node_finish(parser, range));
    node_add(parser, node, parse_body(parser));
    return node;
}

// variable ("in" | "of" | ":") collection
static void parse_each_header(Parser *parser, Node *node) {
    Node *variable = node_start(parser, NODE_NAME);
    while (!at_end(parser) && !token_among(peek(parser, 0), "in of :")) {
        if (peek(parser, 0)->kind == TOKEN_WORD)
            node_take_name(parser, variable);
        else
            skip(parser);
    }
    take(parser);
    node->kind = NODE_EACH;
    node_add(parser, node, variable->name ? variable : NULL);
    node_add(parser, node, parse_condition(parser));
}

static bool has_semicolon(Parser parser) {
    while (!at_end(&parser) && !at(&parser, ";"))
        skip(&parser);
    return !at_end(&parser);
}

// for = "for" "(" statement ";" condition ";" statements ")" statement
//     | "for" each-header statement
static Node *parse_for(Parser *parser, Node *node) {
    if (parser_has(parser, SYNTAX_RUST)) {
        parse_each_header(parser, node);
        node_add(parser, node, parse_body(parser));
        return node;
    }
    if (!at_group(parser, "("))
        return NULL;
    const Parser outside = enter_group(parser);
    Node *start = NULL;
    Children step = children_of(node_start(parser, NODE_BLOCK));
    if (has_semicolon(*parser)) {
        start = at(parser, ";") ? NULL : parse_statement(parser);
        while (!at_end(parser) && !take_if(parser, ";"))
            skip(parser);
        node_add(parser, node, at(parser, ";") ? true_node(parser) : parse_condition(parser));
        parse_statements_into(parser, &step);
    } else {
        parse_each_header(parser, node);
    }
    leave_group(parser, &outside);
    node_add(parser, node, parse_body(parser));
    if (node->kind == NODE_WHILE)
        node_add(parser, node, step.parent);
    if (!start)
        return node;
    Node *block = node_around(parser, NODE_BLOCK, start);
    node_add(parser, block, node_finish(parser, node));
    return block;
}

// case = ("case" expression | "default") ":" statements | patterns "=>" statement
static Node *parse_case(Parser *parser, bool has_arrow) {
    Node *node = node_start(parser, NODE_CASE);
    Node *labels = node_start(parser, NODE_LIST);
    bool is_default = take_if(parser, "default") || take_if(parser, "_");
    take_if(parser, "case");
    if (!is_default)
        node_add(parser, labels, parse_condition(parser));
    while (!at_end(parser) && !token_among(peek(parser, 0), ": => ->"))
        skip(parser);
    take(parser);
    node_add(parser, node, labels);
    Children body = children_of(node_start(parser, NODE_BLOCK));
    if (has_arrow) {
        children_add(&body, parse_statement(parser));
        take_if(parser, ",");
    }
    while (!has_arrow && !at_end(parser) && !token_among(peek(parser, 0), "case default"))
        children_add(&body, parse_statement(parser));
    node_add(parser, node, node_finish(parser, body.parent));
    return node_finish(parser, node);
}

Node *parse_braces_cases(Parser *parser, Node *node) {
    if (!at_group(parser, "{"))
        return node;
    const Parser outside = enter_group(parser);
    Children cases = children_of(node);
    bool has_arrows = !token_among(peek(parser, 0), "case default");
    node->flags = has_arrows ? 0 : NODE_FALLS_THROUGH;
    parser->in_brackets = false;
    while (!at_end(parser))
        children_add(&cases, parse_case(parser, has_arrows));
    leave_group(parser, &outside);
    return node;
}

static Node *parse_switch(Parser *parser, Node *node) {
    node_add(parser, node, parse_header(parser));
    return parse_braces_cases(parser, node);
}

// A catch block is parsed for its definitions, but is opaque, since it does not normally run.
static Node *parse_catch(Parser *parser, Node *node) {
    if (at_group(parser, "("))
        skip(parser);
    node_add(parser, node, at_group(parser, "{") ? parse_braces_block(parser) : NULL);
    return node;
}

// import = "import" names "from" string. Other imports name nothing that needs following.
static Node *parse_import(Parser *parser, Node *block) {
    enum { MAX_IMPORT_TOKENS = 400 }; // bounds the search for the module's string
    Children imports = children_of(block);
    int length = 0;
    while (length < MAX_IMPORT_TOKENS && peek(parser, length)->kind != TOKEN_STRING &&
           peek(parser, length)->kind != TOKEN_END && !token_among(peek(parser, length), "; = ("))
        length++;
    const Token *module = peek(parser, length);
    bool in_braces = false;
    for (const int end = parser->at + length; parser->at < end;) {
        in_braces = (in_braces || at(parser, "{")) && !at(parser, "}");
        bool is_member = peek(parser, 0)->kind == TOKEN_WORD && module->kind == TOKEN_STRING;
        bool is_module = at(parser, "*") && token_is(peek(parser, 1), "as");
        if ((!is_member && !is_module) || token_among(peek(parser, 0), "from type")) {
            take(parser);
            continue;
        }
        Node *import = node_start(parser, NODE_IMPORT);
        import->type = module->text;
        node_take_name(parser, import);
        if (!is_module) {
            node_add(parser, import, node_start(parser, NODE_NAME));
            import->first->name = in_braces ? import->name : symbol_from("default");
        }
        if (take_if(parser, "as"))
            node_take_name(parser, import);
        children_add(&imports, node_finish(parser, import));
    }
    return block;
}

// In a coroutine "yield return" waits as "await" does, and "yield break" returns.
static Node *parse_yield(Parser *parser) {
    Node *jump = parse_jump(parser);
    if (node_is(jump, NODE_RETURN) && jump->first) {
        jump->kind = NODE_UNARY;
        jump->operation = OP_AWAIT;
    } else if (jump) {
        jump->kind = NODE_RETURN;
    }
    return jump;
}

static const struct {
    const char *keywords;
    unsigned syntax;
    NodeKind kind;
    Node *(*parse)(Parser *parser, Node *node);
} STATEMENTS[] = {
    {"if", SYNTAX_BRACES, NODE_IF, parse_if},
    {"while", SYNTAX_BRACES, NODE_WHILE, parse_header_and_body},
    {"for foreach", SYNTAX_BRACES, NODE_WHILE, parse_for},
    {"do", SYNTAX_BRACES, NODE_WHILE, parse_do},
    {"switch", SYNTAX_BRACES, NODE_SWITCH, parse_switch},
    {"catch", SYNTAX_BRACES, NODE_OPAQUE, parse_catch},
    {"match", SYNTAX_RUST, NODE_SWITCH, parse_switch},
    {"loop", SYNTAX_RUST, NODE_WHILE, parse_loop},
    {"repeat", SYNTAX_GML, NODE_EACH, parse_repeat},
    {"with", SYNTAX_GML, NODE_WITH, parse_header_and_body},
    {"import", SYNTAX_JAVASCRIPT, NODE_BLOCK, parse_import},
    {"use", SYNTAX_RUST, NODE_BLOCK, parse_import},
};

Node *parse_braces_statement(Parser *parser) {
    const Token *token = peek(parser, 0);
    if (at_group(parser, "{"))
        return parse_braces_block(parser);
    for (int i = 0; i < COUNT_OF(STATEMENTS) && token->kind == TOKEN_WORD && !parser->in_class;
         i++) {
        if (!parser_has(parser, STATEMENTS[i].syntax) ||
            !token_among(token, STATEMENTS[i].keywords))
            continue;
        Node *node = node_start(parser, STATEMENTS[i].kind);
        take(parser);
        node = STATEMENTS[i].parse(parser, node);
        return node ? node_finish(parser, node) : NULL;
    }
    if (token_among(token, "try finally unsafe") && token_is(peek(parser, 1), "{"))
        return (take(parser), parse_statement(parser));
    if (parser_has(parser, SYNTAX_CSHARP_OR_JAVA) && take_if(parser, "yield"))
        return parse_yield(parser);
    const int start = parser->at;
    Node *statement = parse_jump(parser);
    statement = statement ? statement : parse_declaration(parser);
    return parser->at > start ? statement : parse_assignment(parser);
}
