// Statements of the languages with indented blocks: Python and GDScript.
#include "source/grammar/parser.h"

// block = ... ":" (statements on the same line | lines indented further than `indent`)
Node *parse_indents_block(Parser *parser, int indent) {
    while (!at_line_end(parser) && !at(parser, ":"))
        skip(parser);
    take_if(parser, ":");
    Children statements = children_of(node_start(parser, NODE_BLOCK));
    bool is_inline = !at_line_end(parser);
    while (!at_end(parser) && !(is_inline && at(parser, ",")) &&
           (!at_line_end(parser) || (!is_inline && peek(parser, 0)->indent > indent)))
        children_add(&statements, parse_statement(parser));
    return node_finish(parser, statements.parent);
}

static bool at_clause(const Parser *parser, const char *keyword, int indent) {
    return at(parser, keyword) && peek(parser, 0)->indent == indent;
}

// if = "if" condition block {"elif" condition block} ["else" block]
static Node *parse_if(Parser *parser, Node *node, int indent) {
    node_add(parser, node, parse_assignment(parser));
    node_add(parser, node, parse_indents_block(parser, indent));
    if (at_clause(parser, "elif", indent))
        node_add(parser, node, parse_statement(parser));
    else if (at_clause(parser, "else", indent))
        node_add(parser, node, (take(parser), parse_indents_block(parser, indent)));
    return node;
}

static Node *parse_while(Parser *parser, Node *node, int indent) {
    node_add(parser, node, parse_expression(parser));
    node_add(parser, node, parse_indents_block(parser, indent));
    return node;
}

// for = "for" variables "in" collection block
static Node *parse_for(Parser *parser, Node *node, int indent) {
    Node *variable = parse_operand(parser);
    if (variable && at(parser, ",")) {
        Children names = children_of(variable = node_around(parser, NODE_LIST, variable));
        while (take_if(parser, ","))
            children_add(&names, parse_operand(parser));
    }
    node_add(parser, node, variable);
    while (!at_line_end(parser) && !take_if(parser, "in"))
        skip(parser);
    node_add(parser, node, parse_tuple(parser));
    node_add(parser, node, parse_indents_block(parser, indent));
    return node;
}

// match = "match" subject ":" {["case"] patterns block}
static Node *parse_match(Parser *parser, Node *node, int indent) {
    node_add(parser, node, parse_expression(parser));
    take_if(parser, ":");
    Children cases = children_of(node);
    while (!at_end(parser) && at_line_end(parser) && peek(parser, 0)->indent > indent) {
        const int start = parser->at;
        int case_indent = peek(parser, 0)->indent;
        Node *arm = node_start(parser, NODE_CASE);
        Children labels = children_of(node_start(parser, NODE_LIST));
        take_if(parser, "case");
        do
            children_add(&labels, take_if(parser, "_") ? NULL : parse_expression(parser));
        while (take_if(parser, ","));
        if (parser->at == start)
            take(parser);
        node_add(parser, arm, labels.parent);
        node_add(parser, arm, parse_indents_block(parser, case_indent));
        children_add(&cases, node_finish(parser, arm));
    }
    return node;
}

static Node *parse_clause(Parser *parser, Node *node, int indent) {
    node_add(parser, node, parse_indents_block(parser, indent));
    return node;
}

static Node *parse_function(Parser *parser, Node *node, int indent) {
    (void)indent;
    node_take_name(parser, node);
    return parse_function_from_parameters(parser, node);
}

// class = "class" name ["(" bases ")" | "extends" base] block
static Node *parse_class(Parser *parser, Node *node, int indent) {
    node_take_name(parser, node);
    if (at_group(parser, "("))
        node_add(parser, node, parse_group(parser, NODE_LIST));
    else if (take_if(parser, "extends"))
        node_add(parser, node, node_around(parser, NODE_LIST, parse_operand(parser)));
    else
        node_add(parser, node, node_start(parser, NODE_LIST));
    return parse_clause(parser, node, indent);
}

// An accessor that only names its function.
static void parse_named_accessor(Parser *parser, Node *variable, const char *role, unsigned flags) {
    if (at_line_end(parser) || peek(parser, 0)->kind != TOKEN_WORD)
        return;
    Node *accessor = node_start(parser, NODE_OPAQUE);
    accessor->flags = (uint16_t)(NODE_IS_PROPERTY | flags);
    accessor->name = symbol_from(role);
    accessor->type = peek(parser, 0)->text;
    take(parser);
    node_add(parser, variable, node_finish(parser, accessor));
    variable->flags |= NODE_IS_PROPERTY;
}

