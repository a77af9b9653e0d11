#include "design/root.h"

#include "base/common.h"
#include "physics/exact.h"
#include "settings/format.h"
#include "settings/parse.h"

#include <math.h>

// Ratios between one sample and the next. The first is small, to find which way the error falls.
#define FIRST_RATIO 1.04
#define MAX_RATIO 8.0

// A direction is given up after this many samples in a row that are worse, or too large to measure.
enum { MAX_BAD_SAMPLES = 6 };

// An error below the acceptable one divided by this is taken for rounding noise.
#define NOISE_DIVISOR 20

// The first step up from 0 is the typical value divided by this, so as not to skip a root near 0.
#define FIRST_STEP_DIVISOR 64

typedef struct {
    const RootProblem *problem;
    Root root;
    Sample nearest; // valid or not
    double first_value;
    bool is_stopped;
} Search;

static double error_of(const Search *search, Sample sample) {
    return sample.value - search->problem->target;
}

static bool is_nearer(const Search *search, Sample sample, Sample than) {
    return !(fabs(error_of(search, than)) <= fabs(error_of(search, sample)));
}

static bool is_within(const Search *search, Sample sample, double tolerance) {
    return fabs(error_of(search, sample)) <= tolerance;
}

static bool brackets(const Search *search, Sample a, Sample b) {
    return error_of(search, a) * error_of(search, b) < 0;
}

static bool is_between(double at, Sample a, Sample b) {
    return at > fmin(a.at, b.at) && at < fmax(a.at, b.at);
}

static bool is_done(const Search *search) {
    const Root *root = &search->root;
    return root->is_found || search->is_stopped ||
           (search->problem->accepts_step && root->has_step && root->above.is_valid);
}

// A faster round_to_digits(at, DIGITS_DATA), which would take most of a search's time. Powers of
// ten up to 1e22 are exact in a double, so the quotient equals what strtod would give.
static double round_to_data_digits(double at) {
    double shift = pow(10, fmin(22, DIGITS_DATA - 1 - floor(log10(at))));
    return round(at * shift) / shift;
}

// Only values that can be printed and typed back in are ever tried.
static double nearest_allowed(const RootProblem *problem, double at) {
    at = fmin(fmax(at, problem->low), problem->high);
    if (problem->grid > 0) {
        double steps = fmax(round(at / problem->grid), ceil(problem->low / problem->grid));
        return exact_denoise(steps * problem->grid, steps * problem->grid);
    }
    return at < SMALLEST_MAGNITUDE ? problem->low : round_to_data_digits(at);
}

static Sample take_sample(Search *search, double at) {
    Sample sample = search->problem->evaluate(search->problem->context, at);
    Root *root = &search->root;
    if (isnan(sample.value)) {
        search->is_stopped = true;
        return sample;
    }
    if (isnan(search->nearest.value))
        search->first_value = sample.value;
    if (is_nearer(search, sample, search->nearest))
        search->nearest = sample;
    if (sample.is_valid == root->best.is_valid ? is_nearer(search, sample, root->best)
                                               : sample.is_valid)
        root->best = sample;
    root->is_flat = root->is_flat && sample.value == search->first_value &&
                    root->best.is_valid == sample.is_valid;
    root->is_found =
        root->best.is_valid && is_within(search, root->best, search->problem->tolerance);
    return sample;
}

static void accept_best(Search *search) {
    Root *root = &search->root;
    root->is_found |=
        root->best.is_valid && is_within(search, root->best, search->problem->acceptable);
}

// Where the line through two samples meets the target; NAN unless that is between a and b.
static double secant(const Search *search, Sample older, Sample newer, Sample a, Sample b) {
    const double grid = search->problem->grid;
    double at =
        newer.at - error_of(search, newer) * (newer.at - older.at) / (newer.value - older.value);
    if (!is_between(at, a, b))
        return NAN;
    // On a grid it may round onto an end, and the next point in is then the one to try.
    return nearest_allowed(search->problem,
                           fmin(fmax(at, fmin(a.at, b.at) + grid), fmax(a.at, b.at) - grid));
}

// Secant steps while they at least halve the error, and bisection when they do not.
static void refine(Search *search, Sample a, Sample b) {
    const RootProblem *problem = search->problem;
    Sample older = a, newer = b;
    bool is_converging = true;
    for (int too_large = 0; !search->root.is_found && too_large < MAX_BAD_SAMPLES;) {
        double at = is_converging ? secant(search, older, newer, a, b) : NAN;
        if (!is_between(at, a, b))
            at = nearest_allowed(problem, (a.at + b.at) / 2);
        if (!is_between(at, a, b))
            break;
        double least = fmin(fabs(error_of(search, a)), fabs(error_of(search, b)));
        older = newer;
        newer = take_sample(search, at);
        if (search->is_stopped || (!newer.is_valid && is_within(search, newer, problem->tolerance)))
            return;
        too_large += isinf(newer.value) != 0;
        is_converging = fabs(error_of(search, newer)) <= least / 2;
        // What is left is rounding noise, which bisection would not reduce.
        if (!is_converging && least <= problem->acceptable / NOISE_DIVISOR)
            break;
        *(brackets(search, a, newer) ? &b : &a) = newer;
    }
    accept_best(search);
    if (!search->root.has_step || !search->root.above.is_valid) {
        search->root.has_step = true;
        search->root.below = a.value < b.value ? a : b;
        search->root.above = a.value < b.value ? b : a;
    }
}

