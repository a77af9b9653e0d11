#include "log/moves.h"

#include <math.h>

// Moves begin at their largest, with a launch, and later change sign. Positions never do.
static bool is_like_moves(const LogColumn *column) {
    const double *values = column->values.items;
    int launch = 0;
    while (launch < column->values.count && values[launch] == 0)
        launch++;
    for (int row = launch + 1; row < column->values.count && launch > 0; row++) {
        if (values[row] * values[launch] < 0)
            return true;
        if (fabs(values[row]) > fabs(values[launch]))
            return false;
    }
    return false;
}

bool log_sum_moves(LogTables *tables) {
    bool has_any = false;
    for (LogTable *table = tables->table; table < tables->table + tables->count; table++) {
        for (LogColumn *column = table->column; column < table->column + table->column_count;
             column++) {
            if (!is_like_moves(column))
                continue;
            for (int row = 1; row < column->values.count; row++)
                column->values.items[row] += column->values.items[row - 1];
            has_any = column->is_summed = true;
        }
    }
    return has_any;
}

void log_scale_speeds(Log *log, bool are_units_per_second, double rate) {
    // No game moves its hero this many pixels in a frame.
    enum { MAX_MOVE = 100 };
    const double launch = log_height(log, &log->jumps.items[0], 1);
    log->has_speeds_per_second = log->is_summed && (are_units_per_second || launch > MAX_MOVE);
    if (!log->has_speeds_per_second)
        return;
    for (int row = 0; row < log->count; row++)
        log->heights[row] /= rate;
    for (int i = 0; i < log->jumps.count; i++)
        log->jumps.items[i].height /= rate;
    log->step /= rate;
    log->noise /= rate;
}
