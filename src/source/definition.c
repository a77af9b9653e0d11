#include "source/definition.h"

#include <ctype.h>
#include <stdlib.h>

static Node *named_target(Node *target) {
    if (target && target->kind == NODE_CAST)
        target = target->first;
    if (target && target->kind == NODE_INDEX)
        return node_is(target->first->next, NODE_STRING) ? target->first->next : NULL;
    return node_is(target, NODE_NAME) || node_is(target, NODE_MEMBER) ? target : NULL;
}

static bool is_plain_assignment_of(const Node *value) {
    return node_is(value->parent, NODE_ASSIGN) && value->parent->operation == OP_NONE &&
           value != value->parent->first;
}

// In "a, b = 1, 2" each value has its own name.
static Node *target_in_tuple(const Node *value) {
    enum { MAX_TUPLE = 32 }; // avoids quadratic time on a long list
    Node *target = value->parent->parent->first;
    if (target->kind != NODE_LIST)
        return NULL;
    target = target->first;
    const Node *item = value->parent->first;
    for (int i = 0; target && item != value; i++, item = item->next)
        target = i < MAX_TUPLE ? target->next : NULL;
    return named_target(target);
}

Node *definition_name_of(const Node *value) {
    Node *parent = value->parent;
    if (!parent)
        return NULL;
    if (parent->kind == NODE_DECLARE || parent->kind == NODE_PAIR)
        return parent->name && !(parent->flags & NODE_IS_ATTRIBUTE) &&
                       !(value->flags & NODE_IS_PROPERTY)
                   ? parent
                   : NULL;
    if (is_plain_assignment_of(value))
        return named_target(parent->first);
    if (parent->kind == NODE_LIST && is_plain_assignment_of(parent))
        return target_in_tuple(value);
    // C#'s "float Speed => 1".
    bool is_getter = parent->kind == NODE_RETURN && node_is(parent->parent, NODE_FUNCTION) &&
                     node_is(parent->parent->parent, NODE_DECLARE) &&
                     (parent->parent->flags & NODE_IS_PROPERTY) && !parent->parent->name;
    return is_getter ? parent->parent->parent : NULL;
}

NumberType definition_type_of(const Node *value, const Language *language) {
    const Node *name = definition_name_of(value);
    const Node *holder = name && name->kind == NODE_DECLARE ? name : value->parent;
    NumberType type = number_type_named(name ? holder->type : NULL);
    if (language_has(language, SYNTAX_ASSEMBLY) || (name && node_is(name->parent, NODE_ENUM)))
        type.kind = TYPE_INTEGER;
    // An assignment's variable is declared elsewhere, and may well be a float.
    bool is_typed = language_has(language, SYNTAX_TYPED_LITERALS) &&
                    (!name || name->kind == NODE_DECLARE ||
                     (name->kind == NODE_PAIR && !language_has(language, SYNTAX_TYPE_FIRST)));
    if (type.kind == TYPE_UNSTATED && (is_typed || (name && (holder->flags & NODE_IS_INFERRED))))
        type.kind = TYPE_INFERRED;
    return type;
}

static bool is_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

static Span qualified_name(const char *text, const Node *name) {
    Span span = {name->name_start, name->name_start + strlen(name->name)};
    while (name->kind == NODE_MEMBER && span.start >= 2 && text[span.start - 1] == '.' &&
           is_word(text[span.start - 2]))
        for (span.start--; span.start > 0 && is_word(text[span.start - 1]);)
            span.start--;
    return span;
}

static Definition definition_at(const char *text, const Node *name, Span value, NumberType type) {
    const Node *function = node_enclosing(name, NODE_FUNCTION);
    const Node *named = function && !function->name ? definition_name_of(function) : function;
    return (Definition){.name = qualified_name(text, name),
                        .value = value,
                        .line = name->line,
                        .type = type,
                        .function = !function ? NULL
                                    : named   ? named->name
                                              : symbol_from(""),
                        .is_declaration = name->kind == NODE_DECLARE,
                        .is_conditional =
                            node_enclosing(name, NODE_IF) || node_enclosing(name, NODE_CASE)};
}

// Whether the name is in the text at `name_start`. The "default" of a JavaScript export may not be.
static bool is_name_in_text(const char *text, const Node *name) {
    return name->name && *name->name &&
           strncmp(text + name->name_start, name->name, strlen(name->name)) == 0;
}

