#include "physics/jump.h"

#include "physics/engine.h"
#include "physics/exact.h"

Jump jump_plain(double force, double gravity, Order order) {
    return (Jump){.force = force,
                  .gravity = gravity,
                  .order = order,
                  .rate = 60,
                  .hold = FRAME_LIMIT,
                  .release_gravity = gravity,
                  .fall_gravity = gravity,
                  .max_fall = INFINITY,
                  .mass = 1,
                  .engine = engine_at(ENGINE_PLAIN),
                  .frame_limit = FRAME_LIMIT,
                  .run = NAN,
                  .ledge = NAN};
}

double order_share(Order order) {
    return order == ORDER_MOVE_FIRST ? 0 : order == ORDER_AVERAGE ? 0.5 : 1;
}

bool model_launches(Model model) {
    return model != MODEL_THRUST && model != MODEL_FADE;
}

bool model_has_window(Model model) {
    return model != MODEL_IMPULSE && model != MODEL_CUT;
}

double jump_move_dt(const Jump *jump) {
    return jump->units == UNITS_FRAME ? 1 : 1 / jump->rate;
}

double jump_push_dt(const Jump *jump) {
    return jump->units == UNITS_SECOND ? 1 / jump->rate : 1;
}

double jump_truncate(const Jump *jump, double value) {
    if (jump->subpixel == 0)
        return value;
    double subpixels = fabs(value) / jump->subpixel;
    return copysign(exact_floor(subpixels, subpixels) * jump->subpixel, value);
}

double jump_launch_speed(const Jump *jump) {
    if (!model_launches(jump->model))
        return 0;
    return jump->model == MODEL_SUSTAIN ? jump->force
                                        : jump_truncate(jump, jump->force / jump->mass);
}

double jump_floor(const Jump *jump) {
    return jump->ledge < 0 ? jump->ledge : 0;
}

double jump_distance(const Jump *jump, double frames) {
    double distance = jump->run * frames * jump_move_dt(jump);
    return exact_tidy(distance, distance);
}

Jump jump_with_hold(const Jump *jump, int hold) {
    Jump held = *jump;
    held.hold = hold;
    return held;
}

int frames_rounded_up(double frames) {
    return frames < FRAME_LIMIT ? (int)exact_ceil(frames, frames) : FRAME_LIMIT;
}

int frames_of_float32_timer(double seconds, double rate) {
    const float limit = (float)seconds;
    const float dt = (float)(1 / rate);
    float timer = 0;
    int frames = 0;
    while (timer < limit && frames < FRAME_LIMIT) {
        timer += dt;
        frames++;
    }
    return frames;
}
