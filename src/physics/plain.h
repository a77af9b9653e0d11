// The plain jump in closed form, and its inverses. Everything here is per frame.
//
// With w the order's share, frame n climbs f - (n - 1 + w)*g. So t = ceil(f/g - w) frames rise,
// and h = f*t - g*t*(t - 1 + 2w)/2. Frame counts are doubles, since f/g can pass any integer type.
#ifndef JUMPTUNE_PHYSICS_PLAIN_H
#define JUMPTUNE_PHYSICS_PLAIN_H

#include "physics/jump.h"

typedef struct {
    double force;
    double gravity;
    Order order;
} Plain;

// A jump's launch speed and gravity, converted to per-frame units.
Plain plain_of(const Jump *jump);

// f/g - w: how many gravities fit into the first frame's climb. Whole on a tie.
double plain_ratio(Plain plain);
double plain_rising_frames(Plain plain);
double plain_air_frames(Plain plain);
double plain_climb(Plain plain, double frame);

// The triangle: how many units of gravity the first `frames` frames lose between them.
double plain_gravity_units(Order order, double frames);
double plain_height_after(Plain plain, double frames);
double plain_height(Plain plain);

double plain_force_for_height(Plain plain, double height);

// NAN when no gravity gives that height.
double plain_gravity_for_height(Plain plain, double height);

// The gravity in the middle of those that reach `height` on `apex_frame`.
double plain_gravity_for_apex(double height, double apex_frame);

// The nearest force above 0 that leaves no partial frame.
double plain_even_force(Plain plain);

// The same jump with no frames: v*v/2g, and the parabola it tops.
double textbook_height(Plain plain);
double textbook_height_at(Plain plain, double frame);
double textbook_air_frames(Plain plain);
double textbook_force_for_height(Plain plain, double height);

#endif
