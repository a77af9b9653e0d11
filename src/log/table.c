#include "log/table.h"

#include "base/map.h"
#include "log/join.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The shortest jump, with a row on the ground at each end.
enum { MIN_ROWS = 6 };

typedef struct {
    uint32_t word_hash; // as in LogLine, from the latest line
    int worded_rows;    // under a worded_key: the lines that also have the same words
    int rows, changes;  // `changes` counts how often word_hash differed from the line before
} ShapeStats;

static void add_row(LogTable *table, const char *text, const LogNumber *numbers, int count,
                    int line) {
    // Lines of two shapes can have the same hash.
    if (table->lines.count > 0 && table->column_count != min_int(count, LOG_MAX_COLUMNS))
        return;
    table->column_count = min_int(count, LOG_MAX_COLUMNS);
    for (int i = 0; i < table->column_count; i++) {
        LogColumn *column = &table->column[i];
        const LogNumber *number = &numbers[i];
        if (table->lines.count == 0) {
            column->name =
                phrase("%.*s",
                       min_int(LOG_MAX_NAME_LENGTH, (int)(number->label.end - number->label.start)),
                       text + number->label.start);
            column->is_clock = number->is_clock;
            column->is_second_in_brackets = number->is_second_in_brackets && count > 1;
        }
        const char *start = text + number->span.start, *end = text + number->span.end;
        column->is_before_comma |= *end == ',' && end[1] >= '0' && end[1] <= '9';
        column->has_point |= memchr(start, '.', (size_t)(end - start)) != NULL;
        column->has_leading_zero |= *start == '0' && number->decimals == 0 && end - start > 1 &&
                                    number->digits < LOG_HEX_DIGITS;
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
    return phrase("%.*s", min_int(LOG_MAX_NAME_LENGTH, (int)(span.end - span.start)),
                  text + span.start);
}

static void name_columns(LogTable *table, const LineReader *lines, Span headings) {
    // A longer line is not taken for headings; cell_text takes quadratic time.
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

// Splits a log that is all on one line into rows. The row length is the period with which the text
// between the numbers repeats.
static void split_line(LogTable *table, const LineReader *lines) {
    const LogNumber *numbers = lines->line.numbers.items;
    const int count = lines->line.numbers.count;
    for (int period = 1; period <= LOG_MAX_COLUMNS && count >= MIN_ROWS * period; period++) {
        int same = 1;
        while (same + period < count &&
               numbers[same].prefix_hash == numbers[same + period].prefix_hash)
            same++;
        if (same + period < count)
            continue;
        for (int first = 0; first + period <= count; first += period)
            add_row(table, lines->text->bytes, numbers + first, period, lines->number);
        // In a flat list such as "[1, 2, 3]", the second number is not the y of a pair.
        table->column[0].is_second_in_brackets = false;
        return;
    }
}

typedef struct {
    Map index; // from a shape's hash to 1 + its index in the list
    LIST_OF(ShapeStats) list;
} Shapes;

static ShapeStats *shape_of(Shapes *shapes, uint32_t key) {
    int place = map_get(&shapes->index, shapes, key);
    if (place == 0) {
        LIST_ADD(shapes->list, (ShapeStats){0});
        place = shapes->list.count;
        map_set(&shapes->index, shapes, key, place);
    }
    return &shapes->list.items[place - 1];
}

// Whether the words change on over a third of the lines. Such lines report on different objects,
// such as a hero and an enemy, and go in separate tables.
static bool is_interleaved(const ShapeStats *shape) {
    return shape->changes > shape->rows / 3;
}

static uint32_t worded_key(const LogLine *line) {
    return line->shape ^ line->word_hash;
}

static bool has_height(const LineReader *lines) {
    for (int i = 0; i < lines->line.numbers.count; i++) {
        const Span label = lines->line.numbers.items[i].label;
        if (log_name_is(lines->text->bytes + label.start, label.end - label.start,
                        LOG_HEIGHT_NAMES))
            return true;
    }
    return false;
}

static bool count_shapes(LineReader lines, Shapes *shapes, Error *error) {
    // Far more than a game has kinds of message, and few enough to stay small.
    enum { MAX_SHAPES = 100000 };
    bool ok = true;
    while (ok && next_line(&lines)) {
        if (lines.span.end - lines.span.start > (size_t)LOG_LINE_LIMIT_MEBIBYTES << 20)
            ok = FAIL(error, STATUS_NO_ANSWER, "line %d is past the limit of %d MiB", lines.number,
                      LOG_LINE_LIMIT_MEBIBYTES);
        if (lines.line.numbers.count == 0 || shapes->list.count > MAX_SHAPES)
            continue;
        ShapeStats *shape = shape_of(shapes, lines.line.shape);
        shape->changes += shape->rows++ > 0 && shape->word_hash != lines.line.word_hash;
        shape->word_hash = lines.line.word_hash;
        shape_of(shapes, worded_key(&lines.line))->worded_rows++;
    }
    log_line_free(&lines.line);
    return ok;
}

// The row count that a shape needs to get a table, unless it names a height. It is at least
// MIN_ROWS, and leaves room for the shapes that do.
static int min_table_rows(const Shapes *shapes) {
    int min_rows = INT32_MAX;
    for (int rank = 0; rank < LOG_MAX_TABLES / 4; rank++) {
        int next = MIN_ROWS;
        for (int i = 0; i < shapes->list.count; i++)
            next = shapes->list.items[i].rows < min_rows ? max_int(next, shapes->list.items[i].rows)
                                                         : next;
        min_rows = next;
    }
    return min_rows;
}

static void collect_rows(LineReader lines, Shapes *shapes, LogTables *tables) {
    const int min_rows = min_table_rows(shapes);
    uint32_t keys[LOG_MAX_TABLES] = {0};
    Span headings = {0, 0};
    while (next_line(&lines)) {
        const LogLine *line = &lines.line;
        const int index =
            line->numbers.count > 0 ? map_get(&shapes->index, shapes, line->shape) : 0;
        if (index == 0) {
            headings = line->word_hash != 0 ? lines.span : headings;
            continue;
        }
        const ShapeStats *shape = &shapes->list.items[index - 1];
        const uint32_t key = is_interleaved(shape) ? worded_key(line) : line->shape;
        const int worded = map_get(&shapes->index, shapes, key);
        const int rows = is_interleaved(shape) && worded
                             ? shapes->list.items[worded - 1].worded_rows
                             : shape->rows;
        const bool is_row = rows >= min_rows || (rows >= MIN_ROWS && has_height(&lines));
        int table = 0;
        while (table < tables->count && keys[table] != key)
            table++;
        if (table == LOG_MAX_TABLES)
            continue;
        if (is_row)
            add_row(&tables->table[table], lines.text->bytes, line->numbers.items,
                    line->numbers.count, lines.number);
        else if (table == tables->count)
            split_line(&tables->table[table], &lines);
        if (table < tables->count || tables->table[table].lines.count == 0)
            continue;
        tables->table[table].first_word = line_first_word(&lines);
        tables->table[table].first_line = phrase("%.*s", (int)(lines.span.end - lines.span.start),
                                                 lines.text->bytes + lines.span.start);
        keys[tables->count++] = key;
        if (is_row)
            name_columns(&tables->table[table], &lines, headings);
    }
    log_line_free(&lines.line);
}

bool log_tables_read(const Text *text, bool has_decimal_commas, LogTables *tables, Error *error) {
    const LineReader lines = {.text = text, .has_decimal_commas = has_decimal_commas};
    Shapes shapes = {0};
    *tables = (LogTables){0};
    bool ok = count_shapes(lines, &shapes, error);
    if (ok && shapes.list.items)
        collect_rows(lines, &shapes, tables);
    if (ok)
        log_tables_join(lines, tables);
    map_free(&shapes.index);
    free(shapes.list.items);
    return ok;
}

void log_tables_free(LogTables *tables) {
    for (LogTable *table = tables->table; table < tables->table + tables->count; table++) {
        for (int i = 0; i < table->column_count; i++)
            free(table->column[i].values.items);
        free(table->lines.items);
        free(table->is_joined);
    }
    tables->count = 0;
}

bool log_column_is_height(const LogColumn *column) {
    return column->is_second_in_brackets ||
           log_name_is(column->name.text, strlen(column->name.text), LOG_HEIGHT_NAMES);
}

// With a fixed number of significant digits, as from %g, larger values have fewer decimals.
double log_column_step(const LogColumn *column) {
    // With fewer digits than this, assume that the numbers are round and were not cut short.
    enum { MIN_FIXED_DIGITS = 4 };
    double largest = 0;
    for (int i = 0; i < column->values.count; i++)
        largest = fmax(largest, fabs(column->values.items[i]));
    return fmax(pow(10, -min_int(column->decimals, 30)),
                largest > 0 && column->digits >= MIN_FIXED_DIGITS
                    ? pow(10, floor(log10(largest)) + 1 - column->digits)
                    : 0);
}
