// Random problems for the solver, each made from a jump that is known to solve it.
#ifndef JUMPTUNE_TESTS_SUPPORT_PROBLEM_H
#define JUMPTUNE_TESTS_SUPPORT_PROBLEM_H

#include "design/solve.h"
#include "support/random.h"

typedef struct {
    Settings start;
    Goal goal;
} Problem;

// One to three targets for a ground jump without rounding. The start differs from the answer only
// in settings that the solver moves.
Problem random_problem(Random *random);

#endif
