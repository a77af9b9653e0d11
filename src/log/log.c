// Reads a log and chooses the column that holds the height.
#include "log/log.h"

#include "io/textfile.h"
#include "log/line.h"
#include "log/moves.h"
#include "log/timing.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const LogTable *table;
    const LogColumn *column;
    Positions positions;
    LoggedJumps jumps;
} Candidate;

typedef struct {
    Candidate item[LOG_MAX_TABLES * LOG_MAX_COLUMNS];
    int count;
} Candidates;

static double noise_of(const LogColumn *column) {
    // A 32-bit position is off by a few of its last bits after a jump's worth of additions.
    const double float_error = 4e-7;
    double largest = 0;
    for (int i = 0; i < column->values.count; i++)
        largest = fmax(largest, fabs(column->values.items[i]));
    return log_column_step(column) / 2 + float_error * largest;
}

static int evidence_of(const Candidate *candidate) {
    return jumps_evidence(candidate->positions, &candidate->jumps);
}

// Finds the jumps in a column. Tries both signs for "up", and keeps the one with more evidence.
static Candidate candidate_of(const LogTable *table, const LogColumn *column) {
    Candidate up = {table,
                    column,
                    {column->values.items, column->values.count, 1, noise_of(column)},
                    {0}},
              down = up;
    down.positions.up = -1;
    up.jumps = jumps_find(up.positions);
    down.jumps = jumps_find(down.positions);
    const bool is_up = evidence_of(&up) >= evidence_of(&down);
    free(is_up ? down.jumps.items : up.jumps.items);
    return is_up ? up : down;
}

// The squared correlation with the moves above which a column is a speed. It is below 1 to allow
// for rounded numbers.
#define MIN_SPEED_CORRELATION 0.9

// Whether `column` is the speed of `position`: proportional to the moves of its first jump, on the
// same row or one row later.
static bool is_speed_of(const LogColumn *column, const Candidate *position) {
    const LoggedJump *jump = &position->jumps.items[0];
    const double *heights = position->column->values.items, *speeds = column->values.items;
    for (int lag = 0; lag <= 1; lag++) {
        double products = 0, moves = 0, squares = 0;
        for (int row = jump->start + 1; row < jump->start + jump->frames; row++) {
            double move = heights[row + lag] - heights[row + lag - 1];
            products += move * speeds[row];
            moves += move * move;
            squares += speeds[row] * speeds[row];
        }
        if (products * products > MIN_SPEED_CORRELATION * moves * squares)
            return true;
    }
    return false;
}

static bool has_named_height(const LogTable *table) {
    for (int i = 0; i < table->column_count; i++)
        if (log_column_is_height(&table->column[i]))
            return true;
    return false;
}

// The word at or after `*at`, which is then moved past it. Empty at the end of the text.
static Phrase next_word(const char **at) {
    while (**at && !isalpha((unsigned char)**at))
        (*at)++;
    const char *start = *at;
    while (isalnum((unsigned char)**at) || **at == '_')
        (*at)++;
    return phrase("%.*s", (int)(*at - start), start);
}

static bool has_word(const LogTable *table, const char *word) {
    for (const char *at = table->first_line.text; *at;)
        if (strcasecmp(next_word(&at).text, word) == 0)
            return true;
    return false;
}

// By the column's number or name, or by a word in its lines, such as the name of a body.
static bool is_chosen(const LogTable *table, const LogColumn *column, const char *wanted) {
    char *end;
    const long number = strtol(wanted, &end, 10);
    if (*end == '\0' && end > wanted)
        return number == column - table->column + 1;
    if (strcasecmp(column->name.text, wanted) == 0)
        return true;
    if (column->is_clock || (has_named_height(table) && !log_column_is_height(column)))
        return false;
    for (int i = 0; i < table->column_count; i++)
        if (strcasecmp(table->column[i].name.text, wanted) == 0)
            return false;
    return !table->has_headings && *wanted && has_word(table, wanted);
}

// A word in the candidate's lines that is in no other's; empty if there is none.
static Phrase own_word(const Candidate *candidate, const Candidates *candidates) {
    for (const char *at = candidate->table->first_line.text; *at;) {
        const Phrase word = next_word(&at);
        bool is_shared = false;
        for (int i = 0; i < candidates->count; i++)
            is_shared |=
                &candidates->item[i] != candidate && has_word(candidates->item[i].table, word.text);
        if (!is_shared)
            return word;
    }
    return (Phrase){""};
}

static Phrase name_of(const Candidate *candidate, const Candidates *candidates) {
    const Phrase word = own_word(candidate, candidates);
    if (*word.text)
        return phrase("%s from line %d", word.text, candidate->table->lines.items[0]);
    int number = (int)(candidate->column - candidate->table->column) + 1;
    return phrase(*candidate->column->name.text ? "%d (%s) from line %d" : "%d%s from line %d",
                  number, candidate->column->name.text, candidate->table->lines.items[0]);
}

