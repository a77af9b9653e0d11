// Separates a log's data rows from its other messages, and stores them as columns of numbers.
#ifndef JUMPTUNE_LOG_TABLE_H
#define JUMPTUNE_LOG_TABLE_H

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"

enum {
    LOG_LIMIT_MEBIBYTES = 64,

    LOG_MAX_TABLES = 32,
    LOG_MAX_COLUMNS = 24
};

typedef struct {
    Phrase name; // its label or heading; may be empty
    LIST_OF(double) values;
    int decimals, digits; // the maximum over its values
    bool is_clock, is_second_in_brackets;
    bool is_summed;        // it held moves or speeds
    bool is_before_comma;  // followed directly by a comma and a digit, as the 1 of "1,05" is
    bool has_point;        // as "1.05" has
    bool has_leading_zero; // as the 05 of "1,05" has
} LogColumn;

// The lines that have the same shape (see LogLine).
typedef struct {
    LogColumn column[LOG_MAX_COLUMNS];
    int column_count;
    LIST_OF(int) lines; // the line number of each row
    bool has_headings;
    // For each row, whether it is a line of another shape, of which only the height is known. NULL
    // if
    // none is.
    bool *is_joined;
    Phrase first_word, first_line; // the line is cut to the length of a Phrase
} LogTable;

typedef struct {
    LogTable table[LOG_MAX_TABLES];
    int count;
} LogTables;

// The caller must free `tables`, even on failure.
bool log_tables_read(const Text *text, bool has_decimal_commas, LogTables *tables, Error *error);
void log_tables_free(LogTables *tables);

// Whether its name or its place in brackets says that it is the height.
bool log_column_is_height(const LogColumn *column);

// The resolution of the printed numbers, at the column's largest value: 0.01 for two decimals.
double log_column_step(const LogColumn *column);

#endif
