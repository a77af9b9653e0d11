// Putting a project's tuning back into the game: through its links, and through what was read.
#ifndef JUMPTUNE_SESSION_WRITING_H
#define JUMPTUNE_SESSION_WRITING_H

#include "game/rewrite.h"
#include "session/project.h"

typedef struct {
    Settings settings; // as the files will give them
    double *values;    // of the reading's numbers
} WritePlan;

// Works out the numbers. `asked` has the settings that the user set, and the solver did not.
// Fails if the game has no number for a change that the jump needs. Free it even on failure.
bool write_plan(const Project *project, const Settings *settings, SettingSet asked, bool is_short,
                WritePlan *plan, Error *error);
void write_plan_free(WritePlan *plan);

// Reads the files afresh, and finds each edit. Free the rewrite even on failure.
bool write_edits(const Project *project, const WritePlan *plan, Rewrite *rewrite, Error *error);

// Makes the edits. A game is then read again, so the project has the jump that its files now give.
bool write_apply(Project *project, const WritePlan *plan, Rewrite *rewrite, Error *error);

// Lists the settings that differ and have no place in the source, so that a write leaves them out.
void write_name_left_out(const Project *project, const Settings *before, const Settings *after,
                         Text *out);

#endif
