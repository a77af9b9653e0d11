// Linear least squares in which a residual costs next to nothing while it is within a dead zone.
//
// A number that was rounded says only that the true one lay in a range. With a dead zone of that
// range, the solution lies in every range if any solution does.
#ifndef JUMPTUNE_LOG_LEAST_SQUARES_H
#define JUMPTUNE_LOG_LEAST_SQUARES_H

enum { MAX_UNKNOWNS = 12 };

typedef struct {
    int rows, unknowns;
    const double *residuals;
    const double *slopes;     // all the rows for the first unknown, and then for the next
    const double *dead_zones; // half the width of each row's; 0 for plain least squares
} LinearProblem;

double dead_zone_cost(double residual, double dead_zone);

// The changes of the unknowns that make the total cost least. One that no row depends on gets 0.
void least_squares_solve(const LinearProblem *problem, double *changes);

#endif