static void add_definitions(const Node *root, const char *text, const Language *language,
                            Definitions *definitions, Definitions *declared) {
    for (const Node *node = root; node; node = node_walk(node, root)) {
        bool has_no_value = !node->first || ((node->first->flags & NODE_IS_PROPERTY) &&
                                             node->first->kind == NODE_FUNCTION);
        if (node->kind == NODE_DECLARE && has_no_value && !node_is(node->parent, NODE_LIST) &&
            is_name_in_text(text, node))
            LIST_ADD(*declared, definition_at(text, node, (Span){node->end, node->end},
                                              number_type_named(node->type)));
        const Node *name = definition_name_of(node);
        if (!name || node->end == node->start || !is_name_in_text(text, name))
            continue;
        // In "a = b = 1" the 1 is b's; in "1 as f32" only the 1 is the number.
        bool is_converted = node->kind == NODE_CAST && node->type && node->first &&
                            node->first->start == node->start;
        const Node *value = is_converted ? node->first : node;
        NumberType type = definition_type_of(node, language);
        if (is_converted && number_type_named(node->type).kind == TYPE_INTEGER)
            type = number_type_named(node->type);
        LIST_ADD(*definitions, definition_at(text, name, (Span){value->start, value->end}, type));
    }
}

static int compare_name_offsets(const void *a, const void *b) {
    size_t first = ((const Definition *)a)->name.start,
           second = ((const Definition *)b)->name.start;
    return (first > second) - (first < second);
}

Definitions definitions_find(const Text *text, const Language *language, Definitions *declared) {
    Definitions definitions = {0};
    Lexer lexer = lexer_start(text_string(text), text->length, language);
    for (bool has_more = true; has_more;) {
        Tree tree = {0};
        int first = definitions.count;
        has_more = tree_parse_part(&tree, &lexer, 0);
        add_definitions(tree.root, lexer.text, language, &definitions, declared);
        if (definitions.count > first)
            qsort(definitions.items + first, (size_t)(definitions.count - first),
                  sizeof(Definition), compare_name_offsets);
        tree_free(&tree);
    }
    return definitions;
}

// The start of the number at `at`, including a minus sign unless that is a subtraction.
static size_t start_with_sign(const char *text, size_t at) {
    bool has_minus = at > 0 && text[at - 1] == '-';
    bool subtracts = at > 1 && (is_word(text[at - 2]) || text[at - 2] == ')');
    return at - (has_minus && !subtracts);
}

static void add_numbers(Lexer lexer, int line, Definitions *numbers) {
    TypeKind kind = language_has(lexer.language, SYNTAX_ASSEMBLY)         ? TYPE_INTEGER
                    : language_has(lexer.language, SYNTAX_TYPED_LITERALS) ? TYPE_INFERRED
                                                                          : TYPE_UNSTATED;
    for (Token token;
         (token = lexer_next(&lexer)).kind != TOKEN_END && (line == 0 || token.line <= line);) {
        Span span = {token.start, token.end};
        Literal literal;
        if (token.kind == TOKEN_DIRECTIVE) {
            Lexer inside = lexer_start_within(lexer.text, span, token.line, lexer.language);
            inside.previous = '#';
            add_numbers(inside, line, numbers);
        }
        bool is_number = token.kind == TOKEN_NUMBER ||
                         (token.kind == TOKEN_WORD && isdigit((unsigned char)*token.text));
        if (!is_number || (line > 0 && token.line != line) ||
            !literal_read(lexer.text + span.start, language_dialect(lexer.language), &literal))
            continue;
        span =
            (Span){start_with_sign(lexer.text, span.start), span.start + literal_length(&literal)};
        LIST_ADD(*numbers, (Definition){.name = {span.start, span.start},
                                        .value = span,
                                        .line = token.line,
                                        .type.kind = kind});
    }
}

Definitions definitions_of_numbers(const Text *text, const Language *language, int line) {
    Definitions numbers = {0};
    add_numbers(lexer_start(text_string(text), text->length, language), line, &numbers);
    return numbers;
}

bool definition_is_named(const char *text, const Definition *definition, const char *name) {
    Span whole = definition->name;
    size_t length = strlen(name);
    if (length > whole.end - whole.start)
        return false;
    size_t start = whole.end - length;
    return memcmp(text + start, name, length) == 0 &&
           (start == whole.start || strchr("./", text[start - 1]));
}
