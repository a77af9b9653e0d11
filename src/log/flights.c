// Picking jumps and flights from a log that has been read.
#include "log/log.h"

#include <math.h>

bool log_is_same_height(const Log *log, double one, double other) {
    // Each height is a difference of two rows, so two heights can differ by 4 times the noise.
    return fabs(one - other) <= 4 * log->noise;
}

int log_tallest(const Log *log) {
    int tallest = 0;
    for (int i = 1; i < log->jumps.count; i++) {
        const LoggedJump *jump = &log->jumps.items[i], *best = &log->jumps.items[tallest];
        const bool is_same_height = log_is_same_height(log, jump->height, best->height);
        if (jump->air_number == 0 &&
            (is_same_height ? jump->frames > best->frames : jump->height > best->height))
            tallest = i;
    }
    return tallest;
}

Log log_flight(const Log *log, int index) {
    Log flight = *log;
    int first = index, end = index + 1;
    while (first > 0 && log->jumps.items[first].air_number > 0)
        first--;
    while (end < log->jumps.count && log->jumps.items[end].air_number > 0)
        end++;
    flight.jumps = (LoggedJumps){log->jumps.items + first, end - first, 0};
    return flight;
}

int log_flight_frames(const Log *flight) {
    const LoggedJump *last = &flight->jumps.items[flight->jumps.count - 1];
    return last->start + last->frames - flight->jumps.items[0].start;
}