// Returns how many columns were looked at.
static int find_candidates(const LogTables *tables, const char *wanted, bool must_be_named,
                           Candidates *candidates) {
    int looked_at = 0;
    for (const LogTable *table = tables->table; table < tables->table + tables->count; table++) {
        for (const LogColumn *column = table->column; column < table->column + table->column_count;
             column++) {
            if (wanted ? !is_chosen(table, column, wanted)
                       : column->is_clock || (must_be_named && !log_column_is_height(column)))
                continue;
            looked_at++;
            Candidate candidate = candidate_of(table, column);
            if (candidate.jumps.count > 0)
                candidates->item[candidates->count++] = candidate;
        }
    }
    return looked_at;
}

// Where no column that is named as a height has a jump, the others are tried. A table with such a
// column is taken at its word, unless it is short, as one of occasional messages is.
static void find_in_longer_tables(const LogTables *tables, Candidates *candidates) {
    int named_rows = 0;
    for (int i = 0; i < tables->count; i++)
        if (has_named_height(&tables->table[i]))
            named_rows = max_int(named_rows, tables->table[i].lines.count);
    find_candidates(tables, NULL, false, candidates);
    int kept = 0;
    for (int i = 0; i < candidates->count; i++) {
        if (candidates->item[i].table->lines.count > 2 * named_rows)
            candidates->item[kept++] = candidates->item[i];
        else
            free(candidates->item[i].jumps.items);
    }
    candidates->count = kept;
}

// The lines of two states, such as a rise and a fall, are each joined by the other's.
static bool is_joined_into(const LogTable *table, const LogTable *other) {
    int shared = 0;
    for (int row = 0, at = 0; row < table->lines.count; row++) {
        while (at + 1 < other->lines.count && other->lines.items[at] < table->lines.items[row])
            at++;
        shared += other->lines.items[at] == table->lines.items[row];
    }
    if (shared <= table->lines.count / 2)
        return false;
    return other->lines.count == table->lines.count ? other < table
                                                    : other->lines.count > table->lines.count;
}

static bool rules_out(const Candidate *other, const Candidate *candidate) {
    if (other->table == candidate->table)
        return is_speed_of(candidate->column, other);
    // Numbers in other messages may rise and fall by chance, but do not slow frame after frame.
    enum { CLEAR_LEAD = 4 };
    if (evidence_of(other) > CLEAR_LEAD * evidence_of(candidate))
        return true;
    if (evidence_of(candidate) > CLEAR_LEAD * evidence_of(other))
        return false;
    return other->table->lines.count > 2 * candidate->table->lines.count ||
           is_joined_into(candidate->table, other->table);
}

static bool is_ruled_out(const Candidate *candidate, const Candidates *candidates) {
    for (const Candidate *other = candidates->item; other < candidates->item + candidates->count;
         other++)
        if (other != candidate && rules_out(other, candidate))
            return true;
    return false;
}

static bool choose(const Candidates *candidates, const Candidate **chosen, Error *error) {
    Text names = {0};
    Phrase example = {""};
    int count = 0;
    for (const Candidate *candidate = candidates->item;
         candidate < candidates->item + candidates->count; candidate++) {
        if (is_ruled_out(candidate, candidates))
            continue;
        text_printf(&names, "%s%s", count++ > 0 ? ", or " : "",
                    name_of(candidate, candidates).text);
        *chosen = candidate;
        if (!*example.text)
            example = own_word(candidate, candidates);
    }
    if (count > 1)
        error_set(error, STATUS_BAD_INPUT,
                  "the height could be column %s; choose with --column%s%s", names.bytes,
                  *example.text ? " " : "", example.text);
    text_free(&names);
    return count == 1 ||
           (count == 0 && FAIL_AS(ERROR_NO_JUMP, error, STATUS_NO_ANSWER,
                                  "there is no jump in it: no column rises, slows and turns back"));
}

static void *copy_of(const void *items, int count, size_t size) {
    return memcpy(memory_resize(NULL, (size_t)count, size), items, (size_t)count * size);
}

static void take_column(Log *log, const Candidate *chosen) {
    const LogTable *table = chosen->table;
    *log = (Log){.count = table->lines.count,
                 .step = log_column_step(chosen->column),
                 .noise = chosen->positions.noise,
                 .is_summed = chosen->column->is_summed};
    log->heights = copy_of(chosen->column->values.items, log->count, sizeof(double));
    log->lines = copy_of(table->lines.items, log->count, sizeof(int));
    for (int row = 0; row < log->count; row++)
        log->heights[row] *= chosen->positions.up;
    for (int i = 0; i < chosen->jumps.count; i++)
        LIST_ADD(log->jumps, chosen->jumps.items[i]);
    for (const LogColumn *column = table->column;
         column < table->column + table->column_count && !log->speeds; column++)
        if (column != chosen->column && !table->is_joined && is_speed_of(column, chosen))
            log->speeds = copy_of(column->values.items, log->count, sizeof(double));
}

