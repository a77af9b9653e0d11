#include "files/mask.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>

// Each *_end function takes the start of something and returns its end, or NULL if none starts
// there.

typedef struct {
    const char *text;
    char *mask;
    const Language *language;
    char previous;    // the last character of code on this line that is not a space
    const char *line; // where this line starts
} Masker;

static bool has(const Masker *masker, unsigned syntax) {
    return language_has(masker->language, syntax);
}

static bool starts(const char *at, const char *prefix) {
    return *at == *prefix && strncmp(at, prefix, strlen(prefix)) == 0;
}

static bool is_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static char before(const Masker *masker, const char *at) {
    return (char)(at > masker->text ? at[-1] : '\n');
}

static const char *line_end(const char *at) {
    return at + strcspn(at, "\r\n");
}

static const char *past(const char *at, const char *closer) {
    while (*at && !starts(at, closer))
        at++;
    return *at ? at + strlen(closer) : at;
}

static const char *long_bracket_end(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[1 + level] != '[' || level > 64)
        return NULL;
    return past(at + level + 2, phrase("]%.*s]", (int)level, at + 1).text);
}

static const char *block_comment_end(const char *at, bool nests) {
    int depth = 1;
    for (at += 2; *at && depth > 0;) {
        int change = starts(at, "*/") ? -1 : nests && starts(at, "/*");
        depth += change;
        at += change != 0 ? 2 : 1;
    }
    return at;
}

static bool starts_hash_comment(const Masker *masker, const char *at) {
    if (has(masker, SYNTAX_ASSEMBLY))
        return masker->previous == '\0' && isspace((unsigned char)at[1]);
    if (!has(masker, SYNTAX_HASH_COMMENTS) ||
        (has(masker, SYNTAX_STATEMENTS) && starts(at, "#define")))
        return false;
    return !has(masker, SYNTAX_YAML) || isspace((unsigned char)before(masker, at));
}

static const char *comment_end(const Masker *masker, const char *at) {
    if (has(masker, SYNTAX_SLASH_COMMENTS) && starts(at, "/*"))
        return block_comment_end(at, has(masker, SYNTAX_NESTED_COMMENTS));
    if (has(masker, SYNTAX_LUA) && starts(at, "--")) {
        const char *end = long_bracket_end(at + 2);
        return end ? end : line_end(at);
    }
    bool to_line_end = (has(masker, SYNTAX_SLASH_COMMENTS) && starts(at, "//")) ||
                       (has(masker, SYNTAX_SEMICOLON_COMMENTS) && *at == ';') ||
                       (has(masker, SYNTAX_ASSEMBLY) && *at == '*' && at == masker->line) ||
                       (has(masker, SYNTAX_ASSEMBLY) && starts(at, "@ ")) ||
                       (*at == '#' && starts_hash_comment(masker, at));
    return to_line_end ? line_end(at) : NULL;
}

static const char *quoted_end(const char *at, const char *closer, bool escapes, bool spans_lines) {
    for (at += strlen(closer); *at && !starts(at, closer); at++) {
        if (!spans_lines && (*at == '\n' || *at == '\r'))
            return at;
        if (escapes && *at == '\\' && at[1])
            at += starts(at + 1, "\r\n") ? 2 : 1;
    }
    return *at ? at + strlen(closer) : at;
}

static const char *raw_string_end(const Masker *masker, const char *at) {
    if (starts(at, "@\"") || starts(at, "@$\"")) {
        // A doubled quote reads as two strings in a row, which masks the same.
        const char *end = strchr(at, '"');
        do
            end = quoted_end(end, "\"", false, true);
        while (*end == '"');
        return end;
    }
    if (starts(at, "R\"")) {
        size_t tag = 0;
        while (tag < 16 && is_word(at[2 + tag]))
            tag++;
        return at[2 + tag] == '(' ? past(at + 3 + tag, phrase(")%.*s\"", (int)tag, at + 2).text)
                                  : NULL;
    }
    size_t hashes = *at == 'r' && !is_word(before(masker, at)) ? strspn(at + 1, "#") : 99;
    if (hashes < 64 && at[1 + hashes] == '"')
        return past(at + 2 + hashes, phrase("\"%.*s", (int)hashes, at + 1).text);
    return NULL;
}

