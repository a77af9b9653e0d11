#include "bench/measure.h"

#include "support/tty.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static int missed;

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(Samples *samples) {
    qsort(samples->value, (size_t)samples->count, sizeof(double), compare_doubles);
    return samples->value[samples->count / 2];
}

void report(const char *what, double ours, const char *unit, double limit, Phrase basis) {
    bool met = ours <= limit;
    missed += !met;
    printf("%-6s %-34s %9.4g %-6s limit %-8.4g %s\n", met ? "ok" : "MISSED", what, ours, unit,
           limit, basis.text);
    fflush(stdout);
}

bool has_missed(void) {
    return missed > 0;
}

// Run directly, since a shell would cost as much as the command does.
Cost cost_with_status(int runs, int status, const char *const *words) {
    Samples times = {0};
    Cost cost = {0};
    for (int i = 0; i < runs; i++) {
        struct rusage usage;
        int wait_status;
        double start = seconds_now();
        pid_t child = fork();
        if (child == 0) {
            char *copies[16] = {0};
            for (int w = 0; words[w]; w++)
                copies[w] = strdup(words[w]);
            if (freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr) && copies[0])
                execvp(copies[0], copies);
            _exit(127);
        }
        if (wait4(child, &wait_status, 0, &usage) != child || !WIFEXITED(wait_status) ||
            WEXITSTATUS(wait_status) != status)
            FAIL_TEST("%s %s failed", words[0], words[1]);
        times.value[times.count++] = 1000 * (seconds_now() - start);
        cost.kibibytes = (double)usage.ru_maxrss;
    }
    cost.milliseconds = median(&times);
    return cost;
}

Cost cost_of(int runs, const char *const *words) {
    return cost_with_status(runs, 0, words);
}

Comparison compare_costs(const char *const *first, const char *const *second) {
    enum { PAIRS = 9 };
    Samples firsts = {0}, seconds = {0}, ratios = {0};
    Comparison comparison = {0};
    for (int i = 0; i < PAIRS; i++) {
        comparison.first = cost_of(1, first);
        comparison.second = cost_of(1, second);
        firsts.value[firsts.count++] = comparison.first.milliseconds;
        seconds.value[seconds.count++] = comparison.second.milliseconds;
        ratios.value[ratios.count++] =
            comparison.second.milliseconds / comparison.first.milliseconds;
    }
    comparison.first.milliseconds = median(&firsts);
    comparison.second.milliseconds = median(&seconds);
    comparison.ratio = median(&ratios);
    return comparison;
}
