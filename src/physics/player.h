// A hero in a room, steered by a player: coyote time, the jump buffer, air and wall jumps, and
// springs.
#ifndef JUMPTUNE_PHYSICS_PLAYER_H
#define JUMPTUNE_PHYSICS_PLAYER_H

#include "physics/frame.h"
#include "physics/room.h"

enum { MAX_SPRINGS = 8 };

// All that the player can do.
typedef struct {
    Jump jump;
    Body body;
    Jump wall_jump;
    int wall_frames; // for which a wall jump carries him away from the wall; 0 for no wall jump
    Jump springs[MAX_SPRINGS];
    int spring_count;
} Moves;

typedef struct {
    Input input;
    bool is_pressed; // the jump button has gone down since the last frame
} Controls;

typedef struct {
    Hero hero;
    const Moves *moves;    // must outlive it
    int frames_off_ground; // 0 on the ground
    int air_jumps_used;
    int press_age;   // frames since a buffered press; -1 for none
    int wall;        // the side on which he is against a wall, -1 or 1; or 0
    int kick;        // the frames that a wall jump still steers him; negative for the left
    bool has_jumped; // since it was last on the ground
    bool is_on_spring;
    bool has_met_corner; // in the last frame
} Player;

// At rest. He falls if nothing is below him.
Player player_start(const Moves *moves, const Room *room, double x, double y);
void player_step(Player *player, const Room *room, Controls controls);

// Whether a press now would start a jump of any kind.
bool player_can_jump(const Player *player);

// For when his moves have changed. Keeps the position and resets the speed to 0.
void player_restart(Player *player);

static inline double player_height(const Player *player) {
    return sum_value(&player->hero.height);
}

#endif
