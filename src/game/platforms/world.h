// The physics worlds of Phaser, Matter, LOVE and pymunk: their gravity, and their bodies' laws.
#ifndef JUMPTUNE_GAME_PLATFORMS_WORLD_H
#define JUMPTUNE_GAME_PLATFORMS_WORLD_H

#include "game/platforms/platform.h"

Datum world_configured(Walker *walker, const char *outer, const char *key);
Datum world_object(Walker *walker, const char *name);
bool world_member(Walker *walker, Datum object, Symbol name, Datum *result);

// Does nothing if they have been stepped in this frame.
void world_step_bodies(Walker *walker);

#endif
