// Goes through a log's lines.
#ifndef JUMPTUNE_LOG_READER_H
#define JUMPTUNE_LOG_READER_H

#include "log/line.h"

enum { LOG_LINE_LIMIT_MEBIBYTES = 1 };

// Longer names are cut, so that they fit in a message.
enum { LOG_MAX_NAME_LENGTH = 40 };

// Starts with only its first two fields. Free `line` afterwards.
typedef struct {
    const Text *text;
    bool has_decimal_commas;
    LogLine line;
    Span span;
    size_t next;
    int number;
} LineReader;

// A line past the limit is read as an empty one.
bool next_line(LineReader *lines);

// Empty if the line has no word.
Phrase line_first_word(const LineReader *lines);

#endif
