// The result of comparing a log with some settings, and the phrases that report it.
#ifndef JUMPTUNE_LOG_VERDICT_H
#define JUMPTUNE_LOG_VERDICT_H

#include "log/compare.h"

typedef struct {
    Agreement agreement;
    bool has_full_jump;      // the log follows, and has a jump as high as the settings' full jump
    SettingId wrong_setting; // the one setting whose change makes the log follow, or SETTING_COUNT
    Settings corrected;      // with that change
} Verdict;

Verdict verdict_of(const Log *log, const Settings *settings);

// The absolute value of a residual, to two digits.
Phrase format_miss(double miss);

// "3 jumps, 120 frames, worst miss 0.004".
Phrase agreement_summary(const Agreement *agreement);

// "frame 3 (line 17) is 0.25 higher in the log".
Phrase agreement_departure(const Agreement *agreement);

// "gravity 0.3 would explain it"; empty if no one setting would.
Phrase verdict_explanation(const Verdict *verdict);

// Whether the log's times show another rate than the settings have, and a phrase that says so.
bool log_has_other_rate(const Log *log, const Settings *settings);
Phrase log_describe_rate(const Log *log, const Settings *settings);

// Notes on a collision margin, and on rows that are unevenly timed.
void agreement_add_notes(const Agreement *agreement, const Log *log, Notes *notes);

#endif
