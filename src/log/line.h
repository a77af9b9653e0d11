// The numbers on one line of a log, with their labels, and the shape of the text round them.
#ifndef JUMPTUNE_LOG_LINE_H
#define JUMPTUNE_LOG_LINE_H

#include "base/list.h"
#include "base/text.h"

#include <stdint.h>

typedef struct {
    double value;
    Span span;
    Span label;      // the word just before it; empty for none
    int decimals;    // after the point
    int digits;      // significant
    uint32_t before; // a hash of the text since the last number, with each word counted alike
    bool is_clock;   // written as 12:00:01.5, and held in seconds
    bool is_second_in_brackets; // as y is in "(x, y)"
} LogNumber;

// Starts as {0}.
typedef struct {
    LIST_OF(LogNumber) numbers;
    uint32_t
        shape; // the same for lines that differ only in their numbers and in words such as a state
    uint32_t wording; // the same only if the words are too
} LogLine;

// `text` ends in a NUL, which may lie beyond `span`.
void log_line_read(LogLine *line, const char *text, Span span, bool has_decimal_commas);
void log_line_free(LogLine *line);

// Whether a label or a column's heading is one of the words, or ends in one: "Pos Y" in "y height".
bool log_name_is(const char *name, size_t length, const char *words);

#define LOG_HEIGHT_NAMES "y height posy ypos altitude"

#endif
