// One jump as a game's statements give it: how far each step moves the player.
#ifndef JUMPTUNE_GAME_TRACK_H
#define JUMPTUNE_GAME_TRACK_H

#include "game/platforms/platform.h"

enum { PRESS_FRAME = 10 }; // the frames before it let the player settle on the ground

// Its numbers are terms.
// A shorter rise is not like a jump.
enum { RISE_STEPS_MIN = 4 };

typedef struct {
    int moved;
    int speed;
    int threshold;
    int guess;
    const Node *change; // a statement that changed the motion, and did not in the step before
} Step;

typedef struct {
    LIST_OF(Step) steps; // from the one that leaves the ground
    Motion motion;       // at its end
    int rise;            // how many steps it takes to reach the top; 0 if it has none
    double height;
} Track;

// Follows the first frames, in which a game may still be making its objects, and saves the heap.
void track_prepare(Walker *walker);

// From the heap as it was saved. It ends `fall` steps after the top.
Track track_follow(Walker *walker, Scenario scenario, int fall);
void track_free(Track *track);

// The term of the speed that running right settles at, in the unit of the jump's speed; or 0.
int track_run_speed(Walker *walker, Scenario scenario);

#endif
