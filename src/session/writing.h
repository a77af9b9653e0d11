// Putting a project's tuning back into the game: through its links, and through what was read.
#ifndef JUMPTUNE_SESSION_WRITING_H
#define JUMPTUNE_SESSION_WRITING_H

#include "game/rewrite.h"
#include "session/project.h"

typedef struct {
    Settings settings; // as the files will give them
    double *values;    // the reading's numbers, then one for each setting in its link's units
} WritePlan;

typedef struct {
    SettingSet asked; // the settings that the user set, rather than the solver
    bool is_short;    // use the fewest digits that give the same jump
    bool is_stored;   // round to what the game's number types can store
} WriteOptions;

// Computes the numbers to write. Fails if the game has no number for a change that the jump needs.
// Free it even on failure.
bool write_plan(const Project *project, const Settings *settings, WriteOptions options,
                WritePlan *plan, Error *error);
void write_plan_free(WritePlan *plan);

// Reads the files afresh, and finds each edit. Free the rewrite even on failure.
bool write_edits(const Project *project, const WritePlan *plan, Rewrite *rewrite, Error *error);

// Makes the edits, and puts the settings in `saved` into the open settings file: all or nothing.
// A game is then read again, so the project has the jump that its files now give.
bool write_apply(Project *project, const WritePlan *plan, Rewrite *rewrite, SettingSet saved,
                 Error *error);

#endif
