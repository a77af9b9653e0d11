// A log as evidence about a project: it settles or raises doubts, and a fit starts from what is
// known.
#ifndef JUMPTUNE_SESSION_LOG_LAYER_H
#define JUMPTUNE_SESSION_LOG_LAYER_H

#include "log/fit.h"
#include "log/verdict.h"
#include "session/project.h"

// For a log that follows the project's settings and has a full jump. False if there were none.
bool project_settle_doubts(Project *project);

// Settles the project's doubts, or adds one that says where the log departs.
void project_weigh_log(Project *project, const Log *log, const char *log_path,
                       const Verdict *verdict);

// Whether a game, a file or a preset gives its jump.
bool project_has_own_jump(const Project *project);

// Starts from the units, rate and engine of `settings`, and keeps those of them that are in
// `fixed`.
LogFit project_fit_log(const Project *project, const Settings *settings, SettingSet fixed,
                       const Log *log);

#endif
