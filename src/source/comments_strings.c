#include "source/comments_strings.h"

#include "base/common.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

// Each *_end function takes the start of something and returns its end, or NULL if none starts
// there.

// The longest delimiters of Lua's [==[ ]==], C++'s R"tag( )tag" and Rust's r#" "#. C++ itself
// allows 16 characters; the other two limits keep the closing delimiter within a Phrase.
enum { MAX_BRACKET_LEVEL = 64, MAX_RAW_TAG_LENGTH = 16, RAW_HASHES_LIMIT = 64 };

static bool has(const Lexer *lexer, unsigned syntax) {
    return language_has(lexer->language, syntax);
}

static bool starts_with(const char *at, const char *prefix) {
    return *at == *prefix && strncmp(at, prefix, strlen(prefix)) == 0;
}

static bool is_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static char char_before(const Lexer *lexer, const char *at) {
    return (char)(at > lexer->text ? at[-1] : '\n');
}

static const char *line_end(const char *at) {
    return at + strcspn(at, "\r\n");
}

static const char *skip_past(const char *at, const char *closer) {
    while (*at && !starts_with(at, closer))
        at++;
    return *at ? at + strlen(closer) : at;
}

static const char *long_bracket_end(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[1 + level] != '[' || level > MAX_BRACKET_LEVEL)
        return NULL;
    return skip_past(at + level + 2, phrase("]%.*s]", (int)level, at + 1).text);
}

static const char *block_comment_end(const char *at, bool nests) {
    int depth = 1;
    for (at += 2; *at && depth > 0;) {
        int change = starts_with(at, "*/") ? -1 : nests && starts_with(at, "/*");
        depth += change;
        at += change != 0 ? 2 : 1;
    }
    return at;
}

static bool starts_hash_comment(const Lexer *lexer, const char *at) {
    if (has(lexer, SYNTAX_ASSEMBLY))
        return lexer->previous == '\0' && isspace((unsigned char)at[1]);
    if (!has(lexer, SYNTAX_HASH_COMMENTS) ||
        (has(lexer, SYNTAX_BRACES) && starts_with(at, "#define")))
        return false;
    return !has(lexer, SYNTAX_YAML) || isspace((unsigned char)char_before(lexer, at));
}

const char *lexer_comment_end(const Lexer *lexer, const char *at) {
    if (has(lexer, SYNTAX_SLASH_COMMENTS) && !has(lexer, SYNTAX_LUA) && starts_with(at, "/*"))
        return block_comment_end(at, has(lexer, SYNTAX_NESTED_COMMENTS));
    if (has(lexer, SYNTAX_LUA) && starts_with(at, "--")) {
        const char *end = long_bracket_end(at + 2);
        return end ? end : line_end(at);
    }
    bool to_line_end = (has(lexer, SYNTAX_SLASH_COMMENTS) && starts_with(at, "//")) ||
                       (has(lexer, SYNTAX_SEMICOLON_COMMENTS) && *at == ';') ||
                       (has(lexer, SYNTAX_ASSEMBLY) && *at == '*' && at == lexer->line_start) ||
                       (has(lexer, SYNTAX_ASSEMBLY) && starts_with(at, "@ ")) ||
                       (*at == '#' && starts_hash_comment(lexer, at));
    return to_line_end ? line_end(at) : NULL;
}

static const char *quoted_end(const char *at, const char *closer, bool escapes, bool spans_lines) {
    for (at += strlen(closer); *at && !starts_with(at, closer); at++) {
        if (!spans_lines && (*at == '\n' || *at == '\r'))
            return at;
        if (escapes && *at == '\\' && at[1])
            at += starts_with(at + 1, "\r\n") ? 2 : 1;
    }
    return *at ? at + strlen(closer) : at;
}

