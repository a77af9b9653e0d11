// A log of a running game: the column that is the hero's height, and the jumps in it.
#ifndef JUMPTUNE_LOG_LOG_H
#define JUMPTUNE_LOG_LOG_H

#include "base/error.h"
#include "base/text.h"
#include "log/jumps.h"

// A log whose `step` is at least this is called coarse: its numbers are too rounded for one frame
// to show a change of gravity.
#define COARSE_STEP 0.1

typedef struct {
    double *heights; // up-positive
    double *speeds;  // in the log's own sign and unit; NULL without such a column
    int *lines;      // the line number of each row
    int count;
    double step;    // the resolution of the printed heights: 0.01 for two decimals
    double noise;   // the maximum error of a height, from printing and from 32-bit floats
    double rate;    // rows a second, from a column of times; 0 without one
    bool is_summed; // from a column of moves or speeds
    bool has_speeds_per_second; // which were then divided by the rate
    Phrase uneven;              // why the rows may not be one per frame; empty if they seem to be
    LoggedJumps jumps;
} Log;

// Parses a log. `column` is the height column's name or number (from 1), or NULL to detect it.
// Fails with ERROR_NO_JUMP if the log has no jump. There is nothing to free on failure.
bool log_parse(const Text *text, const char *column, Log *log, Error *error);

// The same for a file, or "-" for standard input. The error starts with the path.
bool log_read(const char *path, const char *column, Log *log, Error *error);
void log_free(Log *log);

// The height at a frame of a jump, relative to its take-off. Frames count from 1.
static inline double log_height(const Log *log, const LoggedJump *jump, int frame) {
    return log->heights[jump->start + frame] - log->heights[jump->start];
}

// A view of the log with only one flight: the ground jump and the air jumps that include the jump
// at `index`. It shares the log's memory, so do not free it.
Log log_flight(const Log *log, int index);

// The length in frames of a flight from log_flight.
int log_flight_frames(const Log *flight);

// Whether the heights of two jumps differ by no more than the log's noise allows.
bool log_is_same_height(const Log *log, double one, double other);

// The index of the highest jump from the ground; of several, the one with the most frames.
int log_tallest(const Log *log);

#endif
