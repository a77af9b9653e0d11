#include "files/scanner.h"

#include "settings/expression.h"

#include <ctype.h>
#include <string.h>

// No look ahead is longer than this, so that scanning takes time in proportion to the file.
enum { LOOK_AHEAD = VALUE_LENGTH_LIMIT + 2 };

static bool has(const Source *source, unsigned syntax) {
    return language_has(source->language, syntax);
}

static bool is_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

static size_t skip_spaces(const Source *source, size_t at) {
    while (source->mask[at] == ' ' || source->mask[at] == '\t')
        at++;
    return at;
}

static size_t skip_white(const Source *source, size_t at) {
    while (isspace((unsigned char)source->mask[at]))
        at++;
    return at;
}

// A name with its qualifiers, such as self.gravity, or a number.
static Span word_at(const Source *source, size_t at) {
    const char *mask = source->mask;
    Span word = {at, at};
    bool data = has(source, SYNTAX_DATA);
    for (char c; is_word(c = mask[word.end]) ||
                 (word.end > at && (c == '.' || (data && (c == '-' || c == '/'))) &&
                  is_word(mask[word.end + 1]));)
        word.end++;
    return word;
}

static bool is_assignment(const Source *source, size_t at) {
    return source->mask[at] == '=' && source->mask[at + 1] != '=' && source->mask[at + 1] != '>';
}

// What stands between a name and its "=": Lua's <const>, or C#'s { get; set; }.
static size_t skip_attributes(const Source *source, size_t at) {
    const char *mask = source->mask;
    if (has(source, SYNTAX_LUA) && strncmp(mask + at, "<const>", 7) == 0)
        return skip_spaces(source, at + 7);
    if (mask[at] != '{' || strncmp(mask + skip_spaces(source, at + 1), "get;", 4) != 0)
        return at;
    const char *close = memchr(mask + at, '}', strnlen(mask + at, LOOK_AHEAD));
    return close ? skip_spaces(source, (size_t)(close - mask) + 1) : at;
}

// After "NAME:", a type such as float or Final[int] and then "=". Returns where the value starts,
// or 0.
static size_t after_type(const Scanner *scanner, size_t at, Definition *definition) {
    const Source *source = scanner->source;
    Span type = word_at(source, at);
    if (type.start == type.end || isdigit((unsigned char)source->mask[at]))
        return 0;
    at = type.end;
    if (source->mask[at] == '[') {
        type = word_at(source, at + 1);
        at = type.end + (source->mask[type.end] == ']');
    }
    at = skip_spaces(source, at);
    definition->type = number_type_named(source, type);
    // "if grounded: speed = 0" has the same shape.
    bool declares = scanner->previous == '\0' ||
                    source_word_is_among(source, scanner->word,
                                         " const static var let mut readonly public private ");
    return is_assignment(source, at) && (declares || definition->type.kind != TYPE_UNSTATED)
               ? at + 1
               : 0;
}

static bool starts_entry(const Scanner *scanner) {
    return scanner->previous == '\0' || strchr("{,", scanner->previous) ||
           (scanner->previous == '-' && has(scanner->source, SYNTAX_YAML));
}

static size_t after_colon(const Scanner *scanner, size_t at, Definition *definition) {
    const Source *source = scanner->source;
    if (has(source, SYNTAX_DATA))
        return at;
    at = skip_spaces(source, at);
    if (is_assignment(source, at)) {
        definition->type = (NumberType){TYPE_INFERRED, 0};
        return at + 1;
    }
    size_t value = after_type(scanner, at, definition);
    if (value > 0)
        return value;
    definition->type =
        (NumberType){has(source, SYNTAX_TYPED_LITERALS) ? TYPE_INFERRED : TYPE_UNSTATED, 0};
    return starts_entry(scanner) && source->mask[at] != ':' && !has(source, SYNTAX_ASSEMBLY) ? at
                                                                                             : 0;
}

static size_t after_assembler_word(const Scanner *scanner, size_t at) {
    const Source *source = scanner->source;
    if (source->mask[at] == ',' && source_word_is_among(source, scanner->word, " equ set equiv "))
        return at + 1;
    at = skip_spaces(source, at + (source->mask[at] == ':'));
    Span word = word_at(source, at + (source->mask[at] == '.'));
    return source_word_is_among(source, word, " equ set dc.b dc.w dc.l db dw byte word ") ? word.end
                                                                                          : 0;
}

