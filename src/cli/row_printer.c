#include "cli/row_printer.h"

#include "base/escape.h"
#include "settings/format.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

Rows rows_begin(Format format, const Column *columns, int column_count) {
    return (Rows){.format = format, .columns = columns, .column_count = column_count};
}

static void add_field(Rows *rows, int column, const char *field) {
    bool last = column == rows->column_count - 1;
    int width = rows->columns[column].width;
    if (rows->format == FORMAT_TEXT)
        text_printf(&rows->line, "%*s", last && width < 0 ? 0 : width, field);
    else
        text_add(&rows->line, field);
    text_add(&rows->line, last ? "\n" : rows->format == FORMAT_TEXT ? "  " : ",");
}

static void add_cell(Rows *rows, const char *cell) {
    bool last = rows->column == rows->column_count - 1;
    if (rows->format == FORMAT_JSON) {
        text_add(&rows->line, rows->column > 0 ? ", \"" : rows->any ? ",\n  {\"" : "[\n  {\"");
        text_add(&rows->line, rows->columns[rows->column].name);
        text_add(&rows->line, "\": ");
        text_add(&rows->line, cell);
        text_add(&rows->line, last ? "}" : "");
    } else {
        for (int column = 0; !rows->any && rows->column == 0 && column < rows->column_count;
             column++)
            add_field(rows, column, rows->columns[column].name);
        add_field(rows, rows->column, cell);
    }
    rows->column = last ? 0 : rows->column + 1;
    if (last) {
        fwrite(rows->line.bytes, 1, rows->line.length, stdout);
        text_truncate(&rows->line, 0);
        rows->any = true;
    }
}

void rows_number(Rows *rows, double number) {
    static const char *const NOTHING[] = {
        [FORMAT_TEXT] = "-", [FORMAT_CSV] = "", [FORMAT_JSON] = "null"};
    if (isnan(number))
        add_cell(rows, NOTHING[rows->format]);
    else
        add_cell(rows, rows->format == FORMAT_TEXT ? format_number(number).text
                                                   : format_data(number).text);
}

void rows_bool(Rows *rows, bool truth) {
    add_cell(rows, truth ? "true" : "false");
}

void rows_string(Rows *rows, const char *word) {
    if (!word) {
        rows_number(rows, NAN);
        return;
    }
    Text cell = {0};
    if (rows->format == FORMAT_JSON)
        escape_for_json(&cell, word);
    else if (rows->format == FORMAT_CSV)
        escape_for_csv(&cell, word);
    else
        escape_for_terminal(&cell, word);
    add_cell(rows, text_string(&cell));
    text_free(&cell);
}

bool output_is_open(void) {
    return !ferror(stdout);
}

bool output_flush(Error *error) {
    if (fflush(stdout) == 0 && output_is_open())
        return true;
    if (errno == EPIPE)
        return FAIL(error, STATUS_NO_ANSWER, "%s", "");
    return FAIL(error, STATUS_NO_ANSWER, "cannot write to standard output: %s", strerror(errno));
}

void rows_end(Rows *rows) {
    if (rows->format == FORMAT_JSON && rows->any)
        fputs("\n]\n", stdout);
    text_free(&rows->line);
}
