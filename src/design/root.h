// Finds where a function of one positive number meets a target.
//
// The function need be neither continuous nor monotonic, so there are three stages:
//   bracket  step outwards from the start until the error changes sign;
//   refine   narrow that bracket by the secant method, with bisection as its fallback;
//   scan     if it closed on a discontinuity, or none was found, sample a range for other brackets.
// Every answer is a value that was really evaluated.
#ifndef JUMPTUNE_DESIGN_ROOT_H
#define JUMPTUNE_DESIGN_ROOT_H

#include <stdbool.h>

typedef struct {
    double at;
    double value;  // INFINITY if too large to measure; NAN to end the search
    bool is_valid; // an invalid sample guides the search, but is never its answer
} Sample;

typedef enum {
    SCAN_NONE,
    SCAN_NEAR, // a few samples round the best value so far
    SCAN_FINE, // many samples there
    SCAN_WIDE  // and then four orders of magnitude each way from the start
} ScanLevel;
_Static_assert(SCAN_NONE < SCAN_NEAR && SCAN_NEAR < SCAN_FINE && SCAN_FINE < SCAN_WIDE,
               "each level includes those before it");

typedef struct {
    Sample (*evaluate)(void *context, double at);
    void *context;
    double target;
    double tolerance;  // stop as soon as the error is this small
    double acceptable; // accept this error when no smaller one can be had
    double start;
    double typical; // where to look when the start is 0
    double low, high;
    double grid;       // 0 for any value
    bool accepts_step; // stop at two neighbouring values that have the target between them
    ScanLevel scan;
} RootProblem;

typedef struct {
    bool is_found;
    Sample best;
    bool has_step; // the target lies between the neighbouring samples `below` and `above`
    Sample below, above;
    bool is_flat; // every sample had the same value
} Root;

Root root_find(const RootProblem *problem);

// root_step.c: the number with the fewest digits in the middle half of a step of the function. A
// search may end on the very edge of a step, where a game's floats could round onto the next.
double root_middle_of_step(const RootProblem *problem, Sample step);

#endif
