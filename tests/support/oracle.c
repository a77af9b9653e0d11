#include "support/oracle.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    long long numerator, denominator; // the denominator is 0 once the value is inexact
    long double approx;
} Number;

static long long gcd(long long a, long long b) {
    return b == 0 ? llabs(a) : gcd(b, a % b);
}

static Number fraction(long long numerator, long long denominator) {
    long long common = gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
    return (Number){numerator / common, denominator / common,
                    (long double)numerator / (long double)denominator};
}

static Number inexact(long double value) {
    return (Number){0, 0, value};
}

// The bound is under half of LLONG_MAX, which leaves a margin for the estimate's rounding.
static bool fits_long_long(long double value) {
    return fabsl(value) < 4e18L;
}

static Number plus(Number a, Number b) {
    if (a.denominator == 0 || b.denominator == 0)
        return inexact(a.approx + b.approx);
    long long a_factor = b.denominator / gcd(a.denominator, b.denominator);
    long long b_factor = a.denominator / gcd(a.denominator, b.denominator);
    if (!fits_long_long((long double)a.denominator * (long double)a_factor *
                        (1 + fabsl(a.approx) + fabsl(b.approx))))
        return inexact(a.approx + b.approx);
    return fraction(a.numerator * a_factor + b.numerator * b_factor, a.denominator * a_factor);
}

static Number times(Number a, Number b) {
    if (a.denominator == 0 || b.denominator == 0 ||
        !fits_long_long((long double)a.numerator * (long double)b.numerator) ||
        !fits_long_long((long double)a.denominator * (long double)b.denominator))
        return inexact(a.approx * b.approx);
    return fraction(a.numerator * b.numerator, a.denominator * b.denominator);
}

static Number whole(int value) {
    return fraction(value, 1);
}

static Number minus(Number a, Number b) {
    return plus(a, times(b, whole(-1)));
}

static Number divide(Number a, Number b) {
    return times(a, fraction(b.denominator, b.numerator));
}

static bool above(Number a, Number b) {
    return minus(a, b).approx > 0;
}

static Number larger(Number a, Number b) {
    return above(a, b) ? a : b;
}

static Number negated(Number a) {
    return minus(whole(0), a);
}

typedef struct {
    const Settings *settings;
    const char *engine;
    const char *model;
    Number y, v;
    Number force; // of the current jump
    int substeps;
    Number dt, accel_dt;
} Body;

static Number setting(const Body *body, SettingId id) {
    Value value = body->settings->value[id];
    Number number = fraction(llround(value.number * 1000), 1000);
    return value.form == FORM_MULTIPLE
               ? times(number, setting(body, id == SET_AIR_FORCE ? SET_FORCE : SET_GRAVITY))
               : number;
}

static const char *choice(const Settings *settings, SettingId id) {
    return setting_at(id)->choices((int)settings->value[id].number);
}

static bool is_among(const char *name, const char *names) {
    return strstr(names, phrase(" %s ", name).text) != NULL;
}

static bool engine_is(const Body *body, const char *names) {
    return is_among(body->engine, names);
}

static Number floor_of(Number a) {
    if (a.denominator == 0)
        return fraction((long long)floorl(a.approx), 1);
    return fraction(a.numerator / a.denominator - (a.numerator % a.denominator < 0), 1);
}

static Number rounded(const Body *body, SettingId id, Number a) {
    const char *way = choice(body->settings, id);
    bool is_negative = above(whole(0), a);
    if (is_among(way, " off "))
        return a;
    if (is_among(way, " nearest "))
        return is_negative ? negated(floor_of(minus(fraction(1, 2), a)))
                           : floor_of(plus(a, fraction(1, 2)));
    return is_among(way, is_negative ? " up zero " : " up ") ? negated(floor_of(negated(a)))
                                                             : floor_of(a);
}

static void drag(Body *body, Number dt) {
    Number d = setting(body, SET_DRAG);
    Number step = times(d, dt);
    if (engine_is(body, " box2d love unity2d rapier box2d3 "))
        body->v = divide(body->v, plus(whole(1), step));
    else if (engine_is(body, " phaser "))
        body->v = above(body->v, step) ? minus(body->v, step)
                                       : negated(larger(whole(0), negated(plus(body->v, step))));
    else if (!engine_is(body, " chipmunk bullet "))
        body->v = times(
            body->v,
            larger(whole(0),
                   minus(whole(1), times(step, whole(engine_is(body, " matter ") ? 60 : 1)))));
    else if (d.approx != engine_is(body, " chipmunk "))
        body->v = inexact(body->v.approx *
                          powl(engine_is(body, " bullet ") ? 1 - d.approx : d.approx, dt.approx));
}

static void limit(Body *body) {
    Number cap = engine_is(body, " box2d ")           ? divide(whole(2 * body->substeps), body->dt)
                 : engine_is(body, " love ")          ? divide(whole(60 * body->substeps), body->dt)
                 : engine_is(body, " phaser ")        ? whole(10000)
                 : engine_is(body, " rapier box2d3 ") ? whole(400)
                 : engine_is(body, " jolt ")          ? whole(500)
                                                      : whole(1000000);
    body->v = above(body->v, cap) ? cap : larger(body->v, negated(cap));
    if (!settings_is_off(body->settings, SET_MAX_FALL))
        body->v = larger(body->v, negated(setting(body, SET_MAX_FALL)));
}

