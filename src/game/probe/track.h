// Recording one jump from a game's statements: how far each step moves the player.
#ifndef JUMPTUNE_GAME_PROBE_TRACK_H
#define JUMPTUNE_GAME_PROBE_TRACK_H

#include "game/engines/platform.h"

enum { PRESS_FRAME = 10 }; // the frames before it let the player settle on the ground

// A shorter rise is not like a jump.
enum { MIN_RISE_STEPS = 4 };

typedef struct {
    int move_count;

    // These are terms.
    int moved; // the change of height
    int speed;
    int threshold; // what the speed was compared with, as in Motion

    double rightward;   // its move along x, if the player runs; NAN if that is not known
    int guess;          // as in Term
    const Node *change; // a statement that changed the motion, and did not in the step before
} Step;

// The run before a running jump. Each is a term for a step's move along the ground, or 0.
typedef struct {
    int first, second; // of the steps that move at all
    int last;
} RunUp;

typedef struct {
    LIST_OF(Step) steps;    // starting with the step that leaves the ground
    Motion motion;          // as it was after the last step
    int rise;               // the steps until the first that falls; 0 if none does
    int apex;               // the first step at the full height
    int landing;            // the first step that ends at or below the start; 0 if none does
    double height, reached; // at the apex, and after the last step
    double distance;        // along the ground until the landing; NAN if that is not known
    RunUp run_up;
    TriggerProgress trigger; // as it was after the last step
} Track;

// How far past its apex a jump is followed.
typedef struct {
    int fall;   // steps, unless the fall is at a steady speed and has landed before that
    bool lands; // at least until the landing
} Extent;

static const Extent TO_APEX = {.fall = 1}, TO_LANDING = {.fall = 1, .lands = true};

// Follows the first frames, in which a game may still be making its objects, and saves the heap.
void track_prepare(Walker *walker);

// Records a jump, starting from the saved heap.
Track track_follow(Walker *walker, Scenario scenario, Extent extent);

// The same for a jump at the top speed of a run to the right, until its landing.
Track track_follow_running(Walker *walker, Scenario scenario);

// The term of the speed that a trigger with an entry gives a standing player; 0 for none.
int track_find_launch_speed(Walker *walker, Scenario scenario);

void track_free(Track *track);

// The track must have its motion.
void track_add_step(const Walker *walker, Track *track, Step step);

// The step's move, with up as positive.
double track_climb(const Walker *walker, const Track *track, int step);

#endif
