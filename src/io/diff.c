#include "io/diff.h"

#include "io/path.h"

#include <stdlib.h>
#include <string.h>

enum { CONTEXT_LINES = 3 };

// The two versions of a file as they are on disk, and the replacements between them.
typedef struct {
    Text before, after;
    const Draft *draft;
    size_t mark_length; // of the byte-order mark, which the replacements' spans leave out
} Versions;

// Whole lines that differ.
typedef struct {
    Span before, after;
} Change;

typedef LIST_OF(Change) Changes;

// Only a line feed ends a line in a diff.
static size_t line_start(const Text *text, size_t at) {
    while (at > 0 && text->bytes[at - 1] != '\n')
        at--;
    return at;
}

static size_t next_line_start(const Text *text, size_t at) {
    at += strcspn(text->bytes + at, "\n");
    return at < text->length ? at + 1 : at;
}

static int count_lines(const Text *text, Span span) {
    int count = 0;
    for (size_t at = span.start; at < span.end; at = next_line_start(text, at))
        count++;
    return count;
}

static Changes find_changes(const Versions *versions) {
    const Text *before = &versions->before;
    Changes changes = {0};
    size_t added = 0, removed = 0;
    for (int i = 0; i < versions->draft->replacements.count; i++) {
        const Replacement *replacement = &versions->draft->replacements.items[i];
        const size_t start = line_start(before, replacement->span.start + versions->mark_length);
        const size_t span_end = replacement->span.end + versions->mark_length;
        const bool adds_lines = start == span_end && *replacement->text &&
                                replacement->text[strlen(replacement->text) - 1] == '\n';
        const size_t end = adds_lines ? start : next_line_start(before, span_end);
        if (changes.count == 0 || start > changes.items[changes.count - 1].before.end)
            LIST_ADD(changes,
                     (Change){.before.start = start, .after.start = start + added - removed});
        added += strlen(replacement->text);
        removed += replacement->span.end - replacement->span.start;
        changes.items[changes.count - 1].before.end = end;
        changes.items[changes.count - 1].after.end = end + added - removed;
    }
    return changes;
}

static void add_lines(Text *out, char mark, const Text *text, Span span) {
    for (size_t at = span.start; at < span.end;) {
        const size_t next = next_line_start(text, at);
        text_add_char(out, mark);
        text_add_span(out, text->bytes + at, next - at);
        if (text->bytes[next - 1] != '\n')
            text_add(out, "\n\\ No newline at end of file\n");
        at = next;
    }
}

static Span with_context(const Text *text, Span span) {
    for (int i = 0; i < CONTEXT_LINES; i++) {
        if (span.start > 0)
            span.start = line_start(text, span.start - 1);
        span.end = next_line_start(text, span.end);
    }
    return span;
}

static void add_range(Text *out, char mark, const Text *text, Span span) {
    const int count = count_lines(text, span);
    const int lines_above = count_lines(text, (Span){0, span.start});
    text_printf(out, " %c%d,%d", mark, lines_above + (count > 0), count);
}

static void add_hunk(Text *out, const Versions *versions, const Change *first, const Change *last) {
    const Text *before = &versions->before, *after = &versions->after;
    const Span whole = with_context(before, (Span){first->before.start, last->before.end});
    text_add(out, "@@");
    add_range(out, '-', before, whole);
    add_range(out, '+', after, with_context(after, (Span){first->after.start, last->after.end}));
    text_add(out, " @@\n");
    size_t shown = whole.start;
    for (const Change *change = first; change <= last; change++) {
        add_lines(out, ' ', before, (Span){shown, change->before.start});
        add_lines(out, '-', before, change->before);
        add_lines(out, '+', after, change->after);
        shown = change->before.end;
    }
    add_lines(out, ' ', before, (Span){shown, whole.end});
}

static void add_hunks(Text *out, const Versions *versions) {
    Changes changes = find_changes(versions);
    for (int first = 0, next = 1; first < changes.count; first = next++) {
        for (; next < changes.count; next++) {
            const Span gap = {changes.items[next - 1].before.end, changes.items[next].before.start};
            if (count_lines(&versions->before, gap) > 2 * CONTEXT_LINES)
                break;
        }
        add_hunk(out, versions, &changes.items[first], &changes.items[next - 1]);
    }
    free(changes.items);
}

static bool needs_escape(unsigned char byte) {
    return byte < ' ' || byte == '"' || byte == '\\';
}

// A tab ends a name that has spaces, and a name with odder characters is quoted as in C.
static void add_file_name(Text *out, const char *prefix, const char *path) {
    bool is_quoted = false;
    for (const char *at = path; *at; at++)
        is_quoted |= needs_escape((unsigned char)*at);
    text_printf(out, "%s%s/", is_quoted ? "\"" : "", prefix);
    for (const char *at = path; *at; at++) {
        if (needs_escape((unsigned char)*at))
            text_printf(out, "\\%03o", (unsigned char)*at);
        else
            text_add_char(out, *at);
    }
    text_printf(out, "%s%s\n", is_quoted ? "\"" : "", strchr(path, ' ') ? "\t" : "");
}

static void add_file(Text *out, const Draft *draft) {
    Versions versions = {.draft = draft};
    textfile_encode(&draft->original, &draft->original.text, &versions.before);
    textfile_encode(&draft->original, &draft->text, &versions.after);
    versions.mark_length = versions.before.length - draft->original.text.length;
    char *path = path_from_here(draft->path);
    text_add(out, "--- ");
    add_file_name(out, "a", path);
    text_add(out, "+++ ");
    add_file_name(out, "b", path);
    add_hunks(out, &versions);
    free(path);
    text_free(&versions.before);
    text_free(&versions.after);
}

bool diff_format(const Drafts *drafts, Text *out, Error *error) {
    for (int i = 0; i < drafts->count; i++) {
        const Draft *draft = &drafts->items[i];
        if (draft->replacements.count == 0)
            continue;
        if (draft->original.encoding != ENCODING_BYTES)
            return FAIL(error, STATUS_NO_ANSWER,
                        "%s is in UTF-16, which a diff cannot hold; --write can change it",
                        draft->path);
        add_file(out, draft);
    }
    return true;
}
