// Fits settings to a log.
#ifndef JUMPTUNE_LOG_FIT_H
#define JUMPTUNE_LOG_FIT_H

#include "log/compare.h"

typedef struct {
    Settings settings; // with the hold of the tallest jump
    Agreement agreement;
    SettingSet fitted;
    double force_in_order[ORDER_COUNT]; // for the same arc; NAN where no force gives it
    Notes notes;                        // on what the log cannot tell
} LogFit;

// `known` gives the units, rate and engine, the values of the settings in `fixed`, and, if
// `prefers_order`, the order to choose when several fit. If nothing matches, the result is the
// nearest.
LogFit log_fit(const Log *log, const Settings *known, SettingSet fixed, bool prefers_order);

#endif
