// Finding how a logged game steps: its order, its rounding and its substeps.
#ifndef JUMPTUNE_LOG_STEPPING_H
#define JUMPTUNE_LOG_STEPPING_H

#include "log/hypothesis.h"

// In frames flown: what one thorough search may spend.
enum { WORK_PER_STEPPING = 800000 };

// Searches each way of stepping for the rules that give the evidence. If that has an air jump, its
// first two jumps are left pointing into `moved`.
Hypothesis stepping_search(const Settings *plain, Evidence *evidence, LoggedJump moved[2]);

#endif
