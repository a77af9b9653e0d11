#include "log/table.h"

#include "base/map.h"
#include "log/line.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The shortest jump, with a row on the ground at each end.
enum { MIN_ROWS = 6 };

typedef struct {
    uint32_t shape, wording; // the wording is that of its last line
    int rows, changes;       // of wording, from one line to the next
} Shape;

typedef struct {
    const Text *text;
    bool has_decimal_commas;
    LogLine line;
    Span span;
    size_t next;
    int number;
} Lines;

static bool next_line(Lines *lines) {
    const char *text = text_string(lines->text);
    if (lines->next >= lines->text->length)
        return false;
    lines->span = (Span){lines->next, lines->next + strcspn(text + lines->next, "\r\n")};
    lines->next =
        lines->span.end + 1 + (text[lines->span.end] == '\r' && text[lines->span.end + 1] == '\n');
    lines->number++;
    bool is_too_long = lines->span.end - lines->span.start > (size_t)LOG_LINE_LIMIT_MEBIBYTES << 20;
    log_line_read(&lines->line, text, is_too_long ? (Span){0, 0} : lines->span,
                  lines->has_decimal_commas);
    return true;
}

static void add_row(LogTable *table, const char *text, const LogNumber *numbers, int count,
                    int line) {
    table->column_count = min_int(count, LOG_MAX_COLUMNS);
    for (int i = 0; i < table->column_count; i++) {
        LogColumn *column = &table->column[i];
        const LogNumber *number = &numbers[i];
        if (table->lines.count == 0) {
            column->name =
                phrase("%.*s", min_int(40, (int)(number->label.end - number->label.start)),
                       text + number->label.start);
            column->is_clock = number->is_clock;
            column->is_second_in_brackets = number->is_second_in_brackets && count > 1;
        }
        const char *start = text + number->span.start, *end = text + number->span.end;
        column->is_before_comma |= *end == ',' && end[1] >= '0' && end[1] <= '9';
        column->has_leading_zero |=
            *start == '0' && number->decimals == 0 && end - start > 1 && number->digits < 20;
        column->decimals = max_int(column->decimals, number->decimals);
        column->digits = max_int(column->digits, number->digits);
        LIST_ADD(column->values, isfinite(number->value) ? number->value : 0);
    }
    LIST_ADD(table->lines, line);
}

// Which cell of the line the offset is in. Separators in quotes do not count.
static int cell_at(const char *text, Span line, size_t offset, char separator) {
    int cell = 0;
    bool is_quoted = false;
    for (size_t at = line.start; at < offset; at++) {
        is_quoted ^= text[at] == '"';
        bool repeats_space = separator == ' ' && (at == line.start || text[at - 1] == ' ');
        cell += text[at] == separator && !is_quoted && !repeats_space;
    }
    return cell;
}

static Phrase cell_text(const char *text, Span line, int cell, char separator) {
    Span span = {line.end, line.end};
    for (size_t at = line.end; at-- > line.start;)
        if (text[at] != separator && text[at] != '"' && cell_at(text, line, at, separator) == cell)
            span = (Span){at, span.start == line.end ? at + 1 : span.end};
    span = span_trim(text, span);
    return phrase("%.*s", min_int(40, (int)(span.end - span.start)), text + span.start);
}

static void name_columns(LogTable *table, const Lines *lines, Span headings) {
    enum { MAX_HEADINGS_LENGTH = 1000 };
    const char *text = lines->text->bytes;
    const Span row = span_trim(text, lines->span);
    headings = span_trim(text, headings);
    headings.start += headings.end > headings.start && text[headings.start] == '#';
    for (const char *separator = ";\t|, ";
         *separator && headings.end - headings.start < MAX_HEADINGS_LENGTH; separator++) {
        int last = cell_at(text, headings, headings.end, *separator);
        if (headings.end == headings.start || last != cell_at(text, row, row.end, *separator) ||
            (last == 0 && *separator != ' '))
            continue;
        for (int i = 0; i < table->column_count; i++)
            table->column[i].name =
                cell_text(text, headings,
                          cell_at(text, row, lines->line.numbers.items[i].span.start, *separator),
                          *separator);
        table->has_headings = true;
        return;
    }
}

// Everything on one line: a row is as many numbers as it takes for the text between them to repeat.
static void split_line(LogTable *table, const Lines *lines) {
    const LogNumber *numbers = lines->line.numbers.items;
    const int count = lines->line.numbers.count;
    for (int period = 1; period <= LOG_MAX_COLUMNS && count >= MIN_ROWS * period; period++) {
        int same = 1;
        while (same + period < count && numbers[same].before == numbers[same + period].before)
            same++;
        if (same + period < count)
            continue;
        for (int first = 0; first + period <= count; first += period)
            add_row(table, lines->text->bytes, numbers + first, period, lines->number);
        // In a plain list, the opening bracket says nothing of what comes second.
        table->column[0].is_second_in_brackets = false;
        return;
    }
}

