// Warnings that a game developer would want about a jump.
#ifndef JUMPTUNE_DESIGN_NOTES_H
#define JUMPTUNE_DESIGN_NOTES_H

#include "design/study.h"

void notes_on_jump(const Study *study, Notes *notes);

#endif
