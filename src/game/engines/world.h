// The physics worlds of Phaser, Matter, LOVE and pymunk: the gravity and drag on their bodies.
#ifndef JUMPTUNE_GAME_ENGINES_WORLD_H
#define JUMPTUNE_GAME_ENGINES_WORLD_H

#include "game/engines/platform.h"

Datum world_config_value(Walker *walker, const char *outer, const char *key);
Datum world_object(Walker *walker, const char *name);
bool world_member(Walker *walker, Datum object, Symbol name, Datum *result);

// Does nothing if the bodies have already been stepped in this frame.
void world_step_bodies(Walker *walker);

// Takes the gravity that Matter's Engine.create is given, if any.
void world_configure(Walker *walker, Datum gravity);

// Reads the options of Phaser's Arcade Physics.
void world_read_arcade_options(Walker *walker);

// idioms/bodies.c
Datum love_pixels_per_metre(Walker *walker);

#endif
