// Recording one jump from a game's statements: how far each step moves the player.
#ifndef JUMPTUNE_GAME_TRACK_H
#define JUMPTUNE_GAME_TRACK_H

#include "game/platforms/platform.h"

enum { PRESS_FRAME = 10 }; // the frames before it let the player settle on the ground

// A shorter rise is not like a jump.
enum { MIN_RISE_STEPS = 4 };

typedef struct {
    int move_count;

    // These are terms.
    int moved; // the change of position
    int speed;
    int threshold; // what the speed was compared with, as in Motion

    int guess;          // as in Term
    const Node *change; // a statement that changed the motion, and did not in the step before
} Step;

typedef struct {
    LIST_OF(Step) steps; // starting with the step that leaves the ground
    Motion motion;       // as it was after the last step
    int rise;            // the steps to the apex; 0 if there is no apex
    double height;
} Track;

// Follows the first frames, in which a game may still be making its objects, and saves the heap.
void track_prepare(Walker *walker);

// Records a jump, starting from the saved heap and ending `fall` steps after the apex.
Track track_follow(Walker *walker, Scenario scenario, int fall);
void track_free(Track *track);

// Running right, as terms in the unit of the jump's speed; each is 0 if it was not found.
typedef struct {
    int top_speed;
    int gain; // speed gained per step, if the acceleration is constant
} RunTrack;

RunTrack track_run(Walker *walker, Scenario scenario);

#endif
