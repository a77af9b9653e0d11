// The lines of code that give a fixed jump another model, in the game's own language and names.
#ifndef JUMPTUNE_GAME_WRITE_PATCH_LINES_H
#define JUMPTUNE_GAME_WRITE_PATCH_LINES_H

#include "game/write/patch/sites.h"
#include "io/draft.h"
#include "physics/jump.h"

typedef struct {
    const PatchSites *sites;
    Jump jump;           // as it is to be
    double launch_speed; // of the game's own launch, in the settings' units
} ModelLines;

// Whether the lines count time, and so must run once in each physics step.
bool model_lines_count_time(const Jump *jump);

// Where the lines give the model exactly. Elsewhere their numbers need correcting.
PointKind model_lines_best_point(const Jump *jump);

// Adds them to the drafts, with those for each frame at that point.
bool model_lines_insert(const ModelLines *lines, PointKind kind, Drafts *drafts, Error *error);

// The same for a person to place, with a sentence on where each part goes.
void model_lines_describe(const ModelLines *lines, Text *out);

#endif
