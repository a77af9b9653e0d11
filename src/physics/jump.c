#include "physics/jump.h"

#include "physics/engine.h"
#include "physics/exact.h"

Jump jump_plain(double force, double gravity, Order order) {
    return (Jump){.force = force,
                  .gravity = gravity,
                  .order = order,
                  .rate = 60,
                  .substeps = 1,
                  .model = model_at(MODEL_IMPULSE),
                  .hold = FRAME_LIMIT,
                  .release_gravity = gravity,
                  .fall_gravity = gravity,
                  .max_fall = INFINITY,
                  .mass = 1,
                  .engine = engine_at(ENGINE_PLAIN),
                  .frame_limit = FRAME_LIMIT,
                  .run = NAN,
                  .accel = INFINITY,
                  .ledge = NAN};
}

double order_weight(Order order) {
    return order == ORDER_MOVE_FIRST ? 0 : order == ORDER_AVERAGE ? 0.5 : 1;
}

double jump_move_dt(const Jump *jump) {
    return units_have_speeds_per_second(jump->units) ? 1 / jump->rate : 1;
}

double jump_accel_dt(const Jump *jump) {
    return units_scale_acceleration(jump->units) ? 1 / jump->rate : 1;
}

double jump_truncate(const Jump *jump, double value) {
    if (jump->subpixel == 0)
        return value;
    double subpixels = fabs(value) / jump->subpixel;
    return copysign(exact_floor(subpixels, subpixels) * jump->subpixel, value);
}

bool jump_rounds(const Jump *jump) {
    return jump->round_move != ROUND_OFF || jump->round_speed != ROUND_OFF;
}

double jump_push(const Jump *jump, double force) {
    return jump->model->ignores_mass ? force : jump_truncate(jump, force / jump->mass);
}

double jump_launch_speed(const Jump *jump) {
    return jump->model->launches ? jump_push(jump, jump->force) : 0;
}

double jump_floor(const Jump *jump) {
    return jump->ledge < 0 ? jump->ledge : 0;
}

double jump_top_run(const Jump *jump) {
    const double kept = engine_run_drag(jump).kept;
    const double balanced = kept < 1 ? jump->accel * jump_accel_dt(jump) / (1 - kept) : INFINITY;
    return balanced < jump->run ? balanced : jump->run;
}

static double dragged_standing_distance(const Jump *jump, int frames) {
    const RunDrag drag = engine_run_drag(jump);
    double speed = 0, distance = 0;
    for (int frame = 0; frame < frames; frame++) {
        speed = fmin(jump->run, speed * drag.kept + jump->accel * jump_accel_dt(jump));
        distance += speed * drag.moved * jump_move_dt(jump);
    }
    return distance;
}

double jump_distance(const Jump *jump, double frames) {
    double distance =
        jump_top_run(jump) * engine_run_drag(jump).moved * frames * jump_move_dt(jump);
    return exact_denoise(distance, distance);
}

double jump_standing_distance(const Jump *jump, int frames) {
    if (isinf(jump->accel) || isnan(jump->run))
        return NAN;
    if (engine_run_drag(jump).kept < 1)
        return dragged_standing_distance(jump, frames);
    double speed_step = jump->accel * jump_accel_dt(jump);
    double accelerating_frames = fmin(frames, floor(jump->run / speed_step));
    double distance = (speed_step * accelerating_frames * (accelerating_frames + 1) / 2 +
                       jump->run * (frames - accelerating_frames)) *
                      jump_move_dt(jump);
    return exact_denoise(distance, distance);
}

Jump jump_with_air_at(const Jump *jump, int air_at) {
    Jump pressed = *jump;
    pressed.air_at = air_at;
    return pressed;
}

bool jump_presses_in_air(const Jump *jump) {
    return jump->air_jumps > 0 && jump->air_at != AIR_AT_OFF;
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