static Number acceleration(const Body *body, int n, bool down) {
    Number push = divide(body->force, setting(body, SET_MASS));
    Number window = setting(body, SET_HOLD_TIME);
    if (down && is_among(body->model, " thrust sustain fade ") && above(window, whole(n - 1))) {
        if (is_among(body->model, " fade "))
            push = times(push, minus(whole(1), divide(whole(n - 1), window)));
        return is_among(body->model, " sustain ") ? whole(0)
                                                  : minus(push, setting(body, SET_GRAVITY));
    }
    Number pull = setting(body, !above(body->v, whole(0)) ? SET_FALL_GRAVITY
                                : down                    ? SET_GRAVITY
                                                          : SET_RELEASE_GRAVITY);
    if (down && above(setting(body, SET_APEX_SPEED), larger(body->v, negated(body->v))))
        pull = times(pull, setting(body, SET_APEX_SCALE));
    return negated(pull);
}

static void run_frame(Body *body, int n) {
    const Settings *settings = body->settings;
    int hold =
        settings_is_off(settings, SET_HOLD) ? 1 << 30 : (int)settings->value[SET_HOLD].number;
    Number cut_speed = setting(body, SET_CUT_SPEED);
    if (is_among(body->model, " cut ") && n == hold + 1 &&
        above(body->v, larger(cut_speed, setting(body, SET_CUT_ABOVE))))
        body->v = larger(cut_speed, times(body->v, setting(body, SET_CUT_SCALE)));
    Number a = acceleration(body, n, n <= hold);
    // The weight of the new speed in the move: 0, 1/2 or 1, from the order's index.
    Number w = fraction((int)settings->value[SET_ORDER].number, 2);
    bool drags_first = engine_is(body, " godot-rigid chipmunk bullet matter box2d3 ");
    bool drags_last = engine_is(body, " rapier ");
    Number h = divide(body->accel_dt, whole(body->substeps)), move = whole(0);
    for (int substep = 0; substep < body->substeps; substep++) {
        Number u = body->v;
        if (drags_first)
            drag(body, h);
        body->v = plus(body->v, times(a, h));
        if (!drags_first && !drags_last)
            drag(body, h);
        limit(body);
        move = plus(move, divide(times(plus(u, times(w, minus(body->v, u))), body->dt),
                                 whole(body->substeps)));
    }
    body->y = plus(body->y, rounded(body, SET_ROUND_MOVE, move));
    if (drags_last)
        drag(body, body->accel_dt);
    body->v = rounded(body, SET_ROUND_SPEED, body->v);
}

static void launch(Body *body, SettingId force) {
    body->force = setting(body, force);
    body->v = is_among(body->model, " thrust fade ") ? whole(0)
              : is_among(body->model, " sustain ")   ? body->force
                                                     : divide(body->force, setting(body, SET_MASS));
}

// How many frames of the jump just launched come before the next press.
static int frames_before_press(Body body) {
    const Value air_at = body.settings->value[SET_AIR_AT];
    if (air_at.form != FORM_APEX)
        return air_at.form == FORM_WORD ? -1 : (int)air_at.number;
    int apex = 1;
    for (int n = 1; n <= apex + 1 || above(body.v, whole(0)); n++) {
        Number before = body.y;
        run_frame(&body, n);
        apex = above(body.y, before) ? n : apex;
    }
    return apex;
}

static Body body_of(const Settings *settings) {
    Body body = {settings, choice(settings, SET_ENGINE), choice(settings, SET_MODEL), .y = whole(0),
                 .substeps = (int)settings->value[SET_SUBSTEPS].number};
    Number step = divide(whole(1), setting(&body, SET_RATE));
    body.dt = is_among(choice(settings, SET_UNITS), " second mixed ") ? step : whole(1);
    body.accel_dt = is_among(choice(settings, SET_UNITS), " second frame-speed ") ? step : whole(1);
    launch(&body, SET_FORCE);
    return body;
}

OracleResult oracle_simulate(const Settings *settings) {
    Body body = body_of(settings);
    OracleResult verdict = {0};
    Number best = whole(0);
    Number ground = settings_is_off(settings, SET_LEDGE)
                        ? whole(0)
                        : negated(larger(whole(0), negated(setting(&body, SET_LEDGE))));
    int air_jumps_left = (int)settings->value[SET_AIR_JUMPS].number,
        wait = frames_before_press(body);
    for (int n = 1, launched = 0;; n++) {
        if (n > FRAME_LIMIT)
            FAIL_TEST("the oracle's jump never lands");
        if (air_jumps_left > 0 && n - 1 - launched == wait) {
            air_jumps_left--;
            launched = n - 1;
            launch(&body, SET_AIR_FORCE);
            wait = frames_before_press(body);
        }
        run_frame(&body, n - launched);
        if (above(body.y, best)) {
            best = body.y;
            verdict.apex_frame = n;
        }
        verdict.speed_hit_zero |= body.v.approx == 0;
        if (!above(body.y, ground) && !above(body.v, whole(0))) {
            verdict.air_frames = verdict.apex_frame > 0 || ground.approx < 0 ? n : 0;
            verdict.height_hit_zero = body.y.approx == 0 && verdict.apex_frame > 0;
            verdict.height = (double)best.approx;
            verdict.exact = body.y.denominator != 0;
            return verdict;
        }
    }
}