static bool follows_define(const Scanner *scanner) {
    const Source *source = scanner->source;
    if (!source_word_is_among(source, scanner->word, " define macro "))
        return false;
    size_t at = scanner->word.start;
    while (at > 0 && source->mask[at - 1] == ' ')
        at--;
    return at > 0 && strchr("#%.", source->mask[at - 1]);
}

// Where the value of the name that the scanner has reached starts, or 0 if it is not being defined.
static size_t find_value(const Scanner *scanner, Definition *definition) {
    const Source *source = scanner->source;
    size_t at = skip_attributes(source, skip_spaces(source, definition->name.end));
    if (has(source, SYNTAX_DATA) &&
        (!starts_entry(scanner) || (scanner->previous == ',' && scanner->depth == 0)))
        return 0;
    if (follows_define(scanner))
        return at > definition->name.end ? at : 0;
    size_t value = has(source, SYNTAX_ASSEMBLY) ? after_assembler_word(scanner, at) : 0;
    if (value > 0)
        return value;
    if (source->mask[at] == ':')
        return after_colon(scanner, at + 1, definition);
    if (source->mask[at] != '=' && source->mask[at] != '{')
        return 0;
    bool is_listed = scanner->previous == '\0' || strchr(",{", scanner->previous);
    bool inherits = scanner->exported || (is_listed && has(source, SYNTAX_TYPED_LITERALS));
    definition->type = number_type_named(source, inherits ? scanner->type : scanner->word);
    // C++'s float x{1}, and C#'s float X => 1.
    bool is_typed = !inherits && definition->type.kind != TYPE_UNSTATED &&
                    !source_word_is_among(source, scanner->word, " enum ");
    if (is_typed && (source->mask[at] == '{' || strncmp(source->mask + at, "=>", 2) == 0))
        return at + (source->mask[at] == '{' ? 1 : 2);
    if (!is_assignment(source, at) || has(source, SYNTAX_YAML))
        return 0;
    // In "a, b = 1, 2" the first value is not b's.
    definition->is_shared =
        scanner->previous == ',' && scanner->depth == 0 && !has(source, SYNTAX_STATEMENTS);
    return has(source, SYNTAX_STATEMENTS | SYNTAX_LUA) ? skip_white(source, at + 1) : at + 1;
}

static void take_value(const Scanner *scanner, size_t start, Definition *definition) {
    const Source *source = scanner->source;
    const char *mask = source->mask;
    start = skip_spaces(source, start);
    size_t at = start;
    size_t end = start;
    for (int depth = 0; mask[at] && end < start + LOOK_AHEAD;
         at = skip_spaces(source, end = at + 1)) {
        // Outside brackets, "6,5" is not a 6 and something else; it is an error to report.
        bool comma_ends = scanner->depth > 0 ||
                          (has(source, SYNTAX_STATEMENTS) && !isdigit((unsigned char)mask[at + 1]));
        bool word_ends =
            at > end && source_word_is_among(source, word_at(source, at), " setget end as ");
        depth += mask[at] == '(' ? 1 : mask[at] == ')' ? -1 : 0;
        if (depth < 0 || word_ends || strchr("\r\n;]}", mask[at]) ||
            (depth == 0 &&
             ((mask[at] == ',' && comma_ends) || (mask[at] == ':' && !has(source, SYNTAX_DATA)))))
            break;
    }
    definition->value = (Span){start, end};
    bool may_run_on = has(source, SYNTAX_STATEMENTS | SYNTAX_LUA) ||
                      (scanner->depth > 0 && !has(source, SYNTAX_DATA));
    char next = mask[skip_white(source, at)];
    if (may_run_on && isspace((unsigned char)mask[at]) && next && strchr("+-*/", next) &&
        !follows_define(scanner))
        definition->is_shared = true;
}

