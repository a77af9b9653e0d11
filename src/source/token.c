#include "source/token.h"

#include <ctype.h>

enum {
    MAX_STRING_KEPT = 200,     // enough for a path or a key
    PART_TOKENS = 100000,      // past this, a part ends at the next statement outside all brackets
    MAX_PART_TOKENS = 1000000, // past this, it ends at the next line, "," or ";" even in brackets
    MAX_BRACKET_DEPTH = 256    // deeper brackets are left unmatched
};

static bool has(const Lexer *lexer, unsigned syntax) {
    return language_has(lexer->language, syntax);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_word(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) || c == '_' ||
           (unsigned char)c >= 0x80;
}

static void advance_to(Lexer *lexer, const char *end) {
    for (; lexer->at < end; lexer->at++) {
        if (*lexer->at <= '\r' && is_line_end(lexer->at)) {
            lexer->line++;
            lexer->line_start = lexer->at + 1;
        }
    }
}

Lexer lexer_start_within(const char *text, Span span, int line, const Language *language) {
    return (Lexer){text, language, text + span.start, text + span.end, text + span.start,
                   line, '\0'};
}

Lexer lexer_start(const char *text, size_t length, const Language *language) {
    static const char *const DATA_SECTIONS[] = {"\n__gfx__", "\n__label__", "\n__gff__",
                                                "\n__map__", "\n__sfx__",   "\n__music__"};
    Lexer lexer = lexer_start_within(text, (Span){0, length}, 1, language);
    const char *code = has(&lexer, SYNTAX_CARTRIDGE) ? strstr(text, "\n__lua__") : NULL;
    if (!code)
        return lexer;
    advance_to(&lexer, code + strlen("\n__lua__"));
    for (int i = 0; i < COUNT_OF(DATA_SECTIONS); i++) {
        const char *section = strstr(lexer.at, DATA_SECTIONS[i]);
        if (section && section < lexer.end)
            lexer.end = section;
    }
    return lexer;
}

static void skip_space_and_comments(Lexer *lexer) {
    while (lexer->at < lexer->end) {
        const char *at = lexer->at;
        const char *end = at + 1;
        if (*at == ' ' || *at == '\t') {
            lexer->at++;
            continue;
        }
        if (is_word(*at))
            return;
        bool continues =
            *at == '\\' && (at[1] == '\n' || at[1] == '\r') && !has(lexer, SYNTAX_DATA);
        if (continues)
            end = at + 2 + (at[1] == '\r' && at[2] == '\n');
        else if (!isspace((unsigned char)*at) && !(end = lexer_comment_end(lexer, at)))
            return;
        int line = lexer->line;
        advance_to(lexer, end);
        if (!continues && lexer->line > line)
            lexer->previous = '\0';
    }
}

// To the end of the line, and of any lines that a backslash or a comment joins to it.
static const char *directive_end(const Lexer *lexer) {
    const char *at = lexer->at + 1;
    while (at < lexer->end && *at != '\n' && *at != '\r') {
        const char *end = *at == '/' ? lexer_comment_end(lexer, at) : NULL;
        if (*at == '"')
            end = lexer_string_end(lexer, at);
        if (*at == '\\' && at[1])
            end = at + 2 + (at[1] == '\r' && at[2] == '\n');
        at = end ? end : at + 1;
    }
    return at;
}

static const char *word_end(const Lexer *lexer, const char *at) {
    const char *joiners = has(lexer, SYNTAX_DATA)       ? ".-/"
                          : has(lexer, SYNTAX_ASSEMBLY) ? "."
                                                        : NULL;
    while (is_word(*at) || (*at == '$' && has(lexer, SYNTAX_JAVASCRIPT)) ||
           (joiners && *at && strchr(joiners, *at) && is_word(at[1])))
        at++;
    return at;
}

static const char *number_end(const Lexer *lexer, const char *at) {
    Literal literal;
    char before = (char)(at > lexer->text ? at[-1] : ' ');
    bool is_member = *at == '.' && (before == ')' || before == ']' || before == '.' ||
                                    (is_word(before) && !has(lexer, SYNTAX_LUA)));
    bool has_sigil = (*at == '$' || *at == '%') && has(lexer, SYNTAX_SIGIL_NUMBERS) &&
                     (*at == '$' || !has(lexer, SYNTAX_BRACES));
    if (!(is_digit(*at) || *at == '.' || has_sigil) || is_member ||
        !literal_read(at, language_dialect(lexer->language), &literal))
        return NULL;
    const char *end = at + literal_length(&literal);
    // In the range 0..9, the first dot is not part of the number.
    return end - (end[-1] == '.' && *end == '.');
}

static const char *symbol_end(const Lexer *lexer, const char *at) {
    static const char *const LONG_SYMBOLS[] = {
        "===", "!==", "...", "..=", "**=", "//=", "<<=", ">>=", "?\?=", "||=", "&&=", "==", "!=",
        "~=",  "<=",  ">=",  "&&",  "||",  "+=",  "-=",  "*=",  "/=",   "%=",  "|=",  "&=", "^=",
        "++",  "--",  "->",  "=>",  "::",  ":=",  "..",  "**",  "//",   "<<",  "??",  "?."};
    if (has(lexer, SYNTAX_DATA) || !at[1] || !strchr("=.*/<>?|&+-:", at[1]) ||
        (*at == '?' && at[1] == '.' && is_digit(at[2])))
        return at + 1;
    for (int i = 0; i < COUNT_OF(LONG_SYMBOLS); i++) {
        const char *symbol = LONG_SYMBOLS[i];
        if (symbol[0] == at[0] && symbol[1] == at[1] && (!symbol[2] || symbol[2] == at[2]))
            return at + strlen(symbol);
    }
    return at + 1;
}

