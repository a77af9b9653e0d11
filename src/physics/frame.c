#include "physics/frame.h"

Hero hero_at_rest(const Jump *jump) {
    Resistance resistance = engine_resistance(jump);
    return (Hero){.jump = jump,
                  .resistance = resistance,
                  .move_dt = jump_move_dt(jump) / jump->substeps,
                  .accel_dt = jump_accel_dt(jump) / jump->substeps,
                  .run_drag = engine_run_drag(jump),
                  .run_dt = jump_move_dt(jump),
                  .run_speed_step = jump->accel * jump_accel_dt(jump),
                  .order_weight = order_weight(jump->order),
                  .window = model_has_window(jump->model) ? jump->window : 0,
                  .drag_time = resistance_has_drag(&resistance) ? (int)jump->engine->drag_time : -1,
                  .min_speed = -fmin(resistance.cap, jump->max_fall)};
}

static void set_speed(Hero *hero, double speed) {
    hero->speed = sum_of(speed);
    hero->speed_now = speed;
}

void hero_launch(Hero *hero, double force) {
    hero->push = jump_push(hero->jump, force);
    hero->ticks = 0;
    hero->is_held = true;
    set_speed(hero, hero->jump->model->launches ? hero->push : 0);
}

void hero_stop_at_height(Hero *hero, double height) {
    hero->height = sum_of(height);
    hero->ticks = hero->window;
    set_speed(hero, 0);
}

static inline void scale_speed(Hero *hero, double factor) {
    sum_scale(&hero->speed, factor);
    if (hero->jump->subpixel > 0)
        hero->speed = sum_of(jump_truncate(hero->jump, sum_value(&hero->speed)));
}

static void release_button(Hero *hero) {
    const Jump *jump = hero->jump;
    hero->is_held = false;
    if (!jump->model->cuts ||
        sum_compare(&hero->speed, fmax(jump->cut_speed, jump->cut_above)) <= 0)
        return;
    scale_speed(hero, jump->cut_scale);
    hero->speed_now = sum_value(&hero->speed);
    if (sum_compare(&hero->speed, jump->cut_speed) <= 0)
        set_speed(hero, jump->cut_speed);
}

// The two parts are separate because rounding error depends on their sum, which can be far larger
// than their difference.
typedef struct {
    double up;
    double down;
} Acceleration;

static Acceleration window_acceleration(const Hero *hero) {
    const Jump *jump = hero->jump;
    switch (jump->model->window) {
    case WINDOW_THRUSTS:
        return (Acceleration){hero->push, jump->gravity};
    case WINDOW_FADES:
        if (jump->subpixel > 0)
            return (Acceleration){
                jump_truncate(jump, hero->push * (jump->hold_time - hero->ticks) / jump->hold_time),
                jump->gravity};
        return (Acceleration){hero->push,
                              jump->gravity + hero->push * hero->ticks / jump->hold_time};
    case WINDOW_SUSTAINS:
    case WINDOW_NONE:
        break;
    }
    return (Acceleration){0, 0};
}

static inline Acceleration free_acceleration(const Hero *hero) {
    const Jump *jump = hero->jump;
    double speed = hero->speed_now;
    double gravity = speed <= 0      ? jump->fall_gravity
                     : hero->is_held ? jump->gravity
                                     : jump->release_gravity;
    if (hero->is_held && fabs(speed) < jump->apex_speed &&
        exact_zero_if_tie(fabs(speed) - jump->apex_speed, hero->speed.size) < 0)
        gravity = jump_truncate(jump, gravity * jump->apex_scale);
    return (Acceleration){0, gravity};
}

static inline void apply_drag(Hero *hero) {
    double brake = hero->resistance.brake;
    if (brake == 0)
        scale_speed(hero, hero->resistance.keep);
    else if (fabs(sum_value(&hero->speed)) <= brake)
        set_speed(hero, 0);
    else
        sum_add(&hero->speed, -copysign(brake, sum_value(&hero->speed)), brake);
}

static void limit_speed(Hero *hero) {
    double cap = hero->resistance.cap;
    hero->capped |= exact_zero_if_tie(fabs(hero->speed_now) - cap, hero->speed.size) > 0;
    set_speed(hero, hero->speed_now > 0 ? cap : hero->min_speed);
}

// Changes the speed, and adds the move that it makes to `move`.
static inline void substep(Hero *hero, Acceleration acceleration, Sum *move) {
    double before = hero->speed_now;
    double size_before = hero->speed.size;

    if (hero->drag_time == DRAG_BEFORE_GRAVITY)
        apply_drag(hero);
    sum_add(&hero->speed, (acceleration.up - acceleration.down) * hero->accel_dt,
            (acceleration.up + acceleration.down) * hero->accel_dt);
    if (hero->drag_time == DRAG_AFTER_GRAVITY)
        apply_drag(hero);
    hero->speed_now = sum_value(&hero->speed);
    if (hero->speed_now > hero->resistance.cap || hero->speed_now < hero->min_speed)
        limit_speed(hero);

    double w = hero->order_weight;
    move->rounded += ((1 - w) * before + w * hero->speed_now) * hero->move_dt;
    move->size += ((1 - w) * size_before + w * hero->speed.size) * hero->move_dt;
}

static double round_to_whole(Rounding rounding, double value, double size) {
    switch (rounding) {
    case ROUND_UP:
        return exact_ceil(value, size) + 0.0;
    case ROUND_DOWN:
        return exact_floor(value, size);
    case ROUND_ZERO:
        return copysign(exact_floor(fabs(value), size), value) + 0.0;
    case ROUND_NEAREST:
        return copysign(exact_floor(fabs(value) + 0.5, size + 0.5), value) + 0.0;
    case ROUND_OFF:
    case ROUND_COUNT:
        break;
    }
    return value;
}

static inline void make_move(Hero *hero, Sum move) {
    const Jump *jump = hero->jump;
    if (jump->subpixel > 0)
        move.rounded = jump_truncate(jump, move.rounded);
    if (jump->round_move != ROUND_OFF) {
        double whole = round_to_whole(jump->round_move, move.rounded, move.size);
        hero->rounding = exact_zero_if_tie(whole - move.rounded, move.size);
        move = sum_of(whole);
    }
    sum_add(&hero->height, move.rounded, move.size);
    hero->climb = exact_zero_if_tie(move.rounded, move.size);
}

static inline void run(Hero *hero, int direction) {
    double wanted = direction == 0 ? 0 : direction * hero->jump->run;
    if (fabs(wanted - hero->run_speed) > hero->run_speed_step)
        wanted = hero->run_speed + copysign(hero->run_speed_step, wanted - hero->run_speed);
    hero->run_speed = wanted * hero->run_drag.kept;
    hero->x += wanted * hero->run_drag.moved * hero->run_dt;
}

void hero_step(Hero *hero, Input input) {
    const Jump *jump = hero->jump;
    if (hero->is_held && !input.is_held)
        release_button(hero);
    Acceleration acceleration = hero->is_held && hero->ticks < hero->window
                                    ? window_acceleration(hero)
                                    : free_acceleration(hero);
    hero->ticks++;
    Sum move = {0};
    for (int i = 0; i < jump->substeps; i++)
        substep(hero, acceleration, &move);
    make_move(hero, move);
    if (hero->drag_time == DRAG_AFTER_MOVE) {
        apply_drag(hero);
        hero->speed_now = sum_value(&hero->speed);
    }
    if (jump->round_speed != ROUND_OFF)
        set_speed(hero, round_to_whole(jump->round_speed, hero->speed_now, hero->speed.size));
    run(hero, input.direction);
}
