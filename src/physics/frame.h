// Steps a character by one frame, in any model and engine, from a player's input.
#ifndef JUMPTUNE_PHYSICS_FRAME_H
#define JUMPTUNE_PHYSICS_FRAME_H

#include "physics/engine.h"
#include "physics/exact.h"
#include "physics/jump.h"

typedef struct {
    bool is_held;  // the jump button
    int direction; // -1, 0 or 1
} Input;

typedef struct {
    const Jump *jump; // must outlive it
    Sum height;
    Sum speed;        // at the end of the frame
    double speed_now; // sum_value(&speed), cached; exactly 0 on a tie
    double climb;     // the frame's move; exactly 0 on a tie
    double rounding;  // what round-move added to that move
    double x, run_speed;
    bool capped; // whether the engine's speed cap has acted so far

    // Since the last launch.
    double push;  // its force, as jump_push gives it
    int ticks;    // frames
    bool is_held; // the button has stayed down

    // Worked out once from the jump.
    Resistance resistance;
    RunDrag run_drag;
    double move_dt, accel_dt;      // of one substep
    double run_dt, run_speed_step; // of one frame
    double order_weight;           // order_weight of the jump's order
    int window;
    int drag_time;    // a DragTime, or -1 when there is no drag
    double min_speed; // negative: the limit that the cap or max-fall sets
} Hero;

// At rest at height 0.
Hero hero_at_rest(const Jump *jump);

// Starts a jump from where the hero is, with the jump's force or its air force.
void hero_launch(Hero *hero, double force);

// Sets the height, zeroes the vertical speed and ends the hold window, as when the hero hits a
// floor or a ceiling.
void hero_stop_at_height(Hero *hero, double height);

void hero_step(Hero *hero, Input input);

#endif
