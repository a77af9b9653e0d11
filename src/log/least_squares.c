#include "log/least_squares.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

// The weight of a squared residual inside the dead zone. It is just enough to pull the solution
// towards the middle.
#define INSIDE_WEIGHT 2e-4

typedef double NormalEquations[MAX_UNKNOWNS][MAX_UNKNOWNS + 1];

static double excess_of(double residual, double dead_zone) {
    return residual > dead_zone    ? residual - dead_zone
           : residual < -dead_zone ? residual + dead_zone
                                   : 0;
}

double dead_zone_cost(double residual, double dead_zone) {
    const double excess = excess_of(residual, dead_zone);
    return isnan(residual)
               ? INFINITY
               : excess * excess + (dead_zone > 0 ? INSIDE_WEIGHT * residual * residual : 0);
}

// Added to the diagonal, so that unknowns which the rows cannot tell apart stay where they are, and
// no pivot is 0.
#define RELATIVE_DAMPING 1e-11
#define ABSOLUTE_DAMPING 1e-30

// Gauss-Jordan elimination; the last column becomes the solution.
static void eliminate(NormalEquations matrix, int size) {
    for (int i = 0; i < size; i++)
        matrix[i][i] = matrix[i][i] * (1 + RELATIVE_DAMPING) + ABSOLUTE_DAMPING;
    for (int column = 0; column < size; column++) {
        for (int row = 0; row < size; row++) {
            if (row == column)
                continue;
            const double factor = matrix[row][column] / matrix[column][column];
            for (int i = column; i <= size; i++)
                matrix[row][i] -= factor * matrix[column][i];
        }
    }
    for (int i = 0; i < size; i++)
        matrix[i][size] /= matrix[i][i];
}

static double residual_after(const LinearProblem *problem, const double *changes, int row) {
    double residual = problem->residuals[row];
    for (int i = 0; i < problem->unknowns; i++)
        residual += changes[i] * problem->jacobian[i * problem->rows + row];
    return residual;
}

static double total_cost(const LinearProblem *problem, const double *changes) {
    double cost = 0;
    for (int row = 0; row < problem->rows; row++)
        cost += dead_zone_cost(residual_after(problem, changes, row), problem->dead_zones[row]);
    return cost;
}

// The Newton step for the rows that are now outside their dead zones. With `ignores_dead_zones`,
// the ordinary least-squares step.
static void find_step(const LinearProblem *problem, const double *changes, bool ignores_dead_zones,
                      double *step) {
    const int size = problem->unknowns;
    NormalEquations matrix;
    memset(matrix, 0, (size_t)size * sizeof matrix[0]);
    for (int row = 0; row < problem->rows; row++) {
        const double residual = residual_after(problem, changes, row);
        const double excess =
            ignores_dead_zones ? residual : excess_of(residual, problem->dead_zones[row]);
        const double weight = INSIDE_WEIGHT + (ignores_dead_zones || excess != 0);
        for (int i = 0; i < size; i++) {
            const double slope = problem->jacobian[i * problem->rows + row];
            for (int j = 0; j <= i; j++)
                matrix[i][j] += weight * slope * problem->jacobian[j * problem->rows + row];
            matrix[i][size] -= slope * (excess + INSIDE_WEIGHT * residual);
        }
    }
    for (int i = 0; i < size; i++)
        for (int j = 0; j < i; j++)
            matrix[j][i] = matrix[i][j];
    eliminate(matrix, size);
    for (int i = 0; i < size; i++)
        step[i] = isfinite(matrix[i][size]) ? matrix[i][size] : 0;
}

// Backtracking line search: tries the step, then a quarter of it, and so on, until the cost falls.
// Returns the new cost.
static double line_search(const LinearProblem *problem, const double *step, double cost,
                          double *changes) {
    enum { MAX_TRIES = 5 };
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        const double part = 1.0 / (1 << 2 * tries);
        double trial[MAX_UNKNOWNS] = {0};
        for (int i = 0; i < problem->unknowns; i++)
            trial[i] = changes[i] + part * step[i];
        const double lower = total_cost(problem, trial);
        if (lower < cost) {
            memcpy(changes, trial, (size_t)problem->unknowns * sizeof *trial);
            return lower;
        }
    }
    return cost;
}

// Iteration ends at a step that keeps this much of the cost. It trades accuracy for time.
#define STALLED_COST_RATIO 0.95

void least_squares_solve(const LinearProblem *problem, double *changes) {
    enum { MAX_STEPS = 8 };
    const double none[MAX_UNKNOWNS] = {0};
    find_step(problem, none, true, changes);
    double cost = problem->dead_zones[0] > 0 ? total_cost(problem, changes) : 0;
    for (int steps = 0; steps < MAX_STEPS && cost > 0; steps++) {
        double step[MAX_UNKNOWNS];
        find_step(problem, changes, false, step);
        const double before = cost;
        cost = line_search(problem, step, cost, changes);
        if (cost > STALLED_COST_RATIO * before)
            break;
    }
}
