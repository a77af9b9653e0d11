// A best-first search for the rules, such as a cut or a fall gravity, that a log shows.
//
// The simplest jump is fitted to as many frames as follow it. Then each rule that could begin near
// the first frame that departs is added in turn, and the best of the results are expanded in the
// same way.
#ifndef JUMPTUNE_LOG_SEARCH_H
#define JUMPTUNE_LOG_SEARCH_H

#include "log/hypothesis.h"

// Searches with the order, substeps and rounding of `settings`. Returns the hypothesis that follows
// the most frames.
Hypothesis search_from_scratch(const Settings *settings, Evidence *evidence);

// Searches on from a hypothesis, for example after a jump has been added to the evidence.
Hypothesis search_resume(const Hypothesis *hypothesis, Evidence *evidence);

#endif
