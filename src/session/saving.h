// Keeping a project's tuning in a settings file.
#ifndef JUMPTUNE_SESSION_SAVING_H
#define JUMPTUNE_SESSION_SAVING_H

#include "session/project.h"
#include "session/settings_file.h"

// What a file must hold to bring these settings back. It points into the project.
Saved project_as_saved(const Project *project, const Settings *settings);
bool project_save(Project *project, const char *path, const Settings *settings, Error *error);

#endif
