// Applying a game's reading as a layer of settings, and listing its assumptions and doubts.
#ifndef JUMPTUNE_SESSION_GAME_LAYER_H
#define JUMPTUNE_SESSION_GAME_LAYER_H

#include "session/project.h"

// Reads project->game_path. It succeeds even if no jump is found.
bool game_layer_read(Project *project, Error *error);

// Whether the reading says what the setting is.
bool game_layer_gives(const Reading *reading, bool has_jump, SettingId id);

// Whether every jump has the setting, so that it has to be assumed if it is not found.
bool game_layer_needs(SettingId id);

// Overwrites the settings with what was read, except those in project->stated.
void game_layer_apply(Project *project);

// Once every other layer is in: fills in what is still missing, and lists the doubts.
void game_layer_finish(Project *project);

#endif
