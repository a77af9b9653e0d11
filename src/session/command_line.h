// The command that brings a project's settings and links back.
#ifndef JUMPTUNE_SESSION_COMMAND_LINE_H
#define JUMPTUNE_SESSION_COMMAND_LINE_H

#include "session/project.h"

void project_command_line(const Project *project, const Settings *settings, Text *out);

#endif
