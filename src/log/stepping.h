// Finds how a logged game steps: its order, its rounding and its substeps. A "stepping" is one
// combination of these.
#ifndef JUMPTUNE_LOG_STEPPING_H
#define JUMPTUNE_LOG_STEPPING_H

#include "log/hypothesis.h"

// The budget of one thorough search, in simulated frames.
enum { WORK_PER_STEPPING = 800000 };

// Runs the search for rules under each stepping, and returns the best result. If the evidence has
// an air jump, its first two jumps are left pointing into `moved`, which must outlive it.
Hypothesis stepping_search(const Settings *plain, Evidence *evidence, LoggedJump moved[2]);

#endif
