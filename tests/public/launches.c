// make accuracy GAMES=DIR: lists the jumps of each game in launches.tsv, and grades the rows.
#include "game/fit/jump_list.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    Symbol game, file, kind;
    int line;
    double height; // 0 for none
} Label;

typedef struct {
    int games, labels, right, further, further_right; // of the labels that have a height
    int rows, wrong_without_doubt, not_launches;
    double worst_seconds;
} Totals;

static bool has_height(const ListedJump *jump, const Label *label) {
    return fabs(jump->reading.figures.of[METRIC_HEIGHT] - label->height) <= 1e-3 * label->height;
}

static bool is_at(const ListedJump *jump, const Label *label) {
    const size_t length = strlen(jump->statement.path), tail = strlen(label->file);
    return jump->statement.line == label->line && length >= tail &&
           strcmp(jump->statement.path + length - tail, label->file) == 0;
}

static void grade_label(const JumpList *list, const Label *label, Totals *totals) {
    const bool is_further = !symbol_is(label->kind, "ground");
    bool is_right = false;
    for (int i = 0; i < list->jumps.count; i++)
        is_right |= has_height(&list->jumps.items[i], label) &&
                    symbol_is(label->kind, jump_kind_name(list->jumps.items[i].kind));
    totals->labels++;
    totals->right += is_right;
    totals->further += is_further;
    totals->further_right += is_further && is_right;
}

// A label may name another line of the same launch, such as that of a function which it calls.
static void grade_row(const JumpList *list, const ListedJump *jump, const Label *labels, int count,
                      Totals *totals) {
    bool is_labelled = false, is_right = false;
    for (int i = 0; i < count; i++) {
        const bool may_be_it = is_at(jump, &labels[i]) ||
                               symbol_is(labels[i].kind, "ground") == (jump->kind == JUMP_GROUND);
        is_labelled |= is_at(jump, &labels[i]);
        is_right |= may_be_it && has_height(jump, &labels[i]);
    }
    const bool is_sure =
        jump_has_height(jump) && !jump_is_in_doubt(jump) && !jump_is_in_doubt(list->jumps.items);
    totals->rows++;
    totals->not_launches += !is_labelled && !is_right;
    totals->wrong_without_doubt += is_labelled && !is_right && is_sure;
    if (!is_right && (is_sure || !is_labelled))
        printf("%s:%d: %s\n", jump->statement.path, jump->statement.line,
               is_labelled ? "wrong, with no doubt" : "not a launch");
}

static void grade_game(const char *games, const Label *labels, int count, Totals *totals) {
    static Reading reading;
    static JumpList list;
    const size_t slash = strcspn(labels->game, "/");
    Symbol folder =
        symbol_printf("%s/%.*s+%s", games, (int)slash, labels->game, labels->game + slash + 1);
    Assumptions assumptions = {0};
    Error error;
    if (access(folder, R_OK) != 0)
        return;
    assumptions_add(&assumptions, "rect-rounds=false", &error);
    const clock_t start = clock();
    reading_make(folder, (ReadingOptions){.assumptions = &assumptions, .list = &list}, &reading,
                 &error);
    totals->worst_seconds = fmax(totals->worst_seconds, (double)(clock() - start) / CLOCKS_PER_SEC);
    totals->games++;
    for (int i = 0; i < count; i++)
        if (labels[i].height > 0)
            grade_label(&list, &labels[i], totals);
    for (int i = 0; i < list.jumps.count; i++)
        grade_row(&list, &list.jumps.items[i], labels, count, totals);
    reading_free(&reading);
    jump_list_free(&list);
    free(assumptions.items);
}

static Symbol next_cell(const char **at) {
    Symbol cell = symbol_from_span(*at, strcspn(*at, "\t\n"));
    *at += strlen(cell) + ((*at)[strlen(cell)] == '\t');
    return cell;
}

int main(int count, char **arguments) {
    LIST_OF(Label) labels = {0};
    Totals totals = {0};
    FILE *table = count == 3 ? fopen(arguments[1], "r") : NULL;
    if (!table)
        return 2;
    for (char line[BUFSIZ]; fgets(line, sizeof line, table);) {
        const char *at = line;
        Label label = {.game = next_cell(&at)};
        label.file = next_cell(&at);
        label.line = (int)strtol(next_cell(&at), NULL, 10);
        label.kind = next_cell(&at);
        label.height = strtod(next_cell(&at), NULL);
        if (label.line > 0)
            LIST_ADD(labels, label);
    }
    fclose(table);
    for (int first = 0, end = 0; first < labels.count; first = end) {
        while (end < labels.count && labels.items[end].game == labels.items[first].game)
            end++;
        grade_game(arguments[2], &labels.items[first], end - first, &totals);
    }
    printf("\nlaunches of %d games: %d of %d right, and %d of the %d that are not ground jumps\n",
           totals.games, totals.right, totals.labels, totals.further_right, totals.further);
    printf("%d rows: %d wrong with no doubt, %d not launches; worst processor time %.2f s\n",
           totals.rows, totals.wrong_without_doubt, totals.not_launches, totals.worst_seconds);
    free(labels.items);
    return 0;
}
