// Linear least squares in which a residual costs almost nothing while it is within a dead zone.
//
// A rounded number gives only a range for the true one. With that range as the dead zone, the
// solution lies in every range if any solution does.
#ifndef JUMPTUNE_LOG_LEAST_SQUARES_H
#define JUMPTUNE_LOG_LEAST_SQUARES_H

enum { MAX_UNKNOWNS = 12 };

typedef struct {
    int rows, unknowns;
    const double *residuals;
    const double *jacobian;   // column-major: all rows of the first unknown, then the next
    const double *dead_zones; // half the width of each row's; 0 for plain least squares
} LinearProblem;

double dead_zone_cost(double residual, double dead_zone);

// Finds the changes to the unknowns that minimise the total cost. An unknown that no row depends on
// gets 0.
void least_squares_solve(const LinearProblem *problem, double *changes);

#endif
