#include "log/timing.h"

#include "log/line.h"
#include "settings/format.h"

#include <math.h>
#include <string.h>

static bool is_named(const LogColumn *column, const char *words) {
    return log_name_is(column->name.text, strlen(column->name.text), words);
}

// Timestamps have few digits and some jitter, so a rate near a usual one is that one.
static double tidy_rate(double rate) {
    static const double USUAL[] = {10, 15, 20,  24,  25,  30,  50,  60, 72,
                                   75, 90, 100, 120, 125, 144, 165, 240};
    for (int i = 0; i < COUNT_OF(USUAL); i++)
        if (fabs(rate / USUAL[i] - 1) < 0.015)
            return USUAL[i];
    return round_to_digits(rate, 3);
}

static void read_times(Log *log, const LogColumn *column, const LoggedJump *jump) {
    const double *times = column->values.items + jump->start;
    const double mean = (times[jump->frames] - times[0]) / jump->frames,
                 step = log_column_step(column);
    // No game's frame lasts a second, so such a column counts milliseconds, or frames if it is
    // whole.
    const bool is_milliseconds = !column->is_clock && mean > 1.5 && mean < 250;
    if (!(mean > 0) || (mean >= 1 && !is_milliseconds) || step > mean * jump->frames / 20)
        return;
    log->rate = tidy_rate((is_milliseconds ? 1000 : 1) / mean);
    for (int row = 1; row <= jump->frames; row++)
        if (fabs(times[row] - times[row - 1] - mean) > mean / 2 + step)
            log->uneven =
                phrase("its rows are unevenly timed, as on line %d", log->lines[jump->start + row]);
}

static bool check_frames(const Log *log, const LogColumn *column, const LoggedJump *jump,
                         Error *error) {
    const double *frames = column->values.items;
    // A number that wraps round or stays put, such as an animation's, counts something else.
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

bool log_find_timing(Log *log, const LogTable *table, Error *error) {
    const LoggedJump *jump = &log->jumps.items[log_tallest(log)];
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
