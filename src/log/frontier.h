// The best-first search's queue of hypotheses.
#ifndef JUMPTUNE_LOG_FRONTIER_H
#define JUMPTUNE_LOG_FRONTIER_H

#include "log/hypothesis.h"

// A longer queue keeps more unlikely hypotheses, which take time to expand.
enum { FRONTIER_SIZE = 48 };

// The hypotheses still to be expanded, best last, and the one that follows the most frames so far.
typedef struct {
    Hypothesis item[FRONTIER_SIZE];
    int count;
    Hypothesis furthest;
} Frontier;

// An empty frontier, with `fallback` as its furthest. Free it with free().
Frontier *frontier_make(const Hypothesis *fallback);

// A full frontier drops its worst.
void frontier_add(Frontier *frontier, const Hypothesis *hypothesis);

// Whether a full match has been found that no hypothesis of this complexity could beat.
bool frontier_can_prune(const Frontier *frontier, const Evidence *evidence, int complexity);

#endif
