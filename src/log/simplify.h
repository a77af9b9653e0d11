// Simplifies a hypothesis that follows a log, to the fewest settings and the roundest numbers.
#ifndef JUMPTUNE_LOG_SIMPLIFY_H
#define JUMPTUNE_LOG_SIMPLIFY_H

#include "log/hypothesis.h"

// Both need a hypothesis that follows every frame. The first drops settings that are not needed,
// resetting them to their values in `plain`. The second rounds the numbers.
void simplify_rules(Hypothesis *hypothesis, Evidence *evidence, const Settings *plain);
void simplify_numbers(Hypothesis *hypothesis, Evidence *evidence);

// Converts the hypothesis to give the same arc in another order. False if it cannot.
bool hypothesis_in_order(Hypothesis *hypothesis, Evidence *evidence, Order order);

// The total of significant digits in the settings in `which`, not counting the first of each.
int hypothesis_digits(const Hypothesis *hypothesis, SettingSet which);

#endif
