#include "io/anchor.h"

#include "base/list.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    CONTEXT_BYTES = 240,
    // Once lines that start alike have come or gone, a place must also have this many characters of
    // the lines around it in common.
    MIN_CONTEXT_MATCH = 16
};

// A text without its blanks and empty lines, and with "#" for each number.
typedef struct {
    Text shape;
    LIST_OF(size_t) offsets; // in the text, of each character of the shape and of its end
} Outline;

static bool is_word_part(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '.';
}

static bool starts_number(const char *text, size_t at) {
    if (at > 0 && is_word_part(text[at - 1]))
        return false;
    if (strchr("$%.", text[at]))
        return isxdigit((unsigned char)text[at + 1]);
    return isdigit((unsigned char)text[at]);
}

static Outline outline_of(const char *text) {
    Outline outline = {0};
    size_t at = 0;
    text_add(&outline.shape, "");
    while (text[at]) {
        const size_t start = at++;
        char mark = text[start];
        if (starts_number(text, start)) {
            mark = '#';
            while (is_word_part(text[at]))
                at++;
        } else if (mark == '\r' || mark == '\n') {
            mark = '\n';
            at += strspn(text + at, " \t\r\n");
        } else if (mark == ' ' || mark == '\t') {
            continue;
        }
        text_add_char(&outline.shape, mark);
        LIST_ADD(outline.offsets, start);
    }
    LIST_ADD(outline.offsets, at);
    return outline;
}

static void outline_free(Outline *outline) {
    text_free(&outline->shape);
    free(outline->offsets.items);
}

typedef struct {
    size_t offset;
    size_t match; // how many characters around it are the anchor's, besides the start of its line
} Place;

typedef LIST_OF(Place) Places;

static size_t match_backwards(const Text *shape, size_t end, const Text *wanted) {
    size_t length = 0;
    while (length < end && length < wanted->length &&
           shape->bytes[end - 1 - length] == wanted->bytes[wanted->length - 1 - length])
        length++;
    return length;
}

static size_t match_after_number(const char *shape, const char *wanted) {
    size_t length = 0;
    shape += strspn(shape, "+-");
    shape += *shape == '#';
    while (shape[length] && shape[length] == wanted[length])
        length++;
    return length;
}

// The places whose lines start as the anchor's does.
static Places find_places(const Anchor *anchor, const Text *text) {
    Outline whole = outline_of(text->bytes);
    Outline before = outline_of(anchor->before), after = outline_of(anchor->after);
    const char *line_end = strrchr(before.shape.bytes, '\n');
    const size_t start_length = strlen(line_end ? line_end + 1 : before.shape.bytes);
    const bool is_line_whole = line_end || strlen(anchor->before) < CONTEXT_BYTES;
    Places places = {0};
    for (size_t at = start_length; at <= whole.shape.length; at++) {
        const size_t matched = match_backwards(&whole.shape, at, &before.shape);
        const bool starts_line =
            at == start_length || whole.shape.bytes[at - start_length - 1] == '\n';
        if (matched < start_length || (is_line_whole && !starts_line))
            continue;
        const size_t match =
            matched - start_length + match_after_number(whole.shape.bytes + at, after.shape.bytes);
        LIST_ADD(places, (Place){whole.offsets.items[at], match});
    }
    outline_free(&whole);
    outline_free(&before);
    outline_free(&after);
    return places;
}

Anchor anchor_at(const Text *text, Span number) {
    size_t start = number.start > CONTEXT_BYTES ? number.start - CONTEXT_BYTES : 0;
    // Part of a word could be taken for a number.
    while (start > 0 && is_word_part(text->bytes[start - 1]))
        start--;
    Anchor anchor = {.before = memory_copy_span(text->bytes + start, number.start - start),
                     .after = memory_copy_span(text->bytes + number.end,
                                               strnlen(text->bytes + number.end, CONTEXT_BYTES))};
    Places places = find_places(&anchor, text);
    anchor.count = places.count;
    for (int i = 0; i < places.count; i++)
        anchor.index += places.items[i].offset < number.start;
    free(places.items);
    return anchor;
}

void anchor_free(Anchor *anchor) {
    free(anchor->before);
    free(anchor->after);
}

// The index of the place that is the anchor's; -1 if that is not certain.
static int choose_place(const Anchor *anchor, const Places *places) {
    int best = -1, ties = 0;
    for (int i = 0; i < places->count; i++) {
        if (best < 0 || places->items[i].match > places->items[best].match) {
            best = i;
            ties = 0;
        } else if (places->items[i].match == places->items[best].match) {
            ties++;
        }
    }
    if (best < 0)
        return -1;
    const bool has_same_count = places->count == anchor->count && anchor->index < places->count;
    if (has_same_count && places->items[anchor->index].match == places->items[best].match)
        return anchor->index;
    return ties == 0 && places->items[best].match >= MIN_CONTEXT_MATCH ? best : -1;
}

bool anchor_find(const Anchor *anchor, const Text *text, size_t *offset) {
    Places places = find_places(anchor, text);
    const int chosen = choose_place(anchor, &places);
    if (chosen >= 0 && places.items)
        *offset = places.items[chosen].offset;
    free(places.items);
    return chosen >= 0;
}
