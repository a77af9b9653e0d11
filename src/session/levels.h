// A project's levels, and what its player can do in them before and after a change.
#ifndef JUMPTUNE_SESSION_LEVELS_H
#define JUMPTUNE_SESSION_LEVELS_H

#include "level/survey.h"
#include "session/jumps.h"

typedef struct {
    Levels levels;
    int springs[MAX_SPRINGS]; // the listed jumps that the levels' springs are
    int spring_count;
} GameLevels;

// Whether it has a game, or a level is named.
bool project_may_have_levels(const Project *project);

// The level that the request names, or else all of the game's. Free them even on failure.
bool project_read_levels(const Project *project, const Settings *settings, const JumpList *jumps,
                         GameLevels *levels, Error *error);

// The jump as FILE has it, in the level and with the run of `after`.
Settings project_settings_before(const Project *project, const Settings *after);

typedef struct {
    Settings before, after;
    const JumpList *jumps;
    bool keeps_others; // as a write does
} LevelChange;

Moves level_moves(const GameLevels *levels, const Level *level, const Settings *settings,
                  const JumpList *jumps, bool keeps_others);

// Free the survey even on failure.
bool level_survey(const GameLevels *levels, const Level *level, const LevelChange *change,
                  Survey *survey, Error *error);

// What had to be assumed about the player, as the options that give it; nothing if all is known.
void level_describe_assumed(const Level *level, const Settings *settings, Text *out);

#endif
