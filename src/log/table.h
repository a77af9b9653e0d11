// A log's rows, sorted from its other messages, as columns of numbers.
#ifndef JUMPTUNE_LOG_TABLE_H
#define JUMPTUNE_LOG_TABLE_H

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"

enum {
    LOG_LIMIT_MEBIBYTES = 64,
    LOG_LINE_LIMIT_MEBIBYTES = 1,
    LOG_MAX_TABLES = 6,
    LOG_MAX_COLUMNS = 24
};

typedef struct {
    Phrase name; // its label or heading; may be empty
    LIST_OF(double) values;
    int decimals, digits; // the most that any value has
    bool is_clock, is_second_in_brackets;
    bool is_before_comma;  // a comma and a digit follow it at once, so it may be a whole part
    bool has_leading_zero; // as the 05 of "1,05" has
} LogColumn;

// The lines of one shape.
typedef struct {
    LogColumn column[LOG_MAX_COLUMNS];
    int column_count;
    LIST_OF(int) lines; // that each row is on
    bool has_headings;
} LogTable;

typedef struct {
    LogTable table[LOG_MAX_TABLES];
    int count;
} LogTables;

// Free them even on failure.
bool log_tables_read(const Text *text, bool has_decimal_commas, LogTables *tables, Error *error);
void log_tables_free(LogTables *tables);

// The spacing of the numbers as they were printed, where they are largest.
double log_column_step(const LogColumn *column);

#endif
