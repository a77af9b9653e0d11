#include "physics/flight.h"

#include "base/common.h"

Flight flight_start(const Jump *jump) {
    int substeps = 1 + jump->engine->extra_substeps;
    Resistance resistance = engine_resistance(jump);
    return (Flight){.jump = jump,
                    .speed = sum_of(jump_launch_speed(jump)),
                    .speed_now = jump_launch_speed(jump),
                    .top_speed = jump_launch_speed(jump),
                    .resistance = resistance,
                    .move_dt = jump_move_dt(jump) / substeps,
                    .push_dt = jump_push_dt(jump) / substeps,
                    .share = order_share(jump->order),
                    .floor = jump_floor(jump),
                    .window = model_has_window(jump->model) ? jump->window : 0,
                    .substeps = substeps,
                    .drag_time =
                        resistance_has_drag(&resistance) ? (int)jump->engine->drag_time : -1,
                    .lowest_speed = -fmin(resistance.cap, jump->max_fall)};
}

static void set_speed(Flight *flight, double speed) {
    flight->speed = sum_of(speed);
    flight->speed_now = speed;
}

static inline void scale_speed(Flight *flight, double factor) {
    sum_scale(&flight->speed, factor);
    if (flight->jump->subpixel > 0)
        flight->speed = sum_of(jump_truncate(flight->jump, sum_value(&flight->speed)));
}

static void cut_speed(Flight *flight) {
    const Jump *jump = flight->jump;
    if (sum_compare(&flight->speed, fmax(jump->cut_speed, jump->cut_above)) <= 0)
        return;
    scale_speed(flight, jump->cut_scale);
    flight->speed_now = sum_value(&flight->speed);
    if (sum_compare(&flight->speed, jump->cut_speed) <= 0)
        set_speed(flight, jump->cut_speed);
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
    if (jump->subpixel > 0) {
        double left = jump->model == MODEL_FADE ? jump->hold_time - (frame - 1) : 1;
        double whole = jump->model == MODEL_FADE ? jump->hold_time : 1;
        return (Acceleration){jump_truncate(jump, jump_truncate(jump, thrust) * left / whole),
                              jump->gravity};
    }
    return (Acceleration){thrust, jump->gravity + faded};
}

static inline Acceleration free_acceleration(const Flight *flight, bool held) {
    const Jump *jump = flight->jump;
    double speed = flight->speed_now;
    double gravity = speed <= 0 ? jump->fall_gravity : held ? jump->gravity : jump->release_gravity;
    if (held && fabs(speed) < jump->apex_speed &&
        exact_settle(fabs(speed) - jump->apex_speed, flight->speed.size) < 0)
        gravity = jump_truncate(jump, gravity * jump->apex_scale);
    return (Acceleration){0, gravity};
}

static inline Acceleration acceleration_on(const Flight *flight, int frame) {
    bool held = frame <= flight->jump->hold;
    return held && frame <= flight->window ? window_acceleration(flight->jump, frame)
                                           : free_acceleration(flight, held);
}

static inline void apply_drag(Flight *flight) {
    double brake = flight->resistance.brake;
    if (brake == 0)
        scale_speed(flight, flight->resistance.keep);
    else if (fabs(sum_value(&flight->speed)) <= brake)
        set_speed(flight, 0);
    else
        sum_add(&flight->speed, -copysign(brake, sum_value(&flight->speed)), brake);
}

static void limit_speed(Flight *flight) {
    double cap = flight->resistance.cap;
    flight->capped |= exact_settle(fabs(flight->speed_now) - cap, flight->speed.size) > 0;
    set_speed(flight, flight->speed_now > 0 ? cap : flight->lowest_speed);
}

// Changes the speed, moves by it, and returns the move.
static inline double substep(Flight *flight, Acceleration acceleration) {
    double before = flight->speed_now;
    double size_before = flight->speed.size;

    if (flight->drag_time == DRAG_BEFORE_GRAVITY)
        apply_drag(flight);
    sum_add(&flight->speed, (acceleration.up - acceleration.down) * flight->push_dt,
            (acceleration.up + acceleration.down) * flight->push_dt);
    if (flight->drag_time == DRAG_AFTER_GRAVITY)
        apply_drag(flight);
    flight->speed_now = sum_value(&flight->speed);
    if (flight->speed_now > flight->resistance.cap || flight->speed_now < flight->lowest_speed)
        limit_speed(flight);

    double w = flight->share;
    double move = ((1 - w) * before + w * flight->speed_now) * flight->move_dt;
    if (flight->jump->subpixel > 0)
        move = jump_truncate(flight->jump, move);
    sum_add(&flight->height, move,
            ((1 - w) * size_before + w * flight->speed.size) * flight->move_dt);
    return move;
}

