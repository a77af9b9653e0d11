// Reading a log as it grows, from a file, a FIFO or a pipe. Only its last lines are kept.
#ifndef JUMPTUNE_LOG_TAIL_H
#define JUMPTUNE_LOG_TAIL_H

#include "log/log.h"

#include <sys/types.h>

// How much of the log is kept: about 4,000 rows, or a minute of play.
enum { TAIL_KIBIBYTES = 96 };

typedef struct {
    const char *path, *column; // owned by the caller
    int descriptor;            // -1 once a pipe has closed
    int fifo_writer;           // held open, so that a FIFO outlasts one run of the game; or -1
    bool is_file;
    off_t offset;
    Text window;     // the headings, and then the last lines
    size_t headings; // their length; 0 until lines have been dropped
    bool is_trimmed; // lines have been dropped
    size_t unparsed; // bytes at the end of the window

    Log log;      // the latest parse that had a jump; empty until then
    bool is_live; // that log has grown since the start
    Error error;  // why the window cannot be parsed; STATUS_OK if it can, or only lacks a jump
} Tail;

// "-" is standard input. There is nothing to close on failure.
bool tail_open(const char *path, const char *column, Tail *tail, Error *error);
void tail_close(Tail *tail);

// Reads what has arrived, without blocking. Returns whether there was anything.
bool tail_read(Tail *tail);

#endif
