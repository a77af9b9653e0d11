// A log that holds each frame's move or speed in place of the position.
#ifndef JUMPTUNE_LOG_MOVES_H
#define JUMPTUNE_LOG_MOVES_H

#include "log/log.h"
#include "log/table.h"

// Turns each column of moves or speeds into their running sum. False if there is none.
bool log_sum_moves(LogTables *tables);

// Takes a summed column as speeds per second if the units are, or if it is too large for moves.
void log_scale_speeds(Log *log, bool are_units_per_second, double rate);

#endif
