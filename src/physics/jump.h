// Everything that decides a jump. Heights are up-positive; forces and gravities are magnitudes.
#ifndef JUMPTUNE_PHYSICS_JUMP_H
#define JUMPTUNE_PHYSICS_JUMP_H

#include <stdbool.h>

// The longest flight that is followed, in frames. A hold of this length is the full jump.
enum { FRAME_LIMIT = 1000000 };

typedef enum { ORDER_MOVE_FIRST, ORDER_AVERAGE, ORDER_GRAVITY_FIRST, ORDER_COUNT } Order;
typedef enum { UNITS_FRAME, UNITS_SECOND, UNITS_MIXED, UNITS_COUNT } Units;
typedef enum {
    MODEL_IMPULSE,
    MODEL_THRUST,
    MODEL_SUSTAIN,
    MODEL_CUT,
    MODEL_FADE,
    MODEL_COUNT
} Model;

typedef struct Engine Engine;

// "Speed" and "acceleration" are per frame or per second, as `units` says.
typedef struct {
    double force;   // speed; acceleration in thrust and fade
    double gravity; // acceleration
    Order order;
    Units units;
    double rate; // frames a second
    Model model;
    int hold;               // frames the button is down
    int window;             // frames for which thrust, sustain and fade can act
    double hold_time;       // frames, unrounded: how long fade takes to reach nothing
    double cut_speed;       // speed
    double cut_scale;       // share of the speed that release keeps
    double cut_above;       // speed
    double release_gravity; // acceleration
    double fall_gravity;    // acceleration
    double apex_speed;      // speed
    double apex_scale;      // share of gravity below apex_speed
    double max_fall;        // speed; INFINITY for none
    double drag;            // as the engine means it
    double mass;
    double subpixel; // in integer code, products are truncated to a multiple of this; otherwise 0
    const Engine *engine;
    int frame_limit; // at most FRAME_LIMIT
    double run;      // horizontal speed; NAN for none
    double ledge;    // height; NAN for none
} Jump;

// A bare parabola in per-frame units.
Jump jump_plain(double force, double gravity, Order order);

// The share of a frame's gravity that its move sees: 0, 1/2 or 1.
double order_share(Order order);

// Whether `force` is a launch speed, not an acceleration.
bool model_launches(Model model);
bool model_has_window(Model model);

// What a speed is multiplied by to give a frame's move.
double jump_move_dt(const Jump *jump);

// What an acceleration is multiplied by to give a frame's change of speed.
double jump_push_dt(const Jump *jump);

// A product or quotient as the game's arithmetic leaves it.
double jump_truncate(const Jump *jump, double value);

double jump_launch_speed(const Jump *jump);

// The height at which the flight ends: 0, or a ledge below that.
double jump_floor(const Jump *jump);

// How far `run` carries in that many frames; NAN without it.
double jump_distance(const Jump *jump, double frames);

Jump jump_with_hold(const Jump *jump, int hold);

// A duration rounded up to whole frames, at most FRAME_LIMIT.
int frames_rounded_up(double frames);

// How many times `timer < seconds; timer += dt` passes in float32.
int frames_of_float32_timer(double seconds, double rate);

#endif
