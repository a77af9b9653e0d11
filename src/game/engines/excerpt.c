// Finding keys and numbers in the text of scenes and settings.
#include "game/engines/platform.h"

#include <ctype.h>

Excerpt excerpt_of_file(Walker *walker, int file) {
    if (file == NO_FILE)
        return (Excerpt){file, "", "", ""};
    CodeFile *data = &walker->codebase->files.items[file];
    if (!data->text.bytes)
        data->text = codebase_read(walker->codebase, file);
    walker->has_loaded[file] = true;
    return (Excerpt){file, data->text.bytes, data->text.bytes,
                     data->text.bytes + data->text.length};
}

Excerpt excerpt_from(Excerpt whole, const char *start, const char *end) {
    whole.start = start;
    whole.end = end;
    return whole;
}

// The numbers of one file are mostly read in order, so the count goes on from the last.
int excerpt_line(Walker *walker, Excerpt excerpt, const char *at) {
    LineCount *count = &walker->game->line_count;
    if (count->text != excerpt.text || count->at > at)
        *count = (LineCount){excerpt.text, excerpt.text, 1};
    for (const char *end; (end = memchr(count->at, '\n', (size_t)(at - count->at)));
         count->at = end + 1)
        count->line++;
    return count->line;
}

const char *excerpt_find(Excerpt excerpt, const char *text) {
    size_t length = strlen(text);
    // The last character is the one searched for, since the first is often a common one.
    for (const char *at = excerpt.start + length - 1;
         at < excerpt.end && (at = memchr(at, text[length - 1], (size_t)(excerpt.end - at))); at++)
        if (memcmp(at - (length - 1), text, length) == 0)
            return at - (length - 1);
    return NULL;
}

const char *line_after(const char *at, const char *end) {
    const char *line_end = at < end ? memchr(at, '\n', (size_t)(end - at)) : NULL;
    return line_end ? line_end + 1 : end;
}

const char *excerpt_value(Excerpt excerpt, const char *key) {
    size_t length = strlen(key);
    for (const char *line = excerpt.start; line < excerpt.end;
         line = line_after(line, excerpt.end)) {
        const char *at = line + strspn(line, " \t-");
        if (*at != *key || strncmp(at, key, length) != 0)
            continue;
        at += length + strspn(at + length, " ");
        if (*at == ':' || *at == '=')
            return at + 1 + strspn(at + 1, " ");
    }
    return NULL;
}

Datum excerpt_number(Walker *walker, Excerpt excerpt, const char *at, SiteKind kind, Symbol name,
                     bool is_whole) {
    Literal literal;
    bool is_negative = at && *at == '-';
    if (!at || !literal_read(at + is_negative, (Dialect){.typed = false}, &literal) ||
        isalpha((unsigned char)at[is_negative + literal_length(&literal)]))
        return datum_unknown(name);
    uint32_t start = (uint32_t)(at - excerpt.text);
    Site site = {.kind = kind,
                 .file = excerpt.file,
                 .line = excerpt_line(walker, excerpt, at),
                 .start = start,
                 .end = start + is_negative + (uint32_t)literal_length(&literal),
                 .value = is_negative ? -literal.value : literal.value,
                 .name = name,
                 .type = {.kind = is_whole ? TYPE_INTEGER : TYPE_UNSTATED},
                 .is_whole = is_whole};
    return number_of_term(walker, term_site(&walker->terms, site));
}

Datum excerpt_component(Walker *walker, Excerpt excerpt, const char *at, Symbol name, int axis) {
    const Datum number = excerpt_number(walker, excerpt, at, SITE_NAMED, name, false);
    if (number.kind != DATUM_NUMBER)
        return number_constant(walker, 0);
    walker->terms.sites.items[term_at(&walker->terms, number.id)->left].component =
        vector_axis_name(axis);
    return number;
}

Symbol symbol_until(const char *at, const char *ends) {
    return at ? symbol_from_span(at, strcspn(at, ends)) : NULL;
}
