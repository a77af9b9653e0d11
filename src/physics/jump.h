// Everything that decides a jump. Heights are up-positive; forces and gravities are magnitudes.
#ifndef JUMPTUNE_PHYSICS_JUMP_H
#define JUMPTUNE_PHYSICS_JUMP_H

#include "physics/model.h"

// The longest flight that is followed, in frames. A hold of this length is the full jump.
enum { FRAME_LIMIT = 1000000 };

typedef enum { ORDER_MOVE_FIRST, ORDER_AVERAGE, ORDER_GRAVITY_FIRST, ORDER_COUNT } Order;
_Static_assert(ORDER_MOVE_FIRST == 0 && ORDER_AVERAGE == 1 && ORDER_GRAVITY_FIRST == 2,
               "an order is the half frames of gravity that a move sees, and indexes tables");
typedef enum { UNITS_FRAME, UNITS_SECOND, UNITS_MIXED, UNITS_FRAME_SPEED, UNITS_COUNT } Units;

// Up and down are in height. Nearest takes halves away from zero.
typedef enum { ROUND_OFF, ROUND_UP, ROUND_DOWN, ROUND_ZERO, ROUND_NEAREST, ROUND_COUNT } Rounding;

// Special values of `air_at`, which is otherwise a count of frames.
enum { AIR_AT_OFF = 0, AIR_AT_APEX = -1 };

typedef struct Engine Engine;

// "Speed" and "acceleration" are per frame or per second, as `units` says.
typedef struct {
    double force;   // speed; acceleration in thrust and fade
    double gravity; // acceleration
    Order order;
    Units units;
    double rate; // frames a second
    int substeps;
    Rounding round_move, round_speed;
    const Model *model;
    int hold;               // frames the button is down
    int window;             // frames for which thrust, sustain and fade can act
    double hold_time;       // frames, unrounded: how long fade takes to reach nothing
    double cut_speed;       // speed
    double cut_scale;       // fraction of the speed that release keeps
    double cut_above;       // speed
    double release_gravity; // acceleration
    double fall_gravity;    // acceleration
    double apex_speed;      // speed
    double apex_scale;      // multiplies gravity below apex_speed
    double max_fall;        // speed; INFINITY for none
    int air_jumps;
    double air_force;   // as force
    int air_at;         // frames from one launch to the next air jump
    int coyote, buffer; // frames
    double drag;        // `d` in the engine's DragLaw
    double mass;
    double subpixel; // in integer code, products are truncated to a multiple of this; otherwise 0
    const Engine *engine;
    int frame_limit; // at most FRAME_LIMIT
    double run;      // horizontal speed; NAN for none
    double accel;    // horizontal acceleration; INFINITY to reach `run` at once
    double ledge;    // height; NAN for none
} Jump;

// A bare parabola in per-frame units.
Jump jump_plain(double force, double gravity, Order order);

// The fraction of a frame's gravity that is applied before its move: 0, 1/2 or 1.
double order_weight(Order order);

static inline bool units_have_speeds_per_second(Units units) {
    return units == UNITS_SECOND || units == UNITS_MIXED;
}

// Whether an acceleration is multiplied by the time step.
static inline bool units_scale_acceleration(Units units) {
    return units == UNITS_SECOND || units == UNITS_FRAME_SPEED;
}

// What a speed is multiplied by to give a frame's move.
double jump_move_dt(const Jump *jump);

// What an acceleration is multiplied by to give a frame's change of speed.
double jump_accel_dt(const Jump *jump);

// Truncates a product or quotient to whole subpixels, as integer code does. No change if `subpixel`
// is 0.
double jump_truncate(const Jump *jump, double value);

bool jump_rounds(const Jump *jump);

// `force` divided by mass, unless the model ignores mass. It may be the jump's or an air jump's.
double jump_push(const Jump *jump, double force);
double jump_launch_speed(const Jump *jump);

// The height at which the flight ends: 0, or a ledge below that.
double jump_floor(const Jump *jump);

// How far `run` carries in that many frames; NAN without it.
double jump_distance(const Jump *jump, double frames);

// The run, or the lower speed at which drag takes all that accel adds.
double jump_top_run(const Jump *jump);

// The same from a standing start; NAN without `accel`.
double jump_standing_distance(const Jump *jump, int frames);

Jump jump_with_hold(const Jump *jump, int hold);
Jump jump_with_air_at(const Jump *jump, int air_at);
bool jump_presses_in_air(const Jump *jump);

// A duration rounded up to whole frames, at most FRAME_LIMIT.
int frames_rounded_up(double frames);

// How many frames `while (timer < seconds) timer += dt` runs for in float32.
int frames_of_float32_timer(double seconds, double rate);

#endif
