// A hero in a room, steered by a player, with coyote time, the jump buffer and air jumps.
#ifndef JUMPTUNE_PHYSICS_PLAYER_H
#define JUMPTUNE_PHYSICS_PLAYER_H

#include "physics/frame.h"
#include "physics/room.h"

typedef struct {
    Input input;
    bool is_pressed; // the jump button has gone down since the last frame
} Controls;

typedef struct {
    Hero hero;
    int frames_off_ground; // 0 on the ground
    bool has_jumped;       // since it was last on the ground
    int air_jumps_used;
    int press_age; // frames since a buffered press; -1 for none
} Player;

// Standing on the floor. The jump must outlive it.
Player player_start(const Jump *jump, const Room *room, double x);
void player_step(Player *player, const Room *room, Controls controls);

// Switches to another jump. Keeps the position and resets the speed to 0.
void player_change_jump(Player *player, const Jump *jump);

static inline double player_height(const Player *player) {
    return sum_value(&player->hero.height);
}

#endif