static const char *character_end(const Masker *masker, const char *at) {
    if (isdigit((unsigned char)before(masker, at)) || !at[1])
        return NULL;
    if (at[1] == '\\')
        return quoted_end(at, "'", true, false);
    return at[2] == '\'' ? at + 3 : NULL;
}

// The lines below "key: |" that are indented further than it.
static const char *yaml_block_end(const Masker *masker, const char *at) {
    size_t indent = strspn(masker->line, " -");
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

static const char *string_end(const Masker *masker, const char *at) {
    bool starts_value = strchr("=:,([{-", masker->previous) != NULL;
    if (has(masker, SYNTAX_LUA) && *at == '[')
        return long_bracket_end(at);
    if (has(masker, SYNTAX_YAML) && (*at == '|' || *at == '>') && masker->previous == ':')
        return yaml_block_end(masker, at);
    if (has(masker, SYNTAX_JAVASCRIPT) &&
        (*at == '`' || (*at == '/' && starts_value && masker->previous)))
        return quoted_end(at, *at == '`' ? "`" : "/", true, *at == '`');
    if (*at != '"' && *at != '\'')
        return has(masker, SYNTAX_RAW_STRINGS) ? raw_string_end(masker, at) : NULL;

    // In data, a quote in the middle of bare words is only a quote: name: Sonic's jump.
    if (has(masker, SYNTAX_DATA) && !starts_value && masker->previous != '"' &&
        masker->previous != '&')
        return NULL;
    if (has(masker, SYNTAX_SHORT_APOSTROPHES) && *at == '\'')
        return character_end(masker, at);
    bool escapes = *at == '"' || !has(masker, SYNTAX_DATA | SYNTAX_ASSEMBLY);
    if (has(masker, SYNTAX_TRIPLE_QUOTES) && at[1] == *at && at[2] == *at)
        return quoted_end(at, *at == '"' ? "\"\"\"" : "'''", escapes, true);
    return quoted_end(at, *at == '"' ? "\"" : "'", escapes, has(masker, SYNTAX_LONG_STRINGS));
}

static void blank(Masker *masker, const char *from, const char *to, char with) {
    for (const char *at = from; at < to; at++) {
        if (*at == '\n' || *at == '\r')
            masker->line = at + 1;
        else
            masker->mask[at - masker->text] = with;
    }
}

// "name": 5, 'name' = 5 and ["name"] = 5 all leave the bare name.
static bool unquote_key(Masker *masker, const char *open, const char *end) {
    // A key that began like a number could pass for one, as in: tall ? x = '7' : 0.
    if (end - open < 3 || end[-1] != *open || (*open != '"' && *open != '\'') ||
        !(isalpha((unsigned char)open[1]) || open[1] == '_'))
        return false;
    for (const char *at = open + 1; at < end - 1; at++)
        if (!is_word(*at) && !strchr("-./", *at))
            return false;
    bool indexed = before(masker, open) == '[' && *end == ']';
    const char *next = end + indexed + strspn(end + indexed, " \t");
    if (!(*next == ':' && !indexed) && !(*next == '=' && next[1] != '='))
        return false;
    blank(masker, open - indexed, open + 1, ' ');
    blank(masker, end - 1, end + indexed, ' ');
    return true;
}

char *mask_source(const Text *text, const Language *language) {
    Masker masker = {text_string(text), memory_copy_span(text_string(text), text->length), language,
                     '\0', text_string(text)};
    for (const char *at = masker.text, *end; *at; at = end) {
        bool ordinary = *at == ' ' || (is_word(*at) && *at != 'r' && *at != 'R');
        if (!ordinary && (end = comment_end(&masker, at))) {
            blank(&masker, at, end, ' ');
        } else if (!ordinary && (end = string_end(&masker, at))) {
            if (!unquote_key(&masker, at, end))
                blank(&masker, at, end, '"');
            masker.previous = '"';
        } else {
            end = at + 1;
            if (*at == '\n' || *at == '\r') {
                masker.previous = '\0';
                masker.line = end;
            } else if (*at != ' ' && *at != '\t') {
                masker.previous = *at;
            }
        }
    }
    return masker.mask;
}
