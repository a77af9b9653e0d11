// The slowest answer and the slowest refusal of the solver.
#include "bench/measure.h"
#include "support/problem.h"
#include "support/tty.h"

// Random problems, half of them with their targets changed so that they may have no answer.
void measure_solver(void) {
    enum { PROBLEMS = 2000 };
    Random random = {1};
    double slowest[2] = {0};
    int count[2] = {0};
    for (int i = 0; i < PROBLEMS; i++) {
        Problem problem = random_problem(&random);
        // Every other problem has its targets changed at random, which leaves many with no answer.
        for (Metric metric = 0; metric < METRIC_COUNT && i % 2; metric++)
            problem.goal.target[metric] =
                ceil(problem.goal.target[metric] * exp(random_between(&random, -2, 2)));
        Solution solution;
        Error unused;
        double start = seconds_now();
        bool is_solved = solve(&problem.start, &problem.goal, EFFORT_FULL, &solution, &unused);
        slowest[is_solved] = fmax(slowest[is_solved], 1000 * (seconds_now() - start));
        count[is_solved]++;
    }
    report("solve, slowest answer", slowest[true], "ms", 1000, phrase("of %d", count[true]));
    report("solve, slowest refusal", slowest[false], "ms", 1000, phrase("of %d", count[false]));
    Cost cost = cost_with_status(3, 1,
                                 WORDS("jumptune", "solve", "--model", "sustain", "--hold", "8",
                                       "--height", "64", "--apex", "30", "--min-height", "16"));
    report("solve, sustain let go early", cost.milliseconds, "ms", 1000, phrase("three targets"));
}
