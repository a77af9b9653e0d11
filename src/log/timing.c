#include "log/timing.h"

#include "log/line.h"
#include "settings/format.h"

#include <math.h>
#include <string.h>

static bool is_named(const LogColumn *column, const char *words) {
    return log_name_is(column->name.text, strlen(column->name.text), words);
}

// Allows for timestamps with few digits and some jitter, yet keeps 72 and 75 apart.
#define RATE_TOLERANCE 0.015

// Snaps a measured rate to a common one if it is near, and otherwise rounds it to three digits.
static double snap_rate(double rate) {
    static const double COMMON_RATES[] = {10, 15, 20,  24,  25,  30,  50,  60, 72,
                                          75, 90, 100, 120, 125, 144, 165, 240};
    for (int i = 0; i < COUNT_OF(COMMON_RATES); i++)
        if (fabs(rate / COMMON_RATES[i] - 1) < RATE_TOLERANCE)
            return COMMON_RATES[i];
    return round_to_digits(rate, 3);
}

// The range of plausible frame times. A column that goes up by 1 counts frames instead.
#define MIN_FRAME_MS 1.5
enum { MAX_FRAME_MS = 250 };
// The jump must last this many steps of the time column's resolution, for a rate good to 5%.
enum { MIN_TIME_STEPS = 20 };

static void read_times(Log *log, const LogColumn *column, const LoggedJump *jump) {
    const double *times = column->values.items + jump->start;
    const double mean = (times[jump->frames] - times[0]) / jump->frames,
                 step = log_column_step(column);
    // No game's frame lasts a second, so a column that goes up by more is not in seconds.
    const bool is_milliseconds = !column->is_clock && mean > MIN_FRAME_MS && mean < MAX_FRAME_MS;
    if (!(mean > 0) || (mean >= 1 && !is_milliseconds) ||
        step > mean * jump->frames / MIN_TIME_STEPS)
        return;
    log->rate = snap_rate((is_milliseconds ? 1000 : 1) / mean);
    for (int row = 1; row <= jump->frames; row++)
        if (fabs(times[row] - times[row - 1] - mean) > mean / 2 + step)
            log->uneven =
                phrase("its rows are unevenly timed, as on line %d", log->lines[jump->start + row]);
}

static bool check_frames(const Log *log, const LogColumn *column, const LoggedJump *jump,
                         Error *error) {
    const double *frames = column->values.items;
    // Ignore a column that wraps round or rarely goes up, such as an animation's frame number.
    for (int row = jump->start + 1; row <= jump->start + jump->frames; row++)
        if (frames[row] < frames[row - 1] ||
            frames[jump->start + jump->frames] < frames[jump->start] + jump->frames / 5.0)
            return true;
    for (int row = jump->start + 1; row <= jump->start + jump->frames; row++)
        if (frames[row] != frames[row - 1] + 1)
            return FAIL(error, STATUS_NO_ANSWER,
                        "its rows are not one to a frame: line %d has %s %s after %s",
                        log->lines[row], column->name.text, format_number(frames[row]).text,
                        format_number(frames[row - 1]).text);
    return true;
}

// The longest part of the jump that has no joined row, since those have no time or frame.
static LoggedJump timed_part(const LogTable *table, LoggedJump jump) {
    if (!table->is_joined)
        return jump;
    LoggedJump longest = {.start = jump.start};
    int first = jump.start;
    for (int row = jump.start; row <= jump.start + jump.frames; row++) {
        if (table->is_joined[row])
            first = row + 1;
        else if (row - first > longest.frames)
            longest = (LoggedJump){.start = first, .frames = row - first};
    }
    return longest;
}

bool log_find_timing(Log *log, const LogTable *table, Error *error) {
    const LoggedJump part = timed_part(table, log->jumps.items[log_tallest(log)]);
    const LoggedJump *jump = &part;
    if (jump->frames == 0)
        return true;
    for (const LogColumn *column = table->column; column < table->column + table->column_count;
         column++) {
        if (is_named(column, "frame frames tick step") && !check_frames(log, column, jump, error))
            return false;
        if (log->rate == 0 &&
            (column->is_clock || is_named(column, "time t ms seconds timestamp elapsed")))
            read_times(log, column, jump);
    }
    return true;
}
