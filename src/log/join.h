// Adds to each table the lines of other shapes that carry its height, such as "y=300 grounded"
// among lines like "y=292.7". They are known by their value, which goes on from the table's own.
#ifndef JUMPTUNE_LOG_JOIN_H
#define JUMPTUNE_LOG_JOIN_H

#include "log/reader.h"
#include "log/table.h"

void log_tables_join(LineReader lines, LogTables *tables);

#endif
