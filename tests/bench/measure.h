// Timing commands, and reporting each figure against its limit.
#ifndef JUMPTUNE_TESTS_BENCH_MEASURE_H
#define JUMPTUNE_TESTS_BENCH_MEASURE_H

#include "base/text.h"

enum { MAX_SAMPLES = 1024 };

typedef struct {
    double value[MAX_SAMPLES];
    int count;
} Samples;

double median(Samples *samples);
void report(const char *what, double ours, const char *unit, double limit, Phrase basis);
bool has_missed(void);

typedef struct {
    double milliseconds, kibibytes;
} Cost;

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// The command must end with `status`; with 0 for cost_of.
Cost cost_with_status(int runs, int status, const char *const *words);
Cost cost_of(int runs, const char *const *words);

typedef struct {
    Cost first, second;
    double ratio; // the median of the second's time over the first's
} Comparison;

// Runs the two in turn, so that a change in the machine's load affects both.
Comparison compare_costs(const char *const *first, const char *const *second);

// scan.c
void measure_scan(void);

// solve.c
void measure_solver(void);

// fit.c
void measure_fit(void);

// levels.c
void measure_levels(void);

#endif
