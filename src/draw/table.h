// A table whose columns are as wide as their contents.
#ifndef JUMPTUNE_DRAW_TABLE_H
#define JUMPTUNE_DRAW_TABLE_H

#include "draw/canvas.h"

enum { MAX_TABLE_COLUMNS = 8 };

// Starts as {.align = "lrr"}: a letter for each column, left or right. Row 0 is the heading.
typedef struct {
    const char *align;
    Text cells; // each ends in a NUL
    int cell_count;
    int width[MAX_TABLE_COLUMNS];
    int marked_row; // drawn in ROLE_MARK; 0 for none
} Table;

// Adds the next cells, row by row. Tabs in the format separate cells.
void table_add(Table *table, const char *format, ...) PRINTF_LIKE(2, 3);

// Adds one cell, which may be a user's text.
void table_add_verbatim(Table *table, const char *text);

int table_rows(const Table *table);

// Columns that do not fit the pane are left out, from the right.
void table_draw(const Table *table, Pane pane);
void table_to_text(const Table *table, Text *out);
void table_free(Table *table);

#endif
