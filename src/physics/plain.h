// Closed forms and their inverses for the plain jump: a launch speed and constant gravity.
// Everything here is per frame.
//
// With f the force, g the gravity and w = order_weight(order), frame n climbs f - (n - 1 + w)*g. So
// t = ceil(f/g - w) frames rise, and h = f*t - g*t*(t - 1 + 2w)/2. Frame counts are doubles, since
// f/g can overflow any integer type.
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

// f/g - w: the first frame's climb divided by gravity. Exactly whole if it ties with a whole
// number.
double plain_ratio(Plain plain);
double plain_rising_frames(Plain plain);
double plain_air_frames(Plain plain);
double plain_climb(Plain plain, double frame);

// t*(t - 1 + 2w)/2 for t = `frames`: the height that gravity takes off them, as a multiple of g.
double plain_gravity_coefficient(Order order, double frames);
double plain_height_after(Plain plain, double frames);
double plain_height(Plain plain);

double plain_force_for_height(Plain plain, double height);

// NAN when no gravity gives that height.
double plain_gravity_for_height(Plain plain, double height);

// The gravity in the middle of those that reach `height` on `apex_frame`.
double plain_gravity_for_apex(double height, double apex_frame);

// The nearest force above 0 at which plain_ratio is whole.
double plain_whole_ratio_force(Plain plain);

// The same jump in continuous time: a parabola of height v*v/2g.
double textbook_height(Plain plain);
double textbook_height_at(Plain plain, double frame);
double textbook_air_frames(Plain plain);
double textbook_force_for_height(Plain plain, double height);

#endif
