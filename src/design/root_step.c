// Moving an answer from the edge of a step to its middle.
#include "design/metric.h"
#include "design/root.h"
#include "settings/format.h"

#include <math.h>

// Relative to the answer. A narrower step is within a float's rounding error of its neighbours.
#define MIN_STEP_WIDTH 1e-7

// Relative to the answer. It limits how far that moves towards the middle of a wide step.
#define MAX_STEP_WIDTH 0.2

static bool is_on_step(const RootProblem *problem, Sample step, double at) {
    const Sample sample = problem->evaluate(problem->context, at);
    return sample.is_valid && metric_hits(sample.value, step.value);
}

// The furthest value found to be on the same step, in `direction` (-1 or 1).
static double edge_of_step(const RootProblem *problem, Sample step, double direction) {
    // The edge is needed only roughly, so this takes few samples.
    enum { GROWTH = 8, BISECTIONS = 3 };
    double inside = 0, outside = MIN_STEP_WIDTH;
    while (outside < MAX_STEP_WIDTH &&
           is_on_step(problem, step, step.at * (1 + direction * outside))) {
        inside = outside;
        outside *= GROWTH;
    }
    for (int i = 0; i < BISECTIONS && inside > 0; i++) {
        const double middle = (inside + outside) / 2;
        if (is_on_step(problem, step, step.at * (1 + direction * middle)))
            inside = middle;
        else
            outside = middle;
    }
    return step.at * (1 + direction * inside);
}

double root_middle_of_step(const RootProblem *problem, Sample step) {
    double low = edge_of_step(problem, step, -1), high = edge_of_step(problem, step, 1);
    // A step with no width gives way to the next one up.
    for (int direction = 1; direction >= -1 && low == high; direction -= 2) {
        const double nudge = 1 + direction * MIN_STEP_WIDTH;
        const Sample next = problem->evaluate(problem->context, step.at * nudge);
        const bool is_higher = next.is_valid && next.value > step.value && isfinite(next.value);
        if (is_higher && is_on_step(problem, next, next.at * nudge)) {
            step = next;
            low = edge_of_step(problem, step, -1);
            high = edge_of_step(problem, step, 1);
        }
    }
    for (int digits = 1; digits < DIGITS_DATA; digits++) {
        const double at = round_to_digits((low + high) / 2, digits);
        if (fabs(at - (low + high) / 2) > (high - low) / 4)
            continue;
        const bool is_allowed = at >= problem->low && at <= problem->high;
        return is_allowed && is_on_step(problem, step, at) ? at : step.at;
    }
    return step.at;
}
