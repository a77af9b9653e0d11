// A table that is printed as it is made, so that its length costs no memory.
#ifndef JUMPTUNE_CLI_ROW_PRINTER_H
#define JUMPTUNE_CLI_ROW_PRINTER_H

#include "base/error.h"
#include "base/text.h"

typedef enum { FORMAT_TEXT, FORMAT_CSV, FORMAT_JSON, FORMAT_SVG, FORMAT_DIFF } Format;

typedef struct {
    const char *name;
    int width; // in text; negative to align left
} Column;

typedef struct {
    Format format;
    const Column *columns;
    int column_count;
    int column; // the next to fill
    bool any;   // whether a row has been printed
    Text line;
} Rows;

// The heading waits for the first row, so an error before that leaves no output.
Rows rows_begin(Format format, const Column *columns, int column_count);

// NAN and NULL are an empty cell, or null.
void rows_number(Rows *rows, double number);
void rows_bool(Rows *rows, bool truth);
void rows_string(Rows *rows, const char *word);

// False once standard output has failed, when there is no point in going on.
bool output_is_open(void);
void rows_end(Rows *rows);

// Flushes standard output. The message is empty when a reader such as head has seen enough.
bool output_flush(Error *error);

#endif
