// Trying each rule that could begin where a hypothesis departs from a log.
#ifndef JUMPTUNE_LOG_RULES_H
#define JUMPTUNE_LOG_RULES_H

#include "log/frontier.h"

// Adds one rule at a time to `parent`, and puts the results that follow more frames on the
// frontier.
void rules_try_all(const Hypothesis *parent, Evidence *evidence, Frontier *frontier);

// A slight drag, for least squares to start from.
Value rules_initial_drag(const Settings *settings);

#endif
