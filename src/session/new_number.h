// The number for a jump that the game does not have yet, written as its ground jump's is.
#ifndef JUMPTUNE_SESSION_NEW_NUMBER_H
#define JUMPTUNE_SESSION_NEW_NUMBER_H

#include "session/project.h"

// Such as "-$921, as player.asm:12 has -$680". False if the game has no number to go by.
bool new_number_describe(const Project *project, const Settings *settings, Text *out);

#endif
