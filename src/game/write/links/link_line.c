// Finding a link's line again, after lines have been added above it or its numbers have changed.
#include "game/write/links/link.h"

#include "base/memory.h"
#include "source/token.h"

#include <stdlib.h>

// The next token that a write cannot change: it skips numbers and arithmetic operators.
static Token next_stable_token(Lexer *lexer) {
    Token token;
    do
        token = lexer_next(lexer);
    while (token.kind == TOKEN_NUMBER ||
           (token.kind == TOKEN_SYMBOL && symbol_among(token.text, "+ - * / ( ) <<")));
    return token;
}

// Lexes as if in the middle of a line, so that "#define" does not make the whole line one token.
static Lexer lexer_for_line(const char *text, Span line, const Language *language) {
    Lexer lexer = lexer_start_within(text, line, 1, language);
    lexer.previous = '=';
    return lexer;
}

static bool matches_except_numbers(const Source *source, Span line, const char *other) {
    Lexer own = lexer_for_line(source->file.text.bytes, line, source->language);
    Lexer others = lexer_for_line(other, (Span){0, strlen(other)}, source->language);
    for (;;) {
        Token a = next_stable_token(&own), b = next_stable_token(&others);
        if (a.kind != b.kind || (a.kind != TOKEN_END && a.text != b.text))
            return false;
        if (a.kind == TOKEN_END)
            return true;
    }
}

// The lines that differ from the link's saved line only in their numbers.
typedef struct {
    int count;
    int before;          // how many come before the link's line
    int nth_line;        // the line of the match that has the link's index
    int same, same_line; // how many have exactly its text, and the line of the last
} Matches;

static Matches find_matches(const Link *link, const Source *source) {
    const Text *text = &source->file.text;
    Matches matches = {0};
    size_t at = 0;
    for (int line = 1; at <= text->length; line++) {
        size_t end = at + strcspn(text->bytes + at, "\r\n");
        Span span = span_trim(text->bytes, (Span){at, end});
        if (strcspn(text->bytes + at, "0123456789$\r\n") < end - at &&
            matches_except_numbers(source, span, link->place.text)) {
            bool is_same = span_equals(text->bytes, span, link->place.text);
            matches.nth_line = matches.count++ == link->place.index ? line : matches.nth_line;
            matches.before += line < link->line;
            matches.same += is_same;
            matches.same_line = is_same ? line : matches.same_line;
        }
        at = end + 1 + (strncmp(text->bytes + end, "\r\n", 2) == 0);
    }
    return matches;
}

bool link_find_line(const Link *link, const Source *source, int *line, Error *error) {
    *line = link->line;
    if (link->line == 0 || !link->place.text)
        return true;
    Matches matches = find_matches(link, source);
    if (matches.count == link->place.count)
        *line = matches.nth_line;
    else if (matches.same == 1 && link->place.count == 1)
        *line = matches.same_line;
    else if (!link->name || matches.count > 0 || link->place.count > 1)
        return FAIL(error, STATUS_NO_ANSWER,
                    "%s has changed, and its line %d cannot be found again for certain; it was "
                    "\"%.100s\". Link %s to it afresh",
                    link->path, link->line, link->place.text, setting_at(link->setting)->name);
    return true;
}

void link_remember_line(Link *link, const Source *source, const Constant *constant) {
    const char *bytes = source->file.text.bytes;
    Span line = span_trim(bytes, span_of_line(&source->file.text, constant->span.start));
    free(link->place.text);
    link->place.text = memory_copy_span(bytes + line.start, line.end - line.start);
    link->line = constant->line;
    Matches matches = find_matches(link, source);
    link->place.count = matches.count;
    link->place.index = matches.before;
}

// force@12: TEXT, or for the second of three such lines, force@12 2/3: TEXT
bool link_format_line_text(const Link *link, Text *out) {
    // A longer line is generated, and would not be found again anyway.
    enum { MAX_LENGTH = 400 };
    if (!link->path || !link->place.text || strlen(link->place.text) > MAX_LENGTH ||
        link->place.count == 0)
        return false;
    text_printf(out, "%s@%d", setting_at(link->setting)->name, link->line);
    if (link->place.count > 1)
        text_printf(out, " %d/%d", link->place.index + 1, link->place.count);
    text_printf(out, ": %s", link->place.text);
    return true;
}

bool links_add_line_text(Links *links, const char *text, Error *error) {
    int id = names_find(setting_name_at, phrase("%.*s", (int)strcspn(text, "@"), text).text);
    char *rest = strchr(text, '@');
    long line = rest ? strtol(rest + 1, &rest, 10) : 0, nth = 1, count = 1;
    if (line > 0 && *rest == ' ') {
        nth = strtol(rest, &rest, 10);
        count = *rest == '/' ? strtol(rest + 1, &rest, 10) : 0;
    }
    if (id < 0 || line <= 0 || *rest != ':' || nth < 1 || nth > count || count > INT32_MAX)
        return FAIL(error, STATUS_BAD_INPUT, "link-text: \"%.100s\" should be SETTING@LINE: TEXT",
                    text);
    // A link that has since been pointed at another line by hand is left as it is.
    Link *link = &links->link[id];
    if (link->path && link->line == line) {
        free(link->place.text);
        link->place = (LineAnchor){memory_copy_string(rest + 1 + strspn(rest + 1, " ")),
                                   (int)nth - 1, (int)count};
    }
    return true;
}

static bool compares(const Token *token) {
    return token->kind == TOKEN_SYMBOL
               ? symbol_among(token->text, "< > <= >= == != ~= === !==")
               : token->kind == TOKEN_WORD &&
                     symbol_among(
                         symbol_folded(token->text),
                         "cmp cmp.b cmp.w cmp.l cmpi.b cmpi.w cmpi.l cmpb cmpw cmpl cp cpx cpy");
}

static bool ends_operand(const Token *token, bool is_assembly) {
    return !is_assembly &&
           symbol_among(token->text, ", ; : ? = += -= { } && || and or then else return");
}

bool constant_is_compared(const Source *source, const Constant *constant) {
    const bool is_assembly = language_has(source->language, SYNTAX_ASSEMBLY);
    Lexer lexer =
        lexer_for_line(source->file.text.bytes,
                       span_of_line(&source->file.text, constant->span.start), source->language);
    bool follows_comparison = false;
    int depth = 0, depth_of_comparison = 0;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        depth += symbol_is(token.text, "(") - symbol_is(token.text, ")");
        // An assembler's < and > take the low and the high byte.
        bool is_comparison = compares(&token) && (token.kind == TOKEN_WORD) == is_assembly;
        if (token.start >= constant->span.start &&
            (follows_comparison || is_comparison || ends_operand(&token, is_assembly)))
            return follows_comparison || is_comparison;
        if (is_comparison)
            depth_of_comparison = depth;
        follows_comparison = is_comparison || (follows_comparison && depth >= depth_of_comparison &&
                                               !ends_operand(&token, is_assembly));
    }
    return false;
}
