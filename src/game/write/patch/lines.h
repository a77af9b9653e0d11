// The lines of code that give a fixed jump another model, in the game's own language and names.
#ifndef JUMPTUNE_GAME_WRITE_PATCH_LINES_H
#define JUMPTUNE_GAME_WRITE_PATCH_LINES_H

#include "game/write/patch/sites.h"
#include "io/draft.h"
#include "settings/settings.h"

enum { MODEL_LINES_DIGITS = 6 }; // of each number in them

typedef struct {
    const PatchSites *sites;
    Jump jump;           // as it is to be
    double launch_speed; // of the game's own launch, in the settings' units
} ModelLines;

// `fixed` is the game's jump without the lines.
ModelLines model_lines_of(const PatchSites *sites, const Settings *wanted, const Settings *fixed);

bool model_lines_have_timer(const Jump *jump);

// Whether the lines count time, and so must run once in each physics step.
bool model_lines_count_time(const Jump *jump);

// Whether they count it by the game's time step there, and not in steps.
bool model_lines_count_seconds(const ModelLines *lines, const PatchPoint *point);

// Where the lines give the model exactly. Elsewhere their numbers need correcting.
PointKind model_lines_best_point(const Jump *jump);

typedef enum { LINES_DECLARATIONS, LINES_LAUNCH, LINES_STEP } LinesPart;

// With the point's names and indent.
void model_lines_write(const ModelLines *lines, LinesPart part, const PatchPoint *point, Text *out);

// insert.c: adds them to the drafts, with those for each frame at that point.
bool model_lines_insert(const ModelLines *lines, PointKind kind, Drafts *drafts, Error *error);

// by_hand.c: the same for a person to place, with a sentence on where each part goes.
void model_lines_describe(const ModelLines *lines, Text *out);

#endif
