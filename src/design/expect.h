// Checks an expectation of a jump, such as "height >= 3.5tiles".
#ifndef JUMPTUNE_DESIGN_EXPECT_H
#define JUMPTUNE_DESIGN_EXPECT_H

#include "design/study.h"

typedef struct {
    bool holds;
    Metric metric;  // METRIC_COUNT for a gap or for levels, which depend on the whole arc
    Phrase reached; // such as "52.5 px"
} Expectation;

bool expectation_is_of_levels(const char *text);

// "=" compares only to the precision that was typed. `unreachable` matters only if it is of levels.
bool expectation_check(const char *text, const Study *study, int unreachable,
                       Expectation *expectation, Error *error);

#endif