static const char *raw_string_end(const Lexer *lexer, const char *at) {
    if (starts_with(at, "@\"") || starts_with(at, "@$\"")) {
        // A doubled quote reads as two strings in a row, which ends in the same place.
        const char *end = strchr(at, '"');
        do
            end = quoted_end(end, "\"", false, true);
        while (*end == '"');
        return end;
    }
    if (starts_with(at, "R\"")) {
        size_t tag = 0;
        while (tag < MAX_RAW_TAG_LENGTH && is_word(at[2 + tag]))
            tag++;
        return at[2 + tag] == '('
                   ? skip_past(at + 3 + tag, phrase(")%.*s\"", (int)tag, at + 2).text)
                   : NULL;
    }
    enum { NOT_RAW = 99 }; // any count past the limit
    size_t hashes = *at == 'r' && !is_word(char_before(lexer, at)) ? strspn(at + 1, "#") : NOT_RAW;
    if (hashes < RAW_HASHES_LIMIT && at[1 + hashes] == '"')
        return skip_past(at + 2 + hashes, phrase("\"%.*s", (int)hashes, at + 1).text);
    return NULL;
}

static const char *character_end(const Lexer *lexer, const char *at) {
    if (isdigit((unsigned char)char_before(lexer, at)) || !at[1])
        return NULL;
    if (at[1] == '\\')
        return quoted_end(at, "'", true, false);
    return at[2] == '\'' ? at + 3 : NULL;
}

// The lines below "key: |" that are indented further than it.
static const char *yaml_block_end(const Lexer *lexer, const char *at) {
    size_t indent = strspn(lexer->line_start, " -");
    const char *end = line_end(at);
    while (*end) {
        const char *next = end + strspn(end, "\r\n");
        size_t spaces = strspn(next, " ");
        if (spaces <= indent && !strchr("\r\n", next[spaces]))
            break;
        end = line_end(next);
    }
    return end;
}

static bool follows_keyword(const Lexer *lexer, const char *at) {
    static const char *const KEYWORDS[] = {"return", "typeof", "case", "else",
                                           "yield",  "await",  "in",   "of"};
    while (at > lexer->text && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    for (int i = 0; i < COUNT_OF(KEYWORDS); i++) {
        size_t length = strlen(KEYWORDS[i]);
        if ((size_t)(at - lexer->text) >= length && starts_with(at - length, KEYWORDS[i]) &&
            !is_word(char_before(lexer, at - length)))
            return true;
    }
    return false;
}

// JavaScript's /regular expression/, which can start only where a value can. A slash inside
// [brackets] does not end it.
static const char *regex_end(const Lexer *lexer, const char *at) {
    bool in_class = false;
    if (!strchr("=:,([{!&|?;>+", lexer->previous) && !follows_keyword(lexer, at))
        return NULL;
    for (at++; *at && *at != '\n' && *at != '\r'; at += 1 + (*at == '\\' && at[1])) {
        if (*at == '/' && !in_class)
            return at + 1;
        in_class = *at == '[' || (in_class && *at != ']');
    }
    return NULL;
}

const char *lexer_string_end(const Lexer *lexer, const char *at) {
    bool starts_value = strchr("=:,([{-", lexer->previous) != NULL;
    if (has(lexer, SYNTAX_LUA) && *at == '[')
        return long_bracket_end(at);
    if (has(lexer, SYNTAX_YAML) && (*at == '|' || *at == '>') && lexer->previous == ':')
        return yaml_block_end(lexer, at);
    if (has(lexer, SYNTAX_JAVASCRIPT) && (*at == '`' || *at == '/'))
        return *at == '`' ? quoted_end(at, "`", true, true) : regex_end(lexer, at);
    if (*at != '"' && *at != '\'')
        return has(lexer, SYNTAX_RAW_STRINGS) ? raw_string_end(lexer, at) : NULL;

    // In data files, a quote inside unquoted text does not start a string, as in name: Sonic's
    // jump.
    if (has(lexer, SYNTAX_DATA) && !starts_value && lexer->previous != '"' &&
        lexer->previous != '&')
        return NULL;
    if (has(lexer, SYNTAX_CHAR_LITERALS) && *at == '\'')
        return character_end(lexer, at);
    bool escapes = *at == '"' || !has(lexer, SYNTAX_DATA | SYNTAX_ASSEMBLY);
    if (has(lexer, SYNTAX_TRIPLE_QUOTES) && at[1] == *at && at[2] == *at)
        return quoted_end(at, *at == '"' ? "\"\"\"" : "'''", escapes, true);
    return quoted_end(at, *at == '"' ? "\"" : "'", escapes, has(lexer, SYNTAX_MULTILINE_STRINGS));
}
