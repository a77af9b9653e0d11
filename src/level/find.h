// Finding a game's levels.
#ifndef JUMPTUNE_LEVEL_FIND_H
#define JUMPTUNE_LEVEL_FIND_H

#include "level/formats/formats.h"

// `path` is a level's file, as FILE or FILE:LINE for rows in a script. Its faults are its
// `problem`; this fails only if it is in no format that is read.
bool levels_read_file(LevelSource source, const char *path, Levels *levels, Error *error);

// All those of a game, in the order of their names.
bool levels_find(LevelSource source, const char *game, Levels *levels, Error *error);

Level scene_level_read(const LevelSource *source, int file, SceneParts *parts);

// Whether a file's name says that it can only be a level.
bool path_is_of_map(const char *path);

// What is said when there are none.
#define LEVEL_FORMATS                                                                              \
    "levels are read from Godot's and Unity's tile maps, Tiled maps and rows of text"

#endif
