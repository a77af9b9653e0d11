#include "base/text.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void text_reserve(Text *text, size_t length) {
    if (!text->bytes || length >= text->capacity) {
        text->capacity = length + length / 2 + 64;
        text->bytes = memory_resize(text->bytes, text->capacity, 1);
    }
}

void text_add_span(Text *text, const char *start, size_t length) {
    text_reserve(text, text->length + length);
    memcpy(text->bytes + text->length, start, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_add_span(text, string, strlen(string));
}

void text_add_char(Text *text, char c) {
    text_add_span(text, &c, 1);
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    va_list counting;
    va_copy(counting, arguments);
    size_t length = (size_t)max_int(0, vsnprintf(NULL, 0, format, counting));
    va_end(counting);
    text_reserve(text, text->length + length);
    vsnprintf(text->bytes + text->length, length + 1, format, arguments);
    text->length += length;
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_replace(Text *text, size_t start, size_t length, const char *replacement) {
    size_t added = strlen(replacement);
    size_t tail = text->length - start - length;
    text_reserve(text, start + added + tail);
    memmove(text->bytes + start + added, text->bytes + start + length, tail);
    memcpy(text->bytes + start, replacement, added);
    text->length = start + added + tail;
    text->bytes[text->length] = '\0';
}

void text_truncate(Text *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->bytes[length] = '\0';
    }
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

Phrase phrase(const char *format, ...) {
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

Phrase phrase_count(double count, const char *noun) {
    return phrase("%.15g %s%s", count, noun, count == 1 ? "" : "s");
}

static bool is_no_break_space(const char *at) {
    return at[0] == '\xC2' && at[1] == '\xA0';
}

Span span_trim(const char *string, Span span) {
    while (span.start < span.end) {
        bool two_left = span.end - span.start >= 2;
        if (isspace((unsigned char)string[span.start]))
            span.start++;
        else if (isspace((unsigned char)string[span.end - 1]))
            span.end--;
        else if (two_left && is_no_break_space(string + span.start))
            span.start += 2;
        else if (two_left && is_no_break_space(string + span.end - 2))
            span.end -= 2;
        else
            break;
    }
    return span;
}

bool span_equals(const char *string, Span span, const char *word) {
    size_t length = span.end - span.start;
    return strlen(word) == length && memcmp(string + span.start, word, length) == 0;
}

Span span_of_line(const Text *text, size_t offset) {
    const char *bytes = text_string(text);
    Span line = {offset, offset};
    while (line.start > 0 && bytes[line.start - 1] != '\n' && bytes[line.start - 1] != '\r')
        line.start--;
    while (line.end < text->length && bytes[line.end] != '\n' && bytes[line.end] != '\r')
        line.end++;
    return line;
}

bool is_line_end(const char *at) {
    return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}
