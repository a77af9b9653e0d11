// Trying each rule that could begin where a hypothesis departs from a log.
#ifndef JUMPTUNE_LOG_RULES_H
#define JUMPTUNE_LOG_RULES_H

#include "log/frontier.h"

// Adds to the frontier those that follow the log further.
void rules_try_all(const Hypothesis *parent, Evidence *evidence, Frontier *frontier);

// A slight drag, for least squares to start from.
Value rules_first_drag(const Settings *settings);

#endif
