// Parses one line of a log into its numbers, their labels, and hashes of the text around them.
#ifndef JUMPTUNE_LOG_LINE_H
#define JUMPTUNE_LOG_LINE_H

#include "base/list.h"
#include "base/text.h"

#include <stdint.h>

// The `digits` of a hexadecimal number. It is exact, so this is more than a double holds.
enum { LOG_HEX_DIGITS = 20 };

typedef struct {
    double value;
    Span span;
    Span label;           // the word just before it; empty for none
    int decimals;         // after the point
    int digits;           // significant
    uint32_t prefix_hash; // of the text since the last number; all words but labels hash alike
    bool is_clock;        // written as 12:00:01.5, and held in seconds
    bool is_second_in_brackets; // as y is in "(x, y)"
} LogNumber;

// Starts as {0}.
typedef struct {
    LIST_OF(LogNumber) numbers;
    // A hash that is equal for lines that differ only in their numbers and in words that are not
    // labels, such as the name of a state.
    uint32_t shape;
    uint32_t word_hash; // of all the words on the line
} LogLine;

// `text` ends in a NUL, which may lie beyond `span`.
void log_line_read(LogLine *line, const char *text, Span span, bool has_decimal_commas);
void log_line_free(LogLine *line);

// Whether the last word of a label or heading is in `words`, a list separated by spaces. For
// example, "Pos Y" and "posY" match "y height".
bool log_name_is(const char *name, size_t length, const char *words);

#define LOG_HEIGHT_NAMES "y height posy ypos altitude"

#endif
