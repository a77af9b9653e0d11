// Among the hypotheses that follow a log, the one with the fewest settings and the roundest
// numbers.
#ifndef JUMPTUNE_LOG_SIMPLIFY_H
#define JUMPTUNE_LOG_SIMPLIFY_H

#include "log/hypothesis.h"

// For one that follows every frame. `plain` has the values of settings that are not in use.
void simplify_rules(Hypothesis *hypothesis, Evidence *evidence, const Settings *plain);
void simplify_numbers(Hypothesis *hypothesis, Evidence *evidence);

// The same arc in another order, if there is one.
bool hypothesis_in_order(Hypothesis *hypothesis, Evidence *evidence, Order order);

// How many significant digits those settings have, beyond one each.
int hypothesis_digits(const Hypothesis *hypothesis, SettingSet which);

#endif