bool flight_step(Flight *flight) {
    if (flight->landed || flight->frame == flight->jump->frame_limit)
        return false;
    const Jump *jump = flight->jump;
    int frame = ++flight->frame;
    if (frame == jump->hold + 1 && jump->model == MODEL_CUT)
        cut_speed(flight);
    Acceleration acceleration = acceleration_on(flight, frame);
    double size_before = flight->height.size;
    double climb = 0;
    for (int i = 0; i < flight->substeps; i++)
        climb += substep(flight, acceleration);
    if (flight->drag_time == DRAG_AFTER_MOVE) {
        apply_drag(flight);
        flight->speed_now = sum_value(&flight->speed);
    }
    if (flight->speed_now > flight->top_speed)
        flight->top_speed = flight->speed_now;
    flight->climb = exact_settle(climb, flight->height.size - size_before);
    flight->landed = flight->speed_now <= 0 && sum_compare(&flight->height, flight->floor) <= 0;
    return true;
}

// Most of a frame's cost is in its comparisons. This counts the frames for which none of them can
// change its answer: the button and window stay, and speed and height go at most half way to any
// value that is tested for.
static int uneventful_frames(const Flight *flight, int last) {
    const Jump *jump = flight->jump;
    if (flight->substeps > 1 || jump->subpixel > 0 || flight->resistance.brake > 0 ||
        flight->frame == jump->hold)
        return 0;
    last = flight->frame < jump->hold ? min_int(last, jump->hold) : last;
    last = flight->frame < flight->window ? min_int(last, flight->window) : last;

    double speed = fabs(flight->speed_now);
    double limit = flight->speed_now > 0 ? flight->resistance.cap : -flight->lowest_speed;
    double speed_room = fmin(fmin(speed, limit - speed), fabs(speed - jump->apex_speed)) -
                        1e-10 * flight->speed.size;
    double height = flight->height.rounded;
    double height_room = fmin(flight->speed_now > 0 ? INFINITY : height - flight->floor,
                              fabs(height - jump->ledge)) -
                         1e-10 * flight->height.size;
    if (!(speed_room > 0 && height_room > 0))
        return 0;
    Acceleration acceleration = acceleration_on(flight, flight->frame + 1);
    double most_change = (acceleration.up + acceleration.down) * flight->push_dt +
                         (1 - flight->resistance.keep) * 2 * speed;
    double frames =
        fmin(speed_room / most_change, height_room / (1.5 * speed * flight->move_dt)) / 2;
    return (int)fmin(frames, last - flight->frame);
}

// The arithmetic of substep, without its comparisons.
static void glide(Flight *flight, int frames) {
    const Flight start = *flight;
    const double keep_before = start.drag_time == DRAG_BEFORE_GRAVITY ? start.resistance.keep : 1;
    const double keep_after = start.drag_time == DRAG_AFTER_GRAVITY ? start.resistance.keep : 1;
    const bool fades = start.jump->model == MODEL_FADE;
    const double w = start.share;
    Acceleration acceleration = acceleration_on(&start, start.frame + 1);
    Sum speed = start.speed, height = start.height;
    double now = start.speed_now, top = start.top_speed;
    for (int i = 1; i <= frames; i++) {
        double before = now, size_before = speed.size;
        if (fades)
            acceleration = acceleration_on(&start, start.frame + i);
        if (keep_before != 1)
            sum_scale(&speed, keep_before);
        sum_add(&speed, (acceleration.up - acceleration.down) * start.push_dt,
                (acceleration.up + acceleration.down) * start.push_dt);
        if (keep_after != 1)
            sum_scale(&speed, keep_after);
        now = speed.rounded + speed.lost;
        top = now > top ? now : top;
        sum_add(&height, ((1 - w) * before + w * now) * start.move_dt,
                ((1 - w) * size_before + w * speed.size) * start.move_dt);
    }
    flight->frame += frames;
    flight->speed = speed;
    flight->height = height;
    flight->speed_now = now;
    flight->top_speed = top;
}

bool flight_stride(Flight *flight, int frame) {
    enum { WORTH_GLIDING = 8 };
    // Looking ahead costs as much as a few frames do, so it is not done on every one.
    bool looks = flight->frame % WORTH_GLIDING == 0 || flight->is_gliding;
    int frames = looks && !flight->landed
                     ? uneventful_frames(flight, min_int(frame, flight->jump->frame_limit))
                     : 0;
    flight->is_gliding = frames >= WORTH_GLIDING;
    if (flight->is_gliding)
        glide(flight, frames - 1);
    return flight_step(flight);
}

void flight_seek(Flight *flight, int frame) {
    while (flight->frame < frame && flight_stride(flight, frame))
        continue;
}

double flight_height(const Flight *flight) {
    return exact_tidy(sum_value(&flight->height), flight->height.size);
}

double flight_speed(const Flight *flight) {
    return exact_tidy(flight->speed_now, flight->speed.size);
}

double flight_climb(const Flight *flight) {
    double size = flight->speed.size * jump_move_dt(flight->jump);
    return exact_tidy(flight->climb, fmax(size, fabs(flight->climb)));
}
