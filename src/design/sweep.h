// The values that a sweep gives one setting: a list, a range, or every choice.
#ifndef JUMPTUNE_DESIGN_SWEEP_H
#define JUMPTUNE_DESIGN_SWEEP_H

#include "settings/settings.h"

enum { SWEEP_ROW_LIMIT = 10000000 };

// An arithmetic sequence of values. It is never expanded, so a sweep's memory does not grow with
// its rows.
typedef struct {
    Value first;
    double step;
    double count;
} Run;

typedef struct {
    SettingId setting;
    Run *runs;
    int run_count;
    double count; // of values in all the runs
} Sweep;

// Reads "rate=30,60,144", "force=5:8:0.25", "hold=0:30" or "order=all". Free it even on failure.
bool sweep_parse(const char *text, const Settings *context, Sweep *sweep, Error *error);
void sweep_free(Sweep *sweep);

Value sweep_value(const Sweep *sweep, int run, int index);

// Sets a value as an option would, so an engine brings the defaults that nobody overrode.
void sweep_apply(const Sweep *sweep, Value value, Settings *settings);

#endif