static TokenKind classify(const Lexer *lexer, const char **end) {
    const char *at = lexer->at;
    if (*at == '#' && !lexer->previous && has(lexer, SYNTAX_DIRECTIVES)) {
        *end = directive_end(lexer);
        return TOKEN_DIRECTIVE;
    }
    if ((!is_word(*at) || *at == 'r' || *at == 'R') && (*end = lexer_string_end(lexer, at)))
        return TOKEN_STRING;
    // In Lua a word may follow a number with no space. Elsewhere the two are one word, such as 2d.
    *end = number_end(lexer, at);
    bool starts_key = *end && **end == '/' && !lexer->previous && has(lexer, SYNTAX_DATA);
    if (*end && !starts_key && (has(lexer, SYNTAX_LUA) || !is_word(**end)))
        return TOKEN_NUMBER;
    if (*end || is_word(*at) || (*at == '$' && has(lexer, SYNTAX_JAVASCRIPT))) {
        *end = word_end(lexer, *end ? *end : at);
        return TOKEN_WORD;
    }
    *end = symbol_end(lexer, at);
    return TOKEN_SYMBOL;
}

static Symbol text_of(TokenKind kind, const char *start, const char *end) {
    size_t length = (size_t)(end - start);
    if (kind == TOKEN_WORD || kind == TOKEN_SYMBOL)
        return symbol_from_span(start, length);
    bool is_kept = kind == TOKEN_STRING && length >= 2 && length <= MAX_STRING_KEPT;
    return symbol_from_span(start + 1, is_kept ? length - 2 : 0);
}

Token lexer_next(Lexer *lexer) {
    skip_space_and_comments(lexer);
    const char *start = lexer->at;
    Token token = {.text = "",
                   .start = (uint32_t)(start - lexer->text),
                   .end = (uint32_t)(start - lexer->text),
                   .line = lexer->line,
                   .starts_line = !lexer->previous};
    if (start >= lexer->end)
        return token;
    const char *end;
    TokenKind kind = classify(lexer, &end);
    token.kind = (uint8_t)kind;
    token.text = text_of(kind, start, end);
    token.end = (uint32_t)(end - lexer->text);
    if (token.starts_line)
        token.indent = (uint16_t)min_int((int)(start - lexer->line_start), UINT16_MAX);
    if (kind == TOKEN_STRING || kind == TOKEN_DIRECTIVE)
        advance_to(lexer, end);
    lexer->at = end;
    lexer->previous = (char)(kind == TOKEN_STRING ? '"' : end[-1]);
    return token;
}

typedef struct {
    int open[MAX_BRACKET_DEPTH];
    int depth;
} Brackets;

// Matches a closing bracket to the nearest opener of its kind, but not past an open "{". Openers in
// between were never closed, and stay unmatched.
static void match_bracket(Brackets *brackets, Token *tokens, int index) {
    static const char OPENERS[] = "([{", CLOSERS[] = ")]}";
    const Token *token = &tokens[index];
    if (token->kind != TOKEN_SYMBOL)
        return;
    if (strchr(OPENERS, *token->text) && brackets->depth < MAX_BRACKET_DEPTH)
        brackets->open[brackets->depth++] = index;
    const char *closer = strchr(CLOSERS, *token->text);
    for (int level = brackets->depth - 1; closer && level >= 0; level--) {
        Token *opener = &tokens[brackets->open[level]];
        if (*opener->text == OPENERS[closer - CLOSERS]) {
            opener->closer = index;
            brackets->depth = level;
            return;
        }
        if (*opener->text == '{')
            return;
    }
}

static bool ends_part(const Lexer *lexer, const Tokens *tokens, const Token *next, int depth) {
    if (tokens->count < PART_TOKENS)
        return false;
    Symbol last = tokens->items[tokens->count - 1].text;
    if (tokens->count >= MAX_PART_TOKENS && (next->starts_line || symbol_among(last, ", ;")))
        return true;
    bool is_finished = !has(lexer, SYNTAX_BRACES | SYNTAX_LUA) || symbol_among(last, "; } end");
    return is_finished && next->starts_line && next->indent == 0 && depth == 0;
}

bool lexer_read_part(Lexer *lexer, Tokens *tokens, Tokens *directives) {
    Brackets brackets = {.depth = 0};
    tokens->count = directives->count = 0;
    for (uint16_t indent = 0;;) {
        const Lexer before = *lexer;
        Token token = lexer_next(lexer);
        if (token.kind == TOKEN_END || ends_part(lexer, tokens, &token, brackets.depth)) {
            *lexer = before;
            break;
        }
        token.indent = indent = token.starts_line ? token.indent : indent;
        if (token.kind == TOKEN_DIRECTIVE) {
            LIST_ADD(*directives, token);
        } else {
            LIST_ADD(*tokens, token);
            match_bracket(&brackets, tokens->items, tokens->count - 1);
        }
    }
    // An unclosed brace runs to the end. This happens when both branches of an #if open one.
    for (int level = 0; level < brackets.depth; level++)
        if (*tokens->items[brackets.open[level]].text == '{')
            tokens->items[brackets.open[level]].closer = tokens->count;
    return tokens->count + directives->count > 0;
}