static double step_from(const RootProblem *problem, double at, double ratio) {
    if (at == 0)
        return ratio > 1 ? nearest_allowed(
                               problem, fmax(problem->grid, problem->typical / FIRST_STEP_DIVISOR))
                         : 0;
    return nearest_allowed(problem, ratio > 1 ? fmax(at * ratio, at + problem->grid)
                                              : fmin(at * ratio, at - problem->grid));
}

static double limit_ratio(double ratio) {
    return fmin(MAX_RATIO, fmax(1 / MAX_RATIO, ratio));
}

// Fits a power law through two samples, since a height is roughly a power of any setting, and gives
// where it meets the target. Gives `newer.at` if that is against `goes_up`.
static double extrapolate(const Search *search, Sample older, Sample newer, bool goes_up) {
    double power = log(newer.value / older.value) / log(newer.at / older.at);
    double ratio = pow(search->problem->target / newer.value, 1 / power);
    if (!(goes_up ? ratio > 1 : ratio < 1))
        return newer.at;
    return nearest_allowed(search->problem, newer.at * limit_ratio(ratio));
}

// Extrapolates while that at least halves the error, and otherwise takes growing steps.
static void bracket(Search *search, Sample older, Sample newer, bool goes_up) {
    double ratio = goes_up ? FIRST_RATIO : 1 / FIRST_RATIO;
    bool is_converging = true;
    for (int bad = 0; !is_done(search) && bad < MAX_BAD_SAMPLES;) {
        double at = is_converging ? extrapolate(search, older, newer, goes_up) : newer.at;
        if (at == newer.at) {
            at = step_from(search->problem, newer.at, ratio);
            ratio = limit_ratio(pow(ratio, 3));
        }
        if (at == newer.at)
            return;
        older = newer;
        newer = take_sample(search, at);
        if (brackets(search, older, newer)) {
            refine(search, older, newer);
            return;
        }
        // Until some sample can be measured, there is no telling which way is better.
        bool has_measured = isfinite(search->nearest.value);
        if (has_measured && isinf(newer.value) && isinf(older.value))
            return;
        bool is_bad =
            isinf(newer.value) || fabs(error_of(search, newer)) > fabs(error_of(search, older));
        bad = has_measured && is_bad ? bad + 1 : 0;
        is_converging = fabs(error_of(search, newer)) <= fabs(error_of(search, older)) / 2;
    }
}

static void bracket_both_ways(Search *search, Sample start) {
    Sample next = take_sample(search, step_from(search->problem, start.at, FIRST_RATIO));
    double improvement = fabs(error_of(search, start)) - fabs(error_of(search, next));
    bool goes_up = improvement > 0 || (!(improvement < 0) && !(error_of(search, start) > 0));
    if (brackets(search, start, next))
        refine(search, start, next);
    for (int turn = 0; turn < 2; turn++, goes_up = !goes_up)
        bracket(search, goes_up ? start : next, goes_up ? next : start, goes_up);
}

// Samples at equal ratios from `from` to `to`, and refines every bracket between them.
static void scan(Search *search, double from, double to, int count) {
    Sample last = {NAN, NAN, false};
    for (int i = 0; i <= count && !is_done(search) && !isinf(last.value); i++) {
        double at = nearest_allowed(search->problem, from * pow(to / from, (double)i / count));
        if (at == last.at)
            continue;
        Sample next = take_sample(search, at);
        if (brackets(search, last, next))
            refine(search, last, next);
        last = next;
    }
    accept_best(search);
}

// A threshold, such as that of a cut, gives a height a discontinuity for each frame of the rise.
// In a rise of 10 to 1,000 frames those are from 10 % to 0.1 % of a setting apart, which is the
// spread of these widths.
static void scan_near_best(Search *search) {
    static const double WIDTHS[] = {1.1, 4, 1.5, 1.02, 1.002};
    enum { FEW_SAMPLES = 8, MANY_SAMPLES = 96 };
    const RootProblem *problem = search->problem;
    for (int i = 0; i < COUNT_OF(WIDTHS) && !search->root.is_flat; i++) {
        double centre = search->nearest.at > 0 ? search->nearest.at : problem->typical;
        scan(search, centre / WIDTHS[i], centre * WIDTHS[i],
             problem->scan == SCAN_NEAR ? FEW_SAMPLES : MANY_SAMPLES);
    }
}

Root root_find(const RootProblem *problem) {
    // Samples 1 % apart.
    enum { WIDE_RATIO = 10000, WIDE_SAMPLES = 900 };
    const Sample none = {problem->start, NAN, false};
    Search search = {.problem = problem, .root = {.best = none, .is_flat = true}, .nearest = none};
    Sample start = take_sample(&search, nearest_allowed(problem, problem->start));
    if (!is_done(&search))
        bracket_both_ways(&search, start);
    if (problem->scan >= SCAN_NEAR)
        scan_near_best(&search);
    double centre = start.at > 0 ? start.at : problem->typical;
    if (problem->scan == SCAN_WIDE) {
        scan(&search, centre, centre * WIDE_RATIO, WIDE_SAMPLES);
        scan(&search, centre, centre / WIDE_RATIO, WIDE_SAMPLES);
    }
    accept_best(&search);
    return search.root;
}
