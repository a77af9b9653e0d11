// A log of a running game: the column that is the hero's height, and the jumps in it.
#ifndef JUMPTUNE_LOG_LOG_H
#define JUMPTUNE_LOG_LOG_H

#include "base/error.h"
#include "base/text.h"
#include "log/jumps.h"

// A log with this step or more is coarse: one frame does not show a change of gravity.
#define COARSE_STEP 0.1

typedef struct {
    double *heights; // up-positive
    double *speeds;  // in the log's own sign and unit; NULL without such a column
    int *lines;
    int count;
    double step;   // between the numbers that it can print
    double noise;  // the most that a height can be off by, for its digits and a game's floats
    double rate;   // from a column of times; 0 without one
    Phrase uneven; // why its rows may not be one to a frame; empty if nothing says so
    LoggedJumps jumps;
} Log;

// `column` is a name or a number from 1, or NULL to find it. Fails with ERROR_NO_JUMP if it has
// none. There is nothing to free on failure.
bool log_parse(const Text *text, const char *column, Log *log, Error *error);

// The same for a file, or "-" for standard input. The error starts with the path.
bool log_read(const char *path, const char *column, Log *log, Error *error);
void log_free(Log *log);

// Above its take-off. Frames count from 1.
static inline double log_height(const Log *log, const LoggedJump *jump, int frame) {
    return log->heights[jump->start + frame] - log->heights[jump->start];
}

// The log as if it had only one flight: the jump at `index`, with the air jumps before and after
// it. It shares the log's memory.
Log log_flight(const Log *log, int index);

// Of a log that has one flight: its frames, from the take-off.
int log_flight_frames(const Log *flight);

// The index of the highest jump from the ground; of several, the one with the most frames.
int log_tallest(const Log *log);

#endif