// The "get:", "set(value):" and "set = function" of a GDScript variable.
static void parse_accessors(Parser *parser, Node *variable, int indent) {
    while (!at_end(parser) && (!at_line_end(parser) || peek(parser, 0)->indent > indent)) {
        if (!token_among(peek(parser, 0), "get set")) {
            skip(parser);
            continue;
        }
        if (token_is(peek(parser, 1), "=")) {
            Symbol role = peek(parser, 0)->text;
            parser->at += 2;
            parse_named_accessor(parser, variable, role, 0);
            continue;
        }
        Node *accessor = node_start(parser, NODE_FUNCTION);
        accessor->flags = NODE_IS_EXPRESSION | NODE_IS_PROPERTY;
        node_take_name(parser, accessor);
        node_add(parser, variable, parse_function_from_parameters(parser, accessor));
        variable->flags |= NODE_IS_PROPERTY;
    }
}

// variable = name [":" [type]] [("=" | ":=") expression] [accessors]
static Node *parse_variable(Parser *parser, Node *node, int indent) {
    node->flags |= token_is(peek(parser, -1), "const") ? NODE_IS_STATIC : 0;
    node_take_name(parser, node);
    bool has_colon = take_if(parser, ":");
    if (has_colon && !at_line_end(parser))
        node->type = parse_type(parser);
    while (!at_line_end(parser) && take_if(parser, "|"))
        parse_type(parser);
    if (at(parser, ":=") || (!node->type && (has_colon || (node->flags & NODE_IS_EXPORTED))))
        node->flags |= NODE_IS_INFERRED;
    if (take_if(parser, "=") || take_if(parser, ":="))
        node_add(parser, node, parse_tuple(parser));
    if (parser_has(parser, SYNTAX_GDSCRIPT) && !at_line_end(parser) && take_if(parser, "setget")) {
        parse_named_accessor(parser, node, "set", NODE_IS_LATE);
        if (take_if(parser, ","))
            parse_named_accessor(parser, node, "get", NODE_IS_LATE);
    }
    if (parser_has(parser, SYNTAX_GDSCRIPT) &&
        (token_among(peek(parser, 0), ": setget") || !node->first) && !at(parser, ";"))
        parse_accessors(parser, node, indent);
    return node;
}

// "extends Base" and "class_name Name", as imports with those names.
static Node *parse_script_header(Parser *parser, Node *node, int indent) {
    (void)indent;
    node->name = peek(parser, -1)->text;
    node->type = peek(parser, 0)->kind == TOKEN_STRING ? take(parser)->text : parse_type(parser);
    return node->type ? node : NULL;
}

static Symbol take_dotted_name(Parser *parser) {
    uint32_t start = peek(parser, 0)->start, end = start;
    while (!at_line_end(parser) && !token_among(peek(parser, 0), "import as , ; )"))
        end = take(parser)->end;
    return symbol_from_span(parser->text + start, end - start);
}

// import = "import" modules | "from" module "import" names
static Node *parse_import(Parser *parser, Node *block, int indent) {
    (void)indent;
    Symbol from = token_is(peek(parser, -1), "from") ? take_dotted_name(parser) : NULL;
    Children imports = children_of(block);
    take_if(parser, "import");
    take_if(parser, "(");
    do {
        Node *import = node_start(parser, NODE_IMPORT);
        if (from && !at_end(parser) && !at(parser, ")")) {
            import->type = from;
            node_add(parser, import, node_start(parser, NODE_NAME));
            node_take_name(parser, import->first);
            import->name = import->first->name;
        } else {
            import->name = import->type = take_dotted_name(parser);
        }
        if (take_if(parser, "as"))
            node_take_name(parser, import);
        children_add(&imports, node_finish(parser, import));
    } while (take_if(parser, ","));
    return block;
}

static Node *parse_global(Parser *parser, Node *block, int indent) {
    (void)indent;
    Children names = children_of(block);
    do {
        Node *name = node_start(parser, NODE_DECLARE);
        name->flags = NODE_IS_GLOBAL;
        node_take_name(parser, name);
        children_add(&names, name->name ? node_finish(parser, name) : NULL);
    } while (take_if(parser, ","));
    return block;
}

