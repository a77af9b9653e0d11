// Files of keys and values: JSON, TOML, INI, YAML, and the scenes of Godot and Unity.
#include "source/grammar/parser.h"

// Outside brackets "6,5" is one value, so that its comma can be reported.
static bool ends_value(const Parser *parser) {
    bool is_last = peek(parser, 1)->starts_line || peek(parser, 1)->kind == TOKEN_STRING;
    return at_line_end(parser) || token_among(peek(parser, 0), "; ] }") ||
           (at(parser, ",") && (parser->in_brackets || is_last));
}

Node *parse_raw_value(Parser *parser) {
    const Token *first = peek(parser, 0);
    Node *value = node_start(parser, NODE_OPAQUE);
    const int start = parser->at;
    while (!ends_value(parser))
        skip(parser);
    if (parser->at == start + 1 && (first->kind == TOKEN_STRING || first->kind == TOKEN_WORD)) {
        value->kind = first->kind == TOKEN_STRING ? NODE_STRING : NODE_NAME;
        value->name = first->text;
    }
    return node_finish(parser, value);
}

static Node *parse_container(Parser *parser) {
    Children entries = children_of(node_start(parser, at(parser, "{") ? NODE_TABLE : NODE_LIST));
    const Parser outside = enter_group(parser);
    parse_statements_into(parser, &entries);
    leave_group(parser, &outside);
    return node_finish(parser, entries.parent);
}

// Entries may also lie deeper in a value, as in Godot's Object(Key, "code": 32).
static Node *with_inner_entries(Parser *parser, int start, Node *value) {
    Parser inside = *parser;
    for (inside.at = start; inside.at < parser->at && value->kind == NODE_OPAQUE;) {
        if (peek(&inside, 0)->closer > 0 && !value->first)
            node_add(parser, value, parse_container(&inside));
        else
            skip(&inside);
    }
    return value;
}

// value = "{" entries "}" | "[" entries "]" | the rest of the entry
static Node *parse_value(Parser *parser) {
    const int start = parser->at;
    if (at_group(parser, "{") || at_group(parser, "["))
        return parse_container(parser);
    return with_inner_entries(parser, start, parse_raw_value(parser));
}

// entry = key (":" | "=") value | value. A YAML key may have spaces, as in "Fixed Timestep".
Node *parse_data_entry(Parser *parser) {
    if (take_if(parser, ",") ||
        (parser_has(parser, SYNTAX_YAML) && peek(parser, 1)->start > peek(parser, 0)->end &&
         take_if(parser, "-")))
        return NULL;
    const Token *key = peek(parser, 0);
    int length = 1;
    while (parser_has(parser, SYNTAX_YAML) && key->kind == TOKEN_WORD &&
           peek(parser, length)->kind == TOKEN_WORD && !peek(parser, length)->starts_line)
        length++;
    if (key->kind == TOKEN_SYMBOL ||
        !token_among(peek(parser, length), parser_has(parser, SYNTAX_YAML) ? ":" : ": =")) {
        if (key->closer > 0)
            return parse_container(parser);
        Node *value = node_start(parser, key->kind == TOKEN_STRING ? NODE_STRING : NODE_OPAQUE);
        const int start = parser->at;
        node_take_name(parser, value);
        parse_raw_value(parser);
        return with_inner_entries(parser, start, node_finish(parser, value));
    }
    Node *pair = node_start(parser, NODE_PAIR);
    node_take_name(parser, pair);
    if (length > 1 || key->kind == TOKEN_NUMBER)
        pair->name =
            symbol_from_span(parser->text + key->start, peek(parser, length - 2)->end - key->start);
    parser->at += length;
    node_add(parser, pair, parse_value(parser));
    return node_finish(parser, pair);
}
