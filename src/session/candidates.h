// A project's pins, and its game's own jump, beside a tuning.
#ifndef JUMPTUNE_SESSION_CANDIDATES_H
#define JUMPTUNE_SESSION_CANDIDATES_H

#include "design/candidates.h"
#include "session/project.h"

Candidates project_candidates(const Project *project, const Study *study);

#endif
