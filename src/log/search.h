// Finding which rules a log shows.
//
// The simplest jump is fitted to as many frames as follow it. Then each rule that could begin near
// the first frame that departs is added in turn, and those that follow furthest are taken further.
#ifndef JUMPTUNE_LOG_SEARCH_H
#define JUMPTUNE_LOG_SEARCH_H

#include "log/hypothesis.h"

// For the order, substeps and rounding of `settings`. The result follows every frame, or else the
// most.
Hypothesis search_from_scratch(const Settings *settings, Evidence *evidence);

// Takes it further, after a jump has been added to the evidence.
Hypothesis search_on(const Hypothesis *hypothesis, Evidence *evidence);

#endif
