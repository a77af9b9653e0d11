// Which one setting is wrong, when a log does not follow some settings.
#ifndef JUMPTUNE_LOG_EXPLAIN_H
#define JUMPTUNE_LOG_EXPLAIN_H

#include "log/compare.h"

// Returns the one setting whose change makes the log follow, and puts its new value in `settings`.
// Returns SETTING_COUNT if there is none.
SettingId log_explain(const Log *log, Settings *settings);

#endif