// Whether the chosen column seems to be the fraction of a number with a decimal comma. Such digits
// vary at random and can look like short jumps, so this checks for jumps in the column before.
static bool is_fraction_column(const Candidate *chosen) {
    if (chosen->column == chosen->table->column || !chosen->column[-1].is_before_comma)
        return false;
    const Candidate before = candidate_of(chosen->table, chosen->column - 1);
    const bool is_better = 2 * evidence_of(&before) > evidence_of(chosen);
    free(before.jumps.items);
    return is_better;
}

static bool has_comma_between_digits(const LogTable *table) {
    for (int i = 0; i < table->column_count; i++)
        if (table->column[i].is_before_comma)
            return true;
    return false;
}

// Whether the table's commas between digits can be decimal commas.
static bool allows_decimal_commas(const LogTable *table) {
    for (int i = 0; i < table->column_count; i++) {
        const LogColumn *column = &table->column[i];
        if (column->has_point && !column->is_clock)
            return false;
        if (i > 0 && column[-1].is_before_comma &&
            (column->is_before_comma ||
             (table->has_headings && strcmp(column->name.text, column[-1].name.text) != 0)))
            return false;
    }
    return true;
}

// Whether a column before a comma shows that the comma is a decimal one. `chosen` may be NULL.
static bool shows_decimal_comma(const LogTable *table, const LogColumn *column,
                                const Candidate *chosen) {
    if (!chosen)
        return true;
    // "y=12" and "y=12,5" are lines of two shapes, and the whole numbers may have been chosen.
    if (chosen->table != table)
        return !has_comma_between_digits(chosen->table) ||
               (*column->name.text && strcmp(column->name.text, chosen->column->name.text) == 0);
    return column[1].has_leading_zero || chosen->column->is_before_comma ||
           is_fraction_column(chosen);
}

static bool suggests_decimal_commas(const LogTables *tables, const Candidate *chosen) {
    for (const LogTable *table = tables->table; table < tables->table + tables->count; table++) {
        if (!allows_decimal_commas(table))
            continue;
        for (int i = 0; i + 1 < table->column_count; i++)
            if (table->column[i].is_before_comma &&
                shows_decimal_comma(table, &table->column[i], chosen))
                return true;
    }
    return false;
}

// One attempt at parsing. If it sets `*has_decimal_commas`, `log` is not filled in, and the caller
// must parse again.
static bool parse_with(const Text *text, const char *column, bool *has_decimal_commas, Log *log,
                       Error *error) {
    LogTables *tables = memory_resize(NULL, 1, sizeof *tables);
    Candidates candidates = {.count = 0};
    const Candidate *chosen = NULL;
    bool ok = log_tables_read(text, *has_decimal_commas, tables, error);
    if (ok && find_candidates(tables, column, true, &candidates) == 0 && column)
        ok =
            FAIL(error, STATUS_BAD_INPUT,
                 "it has no column \"%.40s\"; give a label, a heading, or a number from 1", column);
    if (ok && !column && candidates.count == 0)
        find_in_longer_tables(tables, &candidates);
    if (ok && candidates.count == 0 && log_sum_moves(tables))
        find_candidates(tables, column, false, &candidates);
    ok = ok && choose(&candidates, &chosen, error);
    *has_decimal_commas =
        !*has_decimal_commas && suggests_decimal_commas(tables, ok ? chosen : NULL);
    if (ok && !*has_decimal_commas) {
        take_column(log, chosen);
        ok = log_find_timing(log, chosen->table, error);
        if (!ok)
            log_free(log);
    }
    for (int i = 0; i < candidates.count; i++)
        free(candidates.item[i].jumps.items);
    log_tables_free(tables);
    free(tables);
    return ok;
}

bool log_parse(const Text *text, const char *column, Log *log, Error *error) {
    bool has_decimal_commas = false;
    bool ok = parse_with(text, column, &has_decimal_commas, log, error);
    return has_decimal_commas ? parse_with(text, column, &has_decimal_commas, log, error) : ok;
}

bool log_read(const char *path, const char *column, Log *log, Error *error) {
    TextFile file;
    if (!textfile_read(strcmp(path, "-") == 0 ? "/dev/stdin" : path, LOG_LIMIT_MEBIBYTES, &file,
                       error))
        return false;
    bool ok = log_parse(&file.text, column, log, error);
    if (!ok)
        error_prefix(error, "%s: ", path);
    text_free(&file.text);
    return ok;
}

void log_free(Log *log) {
    free(log->heights);
    free(log->speeds);
    free(log->lines);
    free(log->jumps.items);
    *log = (Log){0};
}
