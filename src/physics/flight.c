#include "physics/flight.h"

Flight flight_start(const Jump *jump) {
    int substeps = 1 + jump->engine->extra_substeps;
    return (Flight){.jump = jump,
                    .speed = sum_of(jump_launch_speed(jump)),
                    .resistance = engine_resistance(jump),
                    .move_dt = jump_move_dt(jump) / substeps,
                    .push_dt = jump_push_dt(jump) / substeps,
                    .share = order_share(jump->order),
                    .floor = jump_floor(jump),
                    .window = model_has_window(jump->model) ? jump->window : 0};
}

static inline void cut_speed(const Jump *jump, Sum *speed) {
    if (sum_compare(speed, fmax(jump->cut_speed, jump->cut_above)) <= 0)
        return;
    sum_scale(speed, jump->cut_scale);
    if (sum_compare(speed, jump->cut_speed) <= 0)
        *speed = sum_of(jump->cut_speed);
}

// Kept apart, since their difference can be far smaller than its rounding error suggests.
typedef struct {
    double up;
    double down;
} Acceleration;

static inline Acceleration window_acceleration(const Jump *jump, int frame) {
    if (jump->model == MODEL_SUSTAIN)
        return (Acceleration){0, 0};
    double thrust = jump->force / jump->mass;
    double faded = jump->model == MODEL_FADE ? thrust * (frame - 1) / jump->hold_time : 0;
    return (Acceleration){thrust, jump->gravity + faded};
}

static inline Acceleration free_acceleration(const Jump *jump, const Sum *speed, bool held) {
    double now = sum_value(speed);
    double gravity = now <= 0 ? jump->fall_gravity : held ? jump->gravity : jump->release_gravity;
    if (held && exact_settle(fabs(now) - jump->apex_speed, speed->size) < 0)
        gravity *= jump->apex_scale;
    return (Acceleration){0, gravity};
}

static inline void apply_drag(const Resistance *resistance, Sum *speed) {
    if (resistance->keep != 1)
        sum_scale(speed, resistance->keep);
    if (resistance->brake > 0) {
        double now = sum_value(speed);
        if (fabs(now) <= resistance->brake)
            *speed = sum_of(0);
        else
            sum_add(speed, -copysign(resistance->brake, now), resistance->brake);
    }
}

static inline double limit_speed(Flight *flight, Sum *speed) {
    double now = sum_value(speed);
    if (exact_settle(fabs(now) - flight->resistance.cap, speed->size) > 0) {
        now = copysign(flight->resistance.cap, now);
        *speed = sum_of(now);
        flight->capped = true;
    }
    if (now < -flight->jump->max_fall) {
        now = -flight->jump->max_fall;
        *speed = sum_of(now);
    }
    return now;
}

// Changes the speed, moves by it, and returns the move.
static inline double substep(Flight *flight, Sum *speed, Acceleration acceleration) {
    DragTime drag_time = flight->jump->engine->drag_time;
    double before = sum_value(speed);
    double size_before = speed->size;

    if (drag_time == DRAG_BEFORE_GRAVITY)
        apply_drag(&flight->resistance, speed);
    sum_add(speed, (acceleration.up - acceleration.down) * flight->push_dt,
            (acceleration.up + acceleration.down) * flight->push_dt);
    if (drag_time == DRAG_AFTER_GRAVITY)
        apply_drag(&flight->resistance, speed);
    double after = limit_speed(flight, speed);

    double w = flight->share;
    double size = ((1 - w) * size_before + w * speed->size) * flight->move_dt;
    double move = ((1 - w) * before + w * after) * flight->move_dt;
    sum_add(&flight->height, move, size);
    return move;
}

bool flight_step(Flight *flight) {
    if (flight->landed || flight->frame == FRAME_LIMIT)
        return false;
    const Jump *jump = flight->jump;
    int frame = ++flight->frame;
    bool held = frame <= jump->hold;
    Sum speed = flight->speed;

    if (jump->model == MODEL_CUT && frame == jump->hold + 1)
        cut_speed(jump, &speed);
    Acceleration acceleration = held && frame <= flight->window
                                    ? window_acceleration(jump, frame)
                                    : free_acceleration(jump, &speed, held);
    double size_before = flight->height.size;
    double climb = 0;
    for (int i = 0; i <= jump->engine->extra_substeps; i++)
        climb += substep(flight, &speed, acceleration);
    if (jump->engine->drag_time == DRAG_AFTER_MOVE)
        apply_drag(&flight->resistance, &speed);

    flight->speed = speed;
    flight->climb = exact_settle(climb, flight->height.size - size_before);
    flight->landed = sum_value(&speed) <= 0 && sum_compare(&flight->height, flight->floor) <= 0;
    return true;
}

void flight_seek(Flight *flight, int frame) {
    while (flight->frame < frame && flight_step(flight))
        continue;
}

double flight_height(const Flight *flight) {
    return exact_tidy(sum_value(&flight->height), flight->height.size);
}

double flight_speed(const Flight *flight) {
    return exact_tidy(sum_value(&flight->speed), flight->speed.size);
}

double flight_climb(const Flight *flight) {
    double size = flight->speed.size * jump_move_dt(flight->jump);
    return exact_tidy(flight->climb, fmax(size, fabs(flight->climb)));
}
