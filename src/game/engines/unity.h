// What the parts of the Unity platform share.
#ifndef JUMPTUNE_GAME_ENGINES_UNITY_H
#define JUMPTUNE_GAME_ENGINES_UNITY_H

#include "game/engines/platform.h"

// unity.c
int unity_shared_object(Walker *walker, const char *name); // such as Physics2D
int unity_component_at(Walker *walker, int index);         // 0 past the last

// unity_settings.c
void unity_read_settings(Walker *walker);

// unity_body.c
Datum unity_follow_add_force(Walker *walker, const Call *call);
// A CharacterController's velocity, which is that of its last move.
Datum unity_controller_velocity(Walker *walker, int controller);
Datum unity_follow_move(Walker *walker, const Call *call);
BodyPhysics unity_physics_of(Walker *walker, int body);

#endif
