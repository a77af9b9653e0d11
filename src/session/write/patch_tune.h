// Trying a model's lines at each point of the frame. The game's own code judges each try.
#ifndef JUMPTUNE_SESSION_WRITE_PATCH_TUNE_H
#define JUMPTUNE_SESSION_WRITE_PATCH_TUNE_H

#include "game/write/patch/sites.h"
#include "session/write/patch.h"

enum { PATCHED_FIGURES = 1U << METRIC_HEIGHT | 1U << METRIC_MIN_HEIGHT };

typedef struct {
    const Project *project;
    Settings wanted;
    Figures targets;
    Write numbers; // the changes to the game's own numbers, for the jump while it is still fixed
    PatchSites sites;
} PatchPlan;

// Places the lines, and corrects their numbers until the game reaches the targets.
// Otherwise it sets the patch's obstacle.
void patch_tune(const PatchPlan *plan, Patch *patch);

#endif
