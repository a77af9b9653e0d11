// Giving a game whose jump is fixed a jump that the button controls. The lines are added in memory,
// and the game is read from them until it gives what was asked. No file is changed.
#ifndef JUMPTUNE_SESSION_WRITE_PATCH_H
#define JUMPTUNE_SESSION_WRITE_PATCH_H

#include "session/write/write.h"

typedef struct {
    Drafts drafts;   // the patch, unless there is an obstacle
    Figures figures; // of the game, as read with the patch
    Symbol doubt;    // about a figure that it sets; may be NULL
    Symbol caution;  // names a launch that the lines can mistake for the jump; may be NULL
    Text lines;      // for a person to place: what to add, and where
    Symbol obstacle; // why there is no patch; NULL if there is one
} Patch;

// Whether the settings make the button matter, where the game has no code for that.
bool patch_is_needed(const Project *project, const Settings *settings);

// Whether the game's rise is no launch that gravity slows, which leaves the lines nothing to act
// on.
bool patch_replaces_jump(const Reading *reading);

// Fails if not even lines can be given. Free it even on failure.
bool patch_make(const Project *project, const WriteRequest *request, Patch *patch, Error *error);
void patch_free(Patch *patch);

#endif
