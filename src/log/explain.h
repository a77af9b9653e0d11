// Which one setting is wrong, when a log does not follow some settings.
#ifndef JUMPTUNE_LOG_EXPLAIN_H
#define JUMPTUNE_LOG_EXPLAIN_H

#include "log/follow.h"

// Puts the value that makes the log follow into `settings`. SETTING_COUNT if no one setting does.
SettingId log_explain(const Log *log, Settings *settings);

#endif
