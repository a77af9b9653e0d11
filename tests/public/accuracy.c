// make accuracy GAMES=DIR: scans DIR/OWNER+NAME for each row of games.tsv.
//
// It prints each game whose result differs from the recorded one, the counts, and the processor
// time. With ACCURACY=record it also writes the results into games.tsv. With ACCURACY=measured it
// scans only the games that the reader was not developed on.
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum {
    COLUMN_REPOSITORY,
    COLUMN_HEIGHT = 4, // the first of the figures
    COLUMN_USE = 8,
    COLUMN_RESULT,
    COLUMN_COUNT
} Column;

typedef enum { GRADE_UNLABELLED, GRADE_RIGHT, GRADE_WRONG, GRADE_NOT_FOUND, GRADE_COUNT } Grade;

static const char *const GRADES[GRADE_COUNT] = {"-", "right", "wrong", "none"};

// A jump that ends exactly where it began may land a frame later in the game's floats. So the
// airtime may be a frame out, and the distance by as much as a frame is of a short jump.
static const struct {
    const char *name, *key;
    double relative_error, absolute_error;
} FIGURES[] = {{"height", "\"height\": ", 1e-3, 0},
               {"tap", "\"min_height\": ", 1e-3, 0},
               {"airtime", "\"air_frames\": ", 0, 1},
               {"distance", "\"distance\": ", 0.03, 0}};

enum { FIGURE_COUNT = sizeof FIGURES / sizeof *FIGURES, MAX_GAMES = 2000 };

typedef struct {
    int grades[FIGURE_COUNT][GRADE_COUNT];
    int wrong_without_doubt[FIGURE_COUNT];
    double milliseconds[MAX_GAMES];
    int games, missing, differing;
} Totals;

static double milliseconds_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    const double seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec);
    return seconds * 1e3 + (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

static Text scan(const char *program, const char *folder) {
    int ends[2];
    Text json = {0};
    char buffer[BUFSIZ];
    if (pipe(ends) != 0)
        exit(2);
    if (fork() == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        // The labels of pygame games are for a Rect that truncates.
        execl(program, program, "scan", folder, "--format", "json", "--assume", "rect-rounds=false",
              (char *)NULL);
        _exit(2);
    }
    close(ends[1]);
    for (ssize_t length; (length = read(ends[0], buffer, sizeof buffer)) > 0;)
        text_printf(&json, "%.*s", (int)length, buffer);
    close(ends[0]);
    wait(NULL);
    return json;
}

// The least of three, since other work on the machine can double the time of one scan.
static double time_scan(const char *program, const char *folder, Text *json) {
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        const double start = milliseconds_of_children();
        text_free(json);
        *json = scan(program, folder);
        least = fmin(least, milliseconds_of_children() - start);
    }
    return least;
}

static Grade grade(const char *json, int figure, const char *label) {
    if (*label == '\0')
        return GRADE_UNLABELLED;
    const char *at = strstr(json, FIGURES[figure].key);
    const double found = at ? strtod(at + strlen(FIGURES[figure].key), NULL) : 0;
    if (found == 0)
        return GRADE_NOT_FOUND;
    const double truth = strtod(label, NULL);
    const double allowed = FIGURES[figure].relative_error * truth + FIGURES[figure].absolute_error;
    return fabs(found - truth) <= allowed ? GRADE_RIGHT : GRADE_WRONG;
}

static Text judge(const char *json, char *const *cells, Totals *totals) {
    const bool is_sure = strstr(json, "\"doubts\": []");
    Text result = {0};
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        const Grade given = grade(json, figure, cells[COLUMN_HEIGHT + figure]);
        totals->grades[figure][given]++;
        totals->wrong_without_doubt[figure] += is_sure && given == GRADE_WRONG;
        text_printf(&result, "%s ", GRADES[given]);
    }
    text_add(&result, is_sure ? "sure" : "unsure");
    return result;
}

// Empty if the game is not in the folder.
static Text try_game(const char *program, const char *games, char *const *cells, Totals *totals) {
    Text folder = {0}, result = {0};
    const char *repository = cells[COLUMN_REPOSITORY];
    text_printf(&folder, "%s/%s", games, repository);
    folder.bytes[strlen(games) + 1 + strcspn(repository, "/")] = '+';
    if (access(folder.bytes, R_OK) == 0 && totals->games < MAX_GAMES) {
        Text json = {0};
        totals->milliseconds[totals->games++] = time_scan(program, folder.bytes, &json);
        result = judge(text_string(&json), cells, totals);
        text_free(&json);
    }
    totals->missing += result.length == 0;
    if (result.length > 0 && strcmp(result.bytes, cells[COLUMN_RESULT]) != 0) {
        printf("%s: %s, was %s\n", repository, result.bytes, cells[COLUMN_RESULT]);
        totals->differing++;
    }
    text_free(&folder);
    return result;
}

// False for a comment and for the heading.
static bool split_row(char *line, char **cells) {
    for (int i = 0; i < COLUMN_COUNT; i++) {
        cells[i] = line;
        line += strcspn(line, "\t");
        if (*line)
            *line++ = '\0';
    }
    return *cells[COLUMN_REPOSITORY] != '#' && strchr(cells[COLUMN_REPOSITORY], '/');
}

static int compare_numbers(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void print_totals(Totals *totals) {
    printf("\n%d games scanned, %d not in the folder; %d differ from the record\n\n", totals->games,
           totals->missing, totals->differing);
    printf("          right  not found  wrong  of those, with no doubt\n");
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        const int *grades = totals->grades[figure];
        printf("%-9s %5d %10d %6d %6d\n", FIGURES[figure].name, grades[GRADE_RIGHT],
               grades[GRADE_NOT_FOUND], grades[GRADE_WRONG], totals->wrong_without_doubt[figure]);
    }
    if (totals->games == 0)
        return;
    qsort(totals->milliseconds, (size_t)totals->games, sizeof(double), compare_numbers);
    printf("\nprocessor time, the least of three scans: median %.0f ms, worst %.0f ms\n",
           totals->milliseconds[totals->games / 2], totals->milliseconds[totals->games - 1]);
}

int main(int count, char **arguments) {
    static Totals totals;
    FILE *table = count >= 4 ? fopen(arguments[2], "r") : NULL;
    if (!table || *arguments[3] == '\0') {
        fputs("usage: make accuracy GAMES=DIR [ACCURACY=record|measured]\n", stderr);
        return 2;
    }
    const char *mode = count > 4 ? arguments[4] : "";
    Text recorded = {0};
    for (char line[BUFSIZ]; fgets(line, sizeof line, table);) {
        char *cells[COLUMN_COUNT];
        line[strcspn(line, "\n")] = '\0';
        text_add(&recorded, line);
        const bool is_game = split_row(line, cells);
        const bool is_wanted =
            strcmp(mode, "measured") != 0 || strcmp(cells[COLUMN_USE], mode) == 0;
        Text result = {0};
        if (is_game && is_wanted)
            result = try_game(arguments[1], arguments[3], cells, &totals);
        if (result.length > 0) {
            text_truncate(&recorded, recorded.length - strlen(cells[COLUMN_RESULT]));
            text_add(&recorded, result.bytes);
        }
        text_add_char(&recorded, '\n');
        text_free(&result);
    }
    fclose(table);
    print_totals(&totals);
    table = strcmp(mode, "record") == 0 ? fopen(arguments[2], "w") : NULL;
    if (table) {
        fputs(text_string(&recorded), table);
        fclose(table);
    }
    text_free(&recorded);
    return totals.differing > 0 && !table;
}
