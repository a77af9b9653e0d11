// Reads the frame rate from a log's time column, and checks its frame column.
#ifndef JUMPTUNE_LOG_TIMING_H
#define JUMPTUNE_LOG_TIMING_H

#include "log/log.h"
#include "log/table.h"

// Sets the log's rate and `uneven`. Fails if a column of frames shows that rows are left out.
bool log_find_timing(Log *log, const LogTable *table, Error *error);

#endif