static bool try_definition(const Scanner *scanner, Span name, Definition *definition) {
    const Source *source = scanner->source;
    *definition = (Definition){.name = name, .line = scanner->lines_passed + 1};
    if (isdigit((unsigned char)source->mask[name.start]) && !has(source, SYNTAX_DATA))
        return false;
    size_t value = find_value(scanner, definition);
    if (value == 0 || (scanner->previous && strchr(":[", scanner->previous) &&
                       number_type_named(source, name).kind != TYPE_UNSTATED))
        return false;
    take_value(scanner, value, definition);
    if (has(source, SYNTAX_ASSEMBLY))
        definition->type = (NumberType){TYPE_INTEGER, 0};
    bool declared = scanner->word.end > scanner->word.start;
    if (definition->type.kind == TYPE_UNSTATED &&
        (scanner->exported || (declared && has(source, SYNTAX_TYPED_LITERALS))))
        definition->type = (NumberType){TYPE_INFERRED, 0};
    return definition->value.end > definition->value.start;
}

static void pass_symbol(Scanner *scanner) {
    const char *at = scanner->source->mask + scanner->at++;
    if (*at == ' ' || *at == '\t')
        return;
    scanner->word = (Span){0, 0};
    scanner->previous = *at;
    scanner->depth =
        max_int(0, scanner->depth + (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL));
    bool runs_on = has(scanner->source, SYNTAX_STATEMENTS);
    bool opens_block =
        *at == '{' && !source_word_is_among(scanner->source, scanner->type, " enum ");
    if (runs_on ? strchr(";}()#", *at) || opens_block : *at == '\n')
        scanner->type = (Span){0, 0};
    if (*at == '\n' || *at == '\r') {
        scanner->lines_passed += is_line_end(at);
        scanner->previous = '\0';
        scanner->exported = false;
    }
}

bool scanner_next(Scanner *scanner, Definition *definition) {
    const Source *source = scanner->source;
    while (source->mask[scanner->at]) {
        if (!is_word(source->mask[scanner->at])) {
            pass_symbol(scanner);
            continue;
        }
        Span word = word_at(source, scanner->at);
        bool found = try_definition(scanner, word, definition);
        if (span_equals(source->mask, word, "export") && !has(source, SYNTAX_STATEMENTS))
            scanner->exported = true;
        if (!found && number_type_named(source, word).kind != TYPE_UNSTATED)
            scanner->type = word;
        scanner->at = word.end;
        scanner->word = word;
        scanner->previous = source->mask[word.end - 1];
        if (found)
            return true;
    }
    return false;
}

static size_t start_of_line(const Source *source, int line) {
    size_t at = 0;
    for (int passed = 0; source->mask[at] && passed < line - 1; at++)
        passed += is_line_end(source->mask + at);
    return at;
}

// A minus belongs to the number unless it subtracts it from something.
static size_t with_sign(const Source *source, size_t at) {
    const char *mask = source->mask;
    bool has_minus = at > 0 && mask[at - 1] == '-';
    bool subtracts = at > 1 && (is_word(mask[at - 2]) || mask[at - 2] == ')');
    return at - (has_minus && !subtracts);
}

int source_numbers_on_line(const Source *source, int line, Definition *first) {
    const char *mask = source->mask;
    int count = 0;
    for (size_t at = start_of_line(source, line); mask[at] && !strchr("\r\n", mask[at]);) {
        Literal literal;
        bool sigil = mask[at] == '$' || mask[at] == '%';
        if (mask[at] == '#' || (sigil && !has(source, SYNTAX_SIGIL_NUMBERS)) ||
            !literal_read(mask + at, language_dialect(source->language), &literal)) {
            at = is_word(mask[at]) ? word_at(source, at).end : at + 1;
            continue;
        }
        TypeKind kind = has(source, SYNTAX_ASSEMBLY)         ? TYPE_INTEGER
                        : has(source, SYNTAX_TYPED_LITERALS) ? TYPE_INFERRED
                                                             : TYPE_UNSTATED;
        if (count++ == 0)
            *first = (Definition){{at, at},
                                  {with_sign(source, at), at + literal_length(&literal)},
                                  line,
                                  {kind, 0},
                                  false};
        at += literal_length(&literal);
    }
    return count;
}

bool definition_is_named(const Source *source, const Definition *definition, const char *name) {
    Span whole = definition->name;
    size_t length = strlen(name);
    if (length > whole.end - whole.start)
        return false;
    size_t start = whole.end - length;
    return memcmp(source->mask + start, name, length) == 0 &&
           (start == whole.start || strchr("./", source->mask[start - 1]));
}
