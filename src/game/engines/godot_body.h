// Godot's bodies: their gravity and damping, the calls that move them, and what they touch.
#ifndef JUMPTUNE_GAME_ENGINES_GODOT_BODY_H
#define JUMPTUNE_GAME_ENGINES_GODOT_BODY_H

#include "game/engines/godot_scene.h"

Symbol godot_engine_type(const Walker *walker, int object);
Datum godot_follow_get_gravity(Walker *walker, const Call *call);
Datum godot_follow_move_and_slide(Walker *walker, const Call *call);
Datum godot_follow_apply_force(Walker *walker, const Call *call);
Datum godot_follow_total_gravity(Walker *walker, const Call *call);
Datum godot_up_direction(Walker *walker, int body);
Datum godot_follow_contact(Walker *walker, const Call *call);
Datum godot_follow_is_on_wall(Walker *walker, const Call *call);
Datum godot_follow_wall_normal(Walker *walker, const Call *call);
BodyPhysics godot_physics_of(Walker *walker, int body);

#endif
