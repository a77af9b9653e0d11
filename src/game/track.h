// One jump as a game's statements give it: how far each step moves the player.
#ifndef JUMPTUNE_GAME_TRACK_H
#define JUMPTUNE_GAME_TRACK_H

#include "game/platforms/platform.h"

enum { PRESS_FRAME = 10 }; // the frames before it let the player settle on the ground

// A shorter rise is not like a jump.
enum { MIN_RISE_STEPS = 4 };

typedef struct {
    int move_count;

    // These are terms.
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

// Running right, as terms in the unit of the jump's speed; each is 0 if it was not found.
typedef struct {
    int top_speed;
    int gain; // in each step, if that is steady
} RunTrack;

RunTrack track_run(Walker *walker, Scenario scenario);

#endif
