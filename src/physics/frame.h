// The frame: one step of any model in any engine, driven by a player's input.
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
    double speed_now; // its value; exactly 0 on a tie
    double climb;     // the frame's move; exactly 0 on a tie
    double rounding;  // what round-move added to that move
    double x, run_speed;
    bool capped; // whether the engine's speed cap has acted so far

    // Since the last launch.
    double push; // its force, divided by mass
    int ticks;
    bool is_held; // and has been all the time

    // Worked out once from the jump.
    Resistance resistance;
    double move_dt, push_dt; // of one substep
    double run_dt, run_gain; // of one frame
    double share;
    int window;
    int drag_time;       // a DragTime, or -1 when there is no drag
    double lowest_speed; // by the cap or max-fall
} Hero;

// At rest at height 0.
Hero hero_at_rest(const Jump *jump);

// Starts a jump from where the hero is, with the jump's force or its air force.
void hero_launch(Hero *hero, double force);

// For a floor, a ceiling or a wall.
void hero_stop_at_height(Hero *hero, double height);

void hero_step(Hero *hero, Input input);

#endif
