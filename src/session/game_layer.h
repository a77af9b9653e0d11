// A game's reading as a layer of a project's settings, with what it leaves assumed and in doubt.
#ifndef JUMPTUNE_SESSION_GAME_LAYER_H
#define JUMPTUNE_SESSION_GAME_LAYER_H

#include "session/project.h"

// Reads project->game_path. Not finding a jump is no failure.
bool game_layer_read(Project *project, Error *error);

// Puts what was read over the settings so far, but for those that are `stated`.
void game_layer_apply(Project *project);

// Picks constants by their names, and links them.
bool game_layer_guess(Project *project, Error *error);

// Once every other layer is in: fills in what is still missing, and lists the doubts.
void game_layer_finish(Project *project);

#endif
