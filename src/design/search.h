// Finds where a function of one number meets a target.
//
// The function need be neither continuous nor monotonic. The search walks outwards from the start
// until the error changes sign, then closes in. If that ends at a step in the function, it combs
// the neighbourhood for another crossing. Every answer is a value that was really measured.
#ifndef JUMPTUNE_DESIGN_SEARCH_H
#define JUMPTUNE_DESIGN_SEARCH_H

#include <stdbool.h>

typedef struct {
    double at;
    double reached;
} Sample;

typedef struct {
    // NAN where there is no answer; INFINITY for more than can be measured.
    double (*measure)(void *context, double at);
    void *context;
    double target;
    double tolerance; // stop as soon as the error is this small
    double enough;    // accept this error when no closer one can be had
    double start;
    double typical; // where to look when the start is 0
    double low, high;
    double grid;    // 0 for any value
    int comb_teeth; // samples in each pass of the comb
    bool rakes;     // as a last resort, goes finely over four orders of magnitude each way
} Search;

typedef struct {
    bool hit;
    Sample best;
    bool stepped; // the target lies in a step between these two neighbours
    Sample under, over;
    bool flat; // every sample was the same
} Finding;

Finding search_run(const Search *search);

#endif
