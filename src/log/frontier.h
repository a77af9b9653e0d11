// The best-first search's queue of hypotheses.
#ifndef JUMPTUNE_LOG_FRONTIER_H
#define JUMPTUNE_LOG_FRONTIER_H

#include "log/hypothesis.h"

enum { FRONTIER_SIZE = 48 };

// The hypotheses that are yet to be taken further, best last; and the one that has got furthest.
typedef struct {
    Hypothesis item[FRONTIER_SIZE];
    int count;
    Hypothesis furthest;
} Frontier;

// To be freed with free.
Frontier *frontier_make(const Hypothesis *nearest);

// A full frontier drops its worst.
void frontier_add(Frontier *frontier, const Hypothesis *hypothesis);

// Whether a hypothesis of this complexity could be no better than a match that has been found.
bool frontier_outdoes(const Frontier *frontier, const Evidence *evidence, int complexity);

#endif
