// Checks an expectation of a jump, such as "height >= 3.5tiles".
#ifndef JUMPTUNE_DESIGN_EXPECT_H
#define JUMPTUNE_DESIGN_EXPECT_H

#include "design/study.h"

typedef struct {
    bool holds;
    Metric metric;  // METRIC_COUNT for a gap to a ledge, which depends on the whole arc
    Phrase reached; // such as "52.5 px"
} Expectation;

// "=" compares only to the precision that was typed.
bool expectation_check(const char *text, const Study *study, Expectation *expectation,
                       Error *error);

#endif
