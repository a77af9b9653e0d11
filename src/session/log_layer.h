// Checking a project against a log of positions, and fitting its settings to one.
#ifndef JUMPTUNE_SESSION_LOG_LAYER_H
#define JUMPTUNE_SESSION_LOG_LAYER_H

#include "log/fit.h"
#include "log/verdict.h"
#include "session/project.h"

// For when a log with a full jump matches the settings: clears the doubts about that jump, and
// leaves those about other scenes and players. False if it cleared none.
bool project_clear_doubts(Project *project);

// Whether the log's times contradict the project's rate. An assumed rate that changes no distance
// is not contradicted.
bool project_disputes_log_rate(const Project *project, const Log *log);

// Adds the notes on a log, and clears the project's doubts if it confirms the full jump.
void project_note_log(Project *project, const Log *log, const char *log_path,
                      const Verdict *verdict);

// For a log that does not match: adds a doubt that says where it differs.
void project_doubt_for_log(Project *project, const char *log_path, const Verdict *verdict);

// Whether a game, a file or a preset gives its jump.
bool project_has_own_jump(const Project *project);

// Fits settings to the log, starting from the units, rate and engine of `settings`. The settings in
// `fixed` keep their values.
LogFit project_fit_log(const Project *project, const Settings *settings, SettingSet fixed,
                       const Log *log);

#endif
