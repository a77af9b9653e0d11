// Telling the kinds of project whose code is not read.
#ifndef JUMPTUNE_GAME_UNREAD_H
#define JUMPTUNE_GAME_UNREAD_H

#include "source/codebase.h"

// Such as "a Defold project"; NULL for any other.
const char *unread_kind_of(Codebase *codebase);

#endif
