#include "physics/plain.h"

#include "physics/exact.h"

Plain plain_of(const Jump *jump) {
    double dt = jump_move_dt(jump);
    return (Plain){jump_launch_speed(jump) * dt, jump->gravity * jump_accel_dt(jump) * dt,
                   jump->order};
}

double plain_ratio(Plain plain) {
    double quotient = plain.force / plain.gravity;
    double ratio = quotient - order_weight(plain.order);
    return exact_zero_if_tie(ratio - round(ratio), 2 * quotient) == 0 ? round(ratio) + 0.0 : ratio;
}

double plain_rising_frames(Plain plain) {
    double ratio = plain_ratio(plain);
    return ratio > 0 ? ceil(ratio) : 0;
}

double plain_air_frames(Plain plain) {
    double ratio = plain_ratio(plain);
    if (ratio <= 0)
        return 0;
    // A force so small that 1 + 2*ratio rounds to 1 still needs a second frame to come down.
    return 1 + exact_ceil(2 * ratio, 4 * plain.force / plain.gravity);
}

double plain_climb(Plain plain, double frame) {
    double lost = (frame - 1 + order_weight(plain.order)) * plain.gravity;
    double size = plain.force + fabs(lost);
    return exact_denoise(exact_zero_if_tie(plain.force - lost, size), size);
}

double plain_gravity_coefficient(Order order, double frames) {
    return frames * (frames - 1 + 2 * order_weight(order)) / 2 + 0.0;
}

double plain_height_after(Plain plain, double frames) {
    double rectangle = plain.force * frames;
    double triangle = plain.gravity * plain_gravity_coefficient(plain.order, frames);
    double size = rectangle + fabs(triangle);
    return exact_denoise(exact_zero_if_tie(rectangle - triangle, size), size);
}

double plain_height(Plain plain) {
    return plain_height_after(plain, plain_rising_frames(plain));
}

double plain_force_for_height(Plain plain, double height) {
    // t rising frames reach at most g*t*(t+1)/2. On the border both t give the same force.
    double t = fmax(1, ceil((sqrt(1 + 8 * height / plain.gravity) - 1) / 2));
    return (height + plain.gravity * plain_gravity_coefficient(plain.order, t)) / t;
}

double plain_gravity_for_height(Plain plain, double height) {
    // t rising frames reach at most f*t*(t+1)/(2*(t+w)), where g is f/(t+w).
    double k = 2 * height / plain.force;
    double root = sqrt((k - 1) * (k - 1) + 4 * k * order_weight(plain.order));
    double t = fmax(1, ceil((k - 1 + root) / 2));
    double gravity = (plain.force * t - height) / plain_gravity_coefficient(plain.order, t);
    return isfinite(gravity) && gravity > 0 ? gravity : NAN;
}

double plain_gravity_for_apex(double height, double apex_frame) {
    return 2 * height / (apex_frame * apex_frame);
}

double plain_whole_ratio_force(Plain plain) {
    return (fmax(1, round(plain_ratio(plain))) + order_weight(plain.order)) * plain.gravity;
}

double textbook_height(Plain plain) {
    double height = plain.force * plain.force / (2 * plain.gravity);
    return exact_denoise(height, 2 * height);
}

double textbook_height_at(Plain plain, double frame) {
    return (plain.force - plain.gravity * frame / 2) * frame;
}

double textbook_force_for_height(Plain plain, double height) {
    return sqrt(2 * plain.gravity * height);
}

double textbook_air_frames(Plain plain) {
    return 2 * plain.force / plain.gravity;
}
