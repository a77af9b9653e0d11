#include "log/join.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    double value;
    int line;
    int own_row; // in the table; -1 for a line of another shape
    uint32_t word_hash;
    bool is_sure; // it is folded, or starts as the table's lines do
} Row;

typedef LIST_OF(Row) Rows;

// How a table's height changes from row to row.
typedef struct {
    double max_move;
    double max_change; // of the move, in free flight
} Pace;

// The column that is named as the height, or else the last.
static int carrier_of(const LogTable *table) {
    for (int i = 0; i < table->column_count; i++)
        if (log_column_is_height(&table->column[i]))
            return i;
    return table->column_count - 1;
}

static int compare_numbers(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// The median size of the first or second differences that are above `least`; 0 for none.
static double median_difference(const LogColumn *column, int order, double least) {
    const double *values = column->values.items;
    LIST_OF(double) sizes = {0};
    for (int i = order; i < column->values.count; i++) {
        const double before = order == 2 ? values[i - 1] - values[i - 2] : 0;
        const double size = fabs(values[i] - values[i - 1] - before);
        if (size > least)
            LIST_ADD(sizes, size);
    }
    if (!sizes.items)
        return 0;
    qsort(sizes.items, (size_t)sizes.count, sizeof(double), compare_numbers);
    const double median = sizes.items[sizes.count / 2];
    free(sizes.items);
    return median;
}

// A jump's moves are spread evenly up to the largest, so their median is about half of it.
static Pace pace_of(const LogColumn *column) {
    const double step = log_column_step(column);
    return (Pace){.max_move = 4 * median_difference(column, 1, step / 2),
                  .max_change = 1.5 * median_difference(column, 2, step / 2) + step};
}

static bool has_label(const LineReader *lines, const LogNumber *number, const char *name) {
    const size_t length = number->label.end - number->label.start;
    return length == strlen(name) &&
           strncmp(lines->text->bytes + number->label.start, name, length) == 0;
}

// As in "loaded asset 3", where a state's name would be one word.
static bool is_in_sentence(const LineReader *lines, const LogNumber *number) {
    const char *text = lines->text->bytes;
    const size_t start = number->label.start;
    if (number->label.end == start || start < lines->span.start + 2)
        return false;
    return text[start - 1] == ' ' && isalpha((unsigned char)text[start - 2]);
}

// The number in a line that stands for the table's carrier; NULL for none. A height is found by its
// label. Any other must be in the same place, since its label may be a state's name.
static const LogNumber *carried_in(const LineReader *lines, const LogTable *table, int carrier) {
    const LogColumn *column = &table->column[carrier];
    const int count = lines->line.numbers.count;
    const LogNumber *numbers = lines->line.numbers.items;
    if (table->has_headings || !log_column_is_height(column)) {
        const int extra = count - table->column_count;
        const bool has_count = extra == 1 && numbers[0].span.start == lines->span.start;
        if (extra != 0 && !has_count)
            return NULL;
        return is_in_sentence(lines, &numbers[carrier + extra]) ? NULL : &numbers[carrier + extra];
    }
    for (int i = 0; i < count; i++)
        if (column->is_second_in_brackets ? numbers[i].is_second_in_brackets
                                          : has_label(lines, &numbers[i], column->name.text))
            return &numbers[i];
    return NULL;
}

// A console folds equal lines into one, and puts their count before it.
static int repeats_of(const LineReader *lines, const LogTable *table, const LogNumber *carried) {
    // More rows at rest than this tell nothing more.
    enum { MAX_REPEATS = 8 };
    const LogNumber *first = lines->line.numbers.items;
    if (lines->line.numbers.count != table->column_count + 1 || first == carried)
        return 1;
    if (first->label.end > first->label.start || first->decimals != 0 || first->is_clock)
        return 1;
    return (int)fmax(1, fmin(MAX_REPEATS, first->value));
}

// The lines of two bodies take turns.
static bool takes_turns(const LogTable *one, const LogTable *other) {
    int turns = 0, next = 0;
    for (int row = 0; row < one->lines.count; row++) {
        const int first = next;
        while (next < other->lines.count && other->lines.items[next] < one->lines.items[row])
            next++;
        turns += next > first;
    }
    return turns > one->lines.count / 2;
}

// For each line, the index of its table plus 1.
static uint8_t *owners_of_lines(const LogTables *tables, int *count) {
    *count = 0;
    for (int i = 0; i < tables->count; i++)
        *count =
            max_int(*count, tables->table[i].lines.items[tables->table[i].lines.count - 1] + 1);
    uint8_t *owners = memory_zeroed((size_t)*count + 1, 1);
    for (int i = 0; i < tables->count; i++)
        for (int row = 0; row < tables->table[i].lines.count; row++)
            owners[tables->table[i].lines.items[row]] = (uint8_t)(i + 1);
    return owners;
}

// Each table's own rows, in order with every line that may carry its height. None for a table of
// other messages.
static void gather_rows(LineReader lines, const LogTables *tables, Rows *rows) {
    bool is_other_body[LOG_MAX_TABLES][LOG_MAX_TABLES + 1] = {{false}};
    bool is_message[LOG_MAX_TABLES] = {false};
    int carriers[LOG_MAX_TABLES] = {0}, own_rows[LOG_MAX_TABLES] = {0}, line_count;
    uint8_t *owners = owners_of_lines(tables, &line_count);
    for (int i = 0; i < tables->count; i++) {
        carriers[i] = carrier_of(&tables->table[i]);
        for (int k = 0; k < tables->count; k++)
            is_other_body[i][k + 1] = takes_turns(&tables->table[i], &tables->table[k]);
    }
    while (next_line(&lines)) {
        const int owner = lines.number < line_count ? owners[lines.number] : 0;
        for (int i = 0; i < tables->count && lines.line.numbers.count > 0; i++) {
            const LogTable *table = &tables->table[i];
            if (owner == i + 1) {
                const int row = own_rows[i]++;
                is_message[i] = !carried_in(&lines, table, carriers[i]);
                LIST_ADD(rows[i], (Row){table->column[carriers[i]].values.items[row], lines.number,
                                        row, 0, true});
                continue;
            }
            const LogNumber *number =
                is_other_body[i][owner] ? NULL : carried_in(&lines, table, carriers[i]);
            if (!number)
                continue;
            const int repeats = repeats_of(&lines, table, number);
            const bool is_sure =
                repeats > 1 || strcmp(line_first_word(&lines).text, table->first_word.text) == 0;
            for (int n = 0; n < repeats; n++)
                LIST_ADD(rows[i],
                         (Row){number->value, lines.number, -1, lines.line.word_hash, is_sure});
        }
    }
    for (int i = 0; i < tables->count; i++)
        if (is_message[i])
            rows[i].count = 0;
    log_line_free(&lines.line);
    free(owners);
}

static bool goes_on_from(const Row *row, const Row *before) {
    return row->own_row < 0 && before->own_row < 0 && row->word_hash == before->word_hash;
}

// A state lasts for several rows. A line on its own is some other message.
static void drop_lone_rows(Rows *rows) {
    int kept = 0;
    bool continues = false;
    for (int i = 0; i < rows->count; i++) {
        const Row row = rows->items[i];
        const bool is_continued = i + 1 < rows->count && goes_on_from(&rows->items[i + 1], &row);
        if (row.is_sure || continues || is_continued)
            rows->items[kept++] = row;
        continues = is_continued;
    }
    rows->count = kept;
}

// Whether the moves change no more than in free flight, from row `first` to row `last`.
static bool is_smooth(const Rows *rows, int first, int last, Pace pace) {
    const Row *row = rows->items;
    for (int i = max_int(first, 1); i <= last && i + 1 < rows->count; i++)
        if (fabs(row[i + 1].value - 2 * row[i].value + row[i - 1].value) > pace.max_change)
            return false;
    return true;
}

static void add_if_near(Rows *rows, Row row, Pace pace) {
    if (rows->count == 0 || fabs(row.value - rows->items[rows->count - 1].value) <= pace.max_move)
        LIST_ADD(*rows, row);
}

// Adds the rows after `from`, up to the own row `to`. Other lines are left out if the table's own
// rows follow each other smoothly, and would not with those between them.
static void add_gap(Rows *joined, const Rows *all, int from, int to, Pace pace) {
    const int last = joined->count - 1;
    int after = to + 1;
    while (after < all->count && all->items[after].own_row < 0)
        after++;
    const Row ends[] = {all->items[to], all->items[min_int(after, all->count - 1)]};
    const int end_count = after < all->count ? 2 : 1;
    for (int i = 0; i < end_count; i++)
        LIST_ADD(*joined, ends[i]);
    const bool is_whole = is_smooth(joined, last, last + 1, pace);
    joined->count = last + 1;
    for (int i = from + 1; i < to; i++)
        add_if_near(joined, all->items[i], pace);
    LIST_ADD(*joined, ends[0]);
    if (is_whole && !is_smooth(joined, last, joined->count - 1, pace)) {
        joined->count = last + 1;
        LIST_ADD(*joined, ends[0]);
    }
}

static Rows join_rows(const Rows *all, Pace pace) {
    Rows joined = {0};
    int own = 0;
    while (all->items[own].own_row < 0)
        own++;
    for (int i = own; i >= 0; i--)
        add_if_near(&joined, all->items[i], pace);
    for (int i = 0; i < joined.count / 2; i++) {
        const Row swapped = joined.items[i];
        joined.items[i] = joined.items[joined.count - 1 - i];
        joined.items[joined.count - 1 - i] = swapped;
    }
    for (int next = own + 1; next < all->count; next++) {
        if (all->items[next].own_row < 0)
            continue;
        if (next == own + 1)
            LIST_ADD(joined, all->items[next]);
        else
            add_gap(&joined, all, own, next, pace);
        own = next;
    }
    for (int i = own + 1; i < all->count; i++)
        add_if_near(&joined, all->items[i], pace);
    return joined;
}

// In a joined row, each other column repeats the table's last value.
static void replace_rows(LogTable *table, const Rows *rows) {
    const int carrier = carrier_of(table);
    for (int i = 0; i < table->column_count; i++) {
        LogColumn *column = &table->column[i];
        double *own = column->values.items;
        int own_row = 0;
        column->values.items = NULL;
        column->values.count = column->values.capacity = 0;
        for (int row = 0; row < rows->count; row++) {
            own_row = max_int(own_row, rows->items[row].own_row);
            LIST_ADD(column->values, i == carrier ? rows->items[row].value : own[own_row]);
        }
        free(own);
    }
    table->lines.count = 0;
    table->is_joined = memory_zeroed((size_t)rows->count, sizeof(bool));
    for (int row = 0; row < rows->count; row++) {
        LIST_ADD(table->lines, rows->items[row].line);
        table->is_joined[row] = rows->items[row].own_row < 0;
    }
}

void log_tables_join(LineReader lines, LogTables *tables) {
    Rows all[LOG_MAX_TABLES] = {{0}};
    gather_rows(lines, tables, all);
    for (int i = 0; i < tables->count; i++) {
        LogTable *table = &tables->table[i];
        drop_lone_rows(&all[i]);
        // A log that is all on one line has no other rows.
        const bool is_one_line =
            table->lines.items[0] == table->lines.items[table->lines.count - 1];
        if (!is_one_line && all[i].items && all[i].count > table->lines.count) {
            Rows joined = join_rows(&all[i], pace_of(&table->column[carrier_of(table)]));
            if (joined.count > table->lines.count)
                replace_rows(table, &joined);
            free(joined.items);
        }
        free(all[i].items);
    }
}
