// Two kinds of string: Text grows on the heap, and a Phrase is short and passed by value.
#ifndef JUMPTUNE_BASE_TEXT_H
#define JUMPTUNE_BASE_TEXT_H

#include "base/common.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

// Starts as {0}. Once anything is added, `bytes` ends in a NUL that `length` leaves out.
typedef struct {
    char *bytes;
    size_t length;
    size_t capacity;
} Text;

// Makes room for `length` bytes in all, so that adding up to that many moves none.
void text_reserve(Text *text, size_t length);

void text_add_span(Text *text, const char *start, size_t length);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char c);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void text_replace(Text *text, size_t start, size_t length, const char *replacement);
void text_truncate(Text *text, size_t length);
const char *text_string(const Text *text);
void text_free(Text *text);

// `phrase(...).text` lives to the end of its full expression, so it can be an argument.
typedef struct {
    char text[120];
} Phrase;

Phrase phrase(const char *format, ...) PRINTF_LIKE(1, 2);

// "1 frame", "2 frames".
Phrase phrase_count(double count, const char *noun);

// A substring, as offsets into the whole string. `end` is exclusive.
typedef struct {
    size_t start;
    size_t end;
} Span;

// Drops ASCII white space and no-break spaces from both ends.
Span span_trim(const char *string, Span span);
bool span_equals(const char *string, Span span, const char *word);

// The line around `offset`, without its line end.
Span span_of_line(const Text *text, size_t offset);

// Whether a line ends with the byte at `at`: LF, or a CR that no LF follows.
bool is_line_end(const char *at);

#endif