static const struct {
    const char *keywords;
    unsigned syntax; // SYNTAX_REAL_DIVISION here means Python only
    NodeKind kind;
    Node *(*parse)(Parser *parser, Node *node, int indent);
} STATEMENTS[] = {
    {"if elif", SYNTAX_INDENTS, NODE_IF, parse_if},
    {"while", SYNTAX_INDENTS, NODE_WHILE, parse_while},
    {"for", SYNTAX_INDENTS, NODE_EACH, parse_for},
    {"match", SYNTAX_INDENTS, NODE_SWITCH, parse_match},
    {"class", SYNTAX_INDENTS, NODE_CLASS, parse_class},
    {"else except", SYNTAX_INDENTS, NODE_OPAQUE, parse_clause},
    {"func", SYNTAX_GDSCRIPT, NODE_FUNCTION, parse_function},
    {"var const", SYNTAX_GDSCRIPT, NODE_DECLARE, parse_variable},
    {"extends class_name", SYNTAX_GDSCRIPT, NODE_IMPORT, parse_script_header},
    {"def", SYNTAX_REAL_DIVISION, NODE_FUNCTION, parse_function},
    {"try finally with", SYNTAX_REAL_DIVISION, NODE_BLOCK, parse_clause},
    {"import from", SYNTAX_REAL_DIVISION, NODE_BLOCK, parse_import},
    {"global nonlocal", SYNTAX_REAL_DIVISION, NODE_BLOCK, parse_global},
};

// Takes annotations and modifiers, and returns their NodeFlags. Sets `type` from Godot 3's
// export(int).
static unsigned take_annotations(Parser *parser, Symbol *type) {
    unsigned flags = 0;
    while (
        take_if(parser, "@") || (at(parser, "async") && token_is(peek(parser, 1), "def")) ||
        (parser_has(parser, SYNTAX_GDSCRIPT) &&
         token_among(peek(parser, 0), "export onready static remote puppet master remotesync"))) {
        const Token *word = take(parser);
        bool is_section = token_among(word, "export_group export_category export_subgroup");
        flags |= strncmp(word->text, "export", 6) == 0 && !is_section ? NODE_IS_EXPORTED : 0;
        flags |= token_is(word, "onready") ? NODE_IS_LATE : 0;
        flags |= token_among(word, "static staticmethod") ? NODE_IS_STATIC : 0;
        flags |= token_is(word, "property") ? NODE_IS_PROPERTY : 0;
        for (; at(parser, "."); take(parser))
            flags |= token_is((take(parser), peek(parser, 0)), "setter") ? NODE_IS_ATTRIBUTE : 0;
        if (at_group(parser, "(") && token_is(word, "export") &&
            peek(parser, 1)->kind == TOKEN_WORD)
            *type = peek(parser, 1)->text;
        if (at_group(parser, "(") && !at_line_end(parser))
            skip(parser);
    }
    return flags;
}

// Python's "target: type = value".
static Node *parse_annotated(Parser *parser, Node *target) {
    take(parser);
    Symbol type = parse_type(parser);
    while (!at_line_end(parser) && !at(parser, "="))
        skip(parser);
    if (!take_if(parser, "="))
        return NULL;
    Node *assignment = node_around(parser, NODE_ASSIGN, target);
    assignment->type = type;
    node_add(parser, assignment, parse_tuple(parser));
    return node_finish(parser, assignment);
}

Node *parse_indents_statement(Parser *parser) {
    Symbol type = NULL;
    unsigned flags = take_annotations(parser, &type);
    const Token *token = peek(parser, 0);
    bool is_keyword = token->kind == TOKEN_WORD && !token_among(peek(parser, 1), "= +=") &&
                      !(token_is(token, "match") && token_is(peek(parser, 1), "."));
    for (int i = 0; i < COUNT_OF(STATEMENTS) && is_keyword; i++) {
        if (!parser_has(parser, STATEMENTS[i].syntax) ||
            !token_among(token, STATEMENTS[i].keywords))
            continue;
        Node *node = node_start(parser, STATEMENTS[i].kind);
        node->flags = (uint16_t)flags;
        node->type = type;
        take(parser);
        node = STATEMENTS[i].parse(parser, node, token->indent);
        return node ? node_finish(parser, node) : NULL;
    }
    Node *node = token_is(token, "enum") ? parse_enum(parser) : parse_jump(parser);
    // Godot 3 calls its base class's method as ".name()".
    if (!node && at(parser, ".") && peek(parser, 1)->kind == TOKEN_WORD) {
        node = node_around(parser, NODE_MEMBER, node_start(parser, NODE_NAME));
        node->first->name = symbol_from("super");
        node_take_name(parser, (take(parser), node));
        node = node_around(parser, NODE_CALL, node);
        if (at_group(parser, "("))
            parse_items_into(parser, node);
    }
    node = node ? node : parse_assignment(parser);
    return node && at(parser, ":") && !at_line_end(parser) ? parse_annotated(parser, node) : node;
}