typedef struct {
    Map index; // from a shape, or a shape and a wording, to 1 + its place in the list
    LIST_OF(Shape) list;
} Shapes;

static Shape *shape_of(Shapes *shapes, uint32_t key) {
    if (map_get(&shapes->index, shapes, key) == 0) {
        LIST_ADD(shapes->list, (Shape){.shape = key});
        map_set(&shapes->index, shapes, key, shapes->list.count);
    }
    return &shapes->list.items[map_get(&shapes->index, shapes, key) - 1];
}

// Words that take turns from line to line name different things, such as a hero and an enemy.
static bool is_interleaved(const Shape *shape) {
    return shape->changes > shape->rows / 3;
}

static bool count_shapes(Lines lines, Shapes *shapes, Error *error) {
    // Far more than a game has kinds of message, and few enough to stay small.
    enum { MAX_SHAPES = 100000 };
    bool ok = true;
    while (ok && next_line(&lines)) {
        if (lines.span.end - lines.span.start > (size_t)LOG_LINE_LIMIT_MEBIBYTES << 20)
            ok = FAIL(error, STATUS_NO_ANSWER, "line %d is past the limit of %d MiB", lines.number,
                      LOG_LINE_LIMIT_MEBIBYTES);
        if (lines.line.numbers.count == 0 || shapes->list.count > MAX_SHAPES)
            continue;
        Shape *shape = shape_of(shapes, lines.line.shape);
        shape->changes += shape->rows++ > 0 && shape->wording != lines.line.wording;
        shape->wording = lines.line.wording;
    }
    log_line_free(&lines.line);
    return ok;
}

// The fewest rows that a shape may have to be among the commonest.
static int least_rows(const Shapes *shapes) {
    int least = INT32_MAX;
    for (int rank = 0; rank < LOG_MAX_TABLES / 2; rank++) {
        int next = MIN_ROWS;
        for (int i = 0; i < shapes->list.count; i++)
            next = shapes->list.items[i].rows < least ? max_int(next, shapes->list.items[i].rows)
                                                      : next;
        least = next;
    }
    return least;
}

static void collect_rows(Lines lines, Shapes *shapes, LogTables *tables) {
    const int least = least_rows(shapes);
    uint32_t keys[LOG_MAX_TABLES];
    Span headings = {0, 0};
    while (next_line(&lines)) {
        const LogLine *line = &lines.line;
        const int index =
            line->numbers.count > 0 ? map_get(&shapes->index, shapes, line->shape) : 0;
        if (index == 0) {
            headings = line->wording != 0 ? lines.span : headings;
            continue;
        }
        const Shape *shape = &shapes->list.items[index - 1];
        const uint32_t key = line->shape ^ (is_interleaved(shape) ? line->wording : 0);
        int table = 0;
        while (table < tables->count && keys[table] != key)
            table++;
        if (table == LOG_MAX_TABLES)
            continue;
        if (shape->rows >= least)
            add_row(&tables->table[table], lines.text->bytes, line->numbers.items,
                    line->numbers.count, lines.number);
        else if (table == tables->count)
            split_line(&tables->table[table], &lines);
        if (table < tables->count || tables->table[table].lines.count == 0)
            continue;
        keys[tables->count++] = key;
        if (shape->rows >= least)
            name_columns(&tables->table[table], &lines, headings);
    }
    log_line_free(&lines.line);
}

bool log_tables_read(const Text *text, bool has_decimal_commas, LogTables *tables, Error *error) {
    const Lines lines = {.text = text, .has_decimal_commas = has_decimal_commas};
    Shapes shapes = {0};
    *tables = (LogTables){0};
    bool ok = count_shapes(lines, &shapes, error);
    if (ok)
        collect_rows(lines, &shapes, tables);
    map_free(&shapes.index);
    free(shapes.list.items);
    return ok;
}

void log_tables_free(LogTables *tables) {
    for (LogTable *table = tables->table; table < tables->table + tables->count; table++) {
        for (int i = 0; i < table->column_count; i++)
            free(table->column[i].values.items);
        free(table->lines.items);
    }
    tables->count = 0;
}

// A fixed count of digits leaves fewer decimals for larger values.
double log_column_step(const LogColumn *column) {
    // With fewer, the numbers are short because they are round.
    enum { MIN_FIXED_DIGITS = 4 };
    double largest = 0;
    for (int i = 0; i < column->values.count; i++)
        largest = fmax(largest, fabs(column->values.items[i]));
    return fmax(pow(10, -min_int(column->decimals, 30)),
                largest > 0 && column->digits >= MIN_FIXED_DIGITS
                    ? pow(10, floor(log10(largest)) + 1 - column->digits)
                    : 0);
}
