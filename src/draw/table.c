#include "draw/table.h"

#include "base/escape.h"

#include <string.h>

enum { GAP = 2 };

static int column_count(const Table *table) {
    return max_int(1, (int)strlen(table->align));
}

void table_add(Table *table, const char *format, ...) {
    size_t start = table->cells.length;
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&table->cells, format, arguments);
    va_end(arguments);
    text_add_char(&table->cells, '\t');
    for (char *cell = table->cells.bytes + start, *end; (end = strchr(cell, '\t'));
         cell = end + 1) {
        int *width = &table->width[table->cell_count++ % column_count(table)];
        *end = '\0';
        *width = max_int(*width, text_width(cell));
    }
}

void table_add_verbatim(Table *table, const char *text) {
    Text escaped = {0};
    escape_for_terminal(&escaped, text);
    table_add(table, "%s", text_string(&escaped));
    text_free(&escaped);
}

int table_rows(const Table *table) {
    return table->cell_count / column_count(table);
}

static int width_with_gap(const Table *table, int gap) {
    int width = 0;
    for (int column = 0; column < column_count(table); column++)
        width += table->width[column] > 0 ? table->width[column] + gap : 0;
    return max_int(0, width - gap);
}

static int table_width(const Table *table) {
    return width_with_gap(table, GAP);
}

void table_draw(const Table *table, Pane pane) {
    int gap = table_width(table) <= pane.width ? GAP : 1;
    const char *cell = table->cells.bytes;
    for (int row = 0; row < table_rows(table); row++) {
        Role role = row == 0 ? ROLE_HEADING : row == table->marked_row ? ROLE_MARK : ROLE_TEXT;
        for (int column = 0, x = 0; column < column_count(table); column++) {
            int width = table->width[column];
            int indent = table->align[column] == 'r' ? width - text_width(cell) : 0;
            if (x + width <= pane.width)
                pane_text(pane, x + indent, row, role, cell);
            else
                pane.canvas->clipped_glyphs += *cell != '\0';
            x += width > 0 ? width + gap : 0;
            cell += strlen(cell) + 1;
        }
    }
}

void table_to_text(const Table *table, Text *out) {
    Canvas canvas = {0};
    table_draw(table, canvas_reset(&canvas, table_width(table), table_rows(table)));
    canvas_to_text(&canvas, out);
    canvas_free(&canvas);
}

void table_free(Table *table) {
    text_free(&table->cells);
}
