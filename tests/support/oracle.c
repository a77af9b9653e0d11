#include "support/oracle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    long long top, bottom; // bottom is 0 once the fraction is lost
    long double near;
} Number;

static long long gcd(long long a, long long b) {
    return b == 0 ? llabs(a) : gcd(b, a % b);
}

static Number fraction(long long top, long long bottom) {
    long long common = gcd(top, bottom) * (bottom < 0 ? -1 : 1);
    return (Number){top / common, bottom / common, (long double)top / (long double)bottom};
}

static Number inexact(long double value) {
    return (Number){0, 0, value};
}

static bool is_small(long double value) {
    return fabsl(value) < 4e18L;
}

static Number plus(Number a, Number b) {
    if (a.bottom == 0 || b.bottom == 0)
        return inexact(a.near + b.near);
    long long a_times = b.bottom / gcd(a.bottom, b.bottom);
    long long b_times = a.bottom / gcd(a.bottom, b.bottom);
    if (!is_small((long double)a.bottom * (long double)a_times *
                  (1 + fabsl(a.near) + fabsl(b.near))))
        return inexact(a.near + b.near);
    return fraction(a.top * a_times + b.top * b_times, a.bottom * a_times);
}

static Number times(Number a, Number b) {
    if (a.bottom == 0 || b.bottom == 0 || !is_small((long double)a.top * (long double)b.top) ||
        !is_small((long double)a.bottom * (long double)b.bottom))
        return inexact(a.near * b.near);
    return fraction(a.top * b.top, a.bottom * b.bottom);
}

static Number whole(int value) {
    return fraction(value, 1);
}

static Number minus(Number a, Number b) {
    return plus(a, times(b, whole(-1)));
}

static Number over(Number a, Number b) {
    return times(a, fraction(b.bottom, b.top));
}

static bool above(Number a, Number b) {
    return minus(a, b).near > 0;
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
    Number y, v;
    Number dt, accel_dt;
} Body;

static Number setting(const Body *body, SettingId id) {
    Value value = body->settings->value[id];
    Number number = fraction(llround(value.number * 1000), 1000);
    return value.form == FORM_MULTIPLE ? times(number, setting(body, SET_GRAVITY)) : number;
}

static bool engine_is(const Body *body, const char *names) {
    return strstr(names, phrase(" %s ", body->engine).text) != NULL;
}

static void drag(Body *body) {
    Number d = setting(body, SET_DRAG);
    Number step = times(d, body->accel_dt);
    if (engine_is(body, " box2d love unity2d rapier "))
        body->v = over(body->v, plus(whole(1), step));
    else if (engine_is(body, " phaser "))
        body->v = above(body->v, step) ? minus(body->v, step)
                                       : negated(larger(whole(0), negated(plus(body->v, step))));
    else if (!engine_is(body, " chipmunk bullet "))
        body->v = times(
            body->v,
            larger(whole(0),
                   minus(whole(1), times(step, whole(engine_is(body, " matter ") ? 60 : 1)))));
    else if (d.near != engine_is(body, " chipmunk "))
        body->v = inexact(body->v.near *
                          powl(engine_is(body, " bullet ") ? 1 - d.near : d.near, body->dt.near));
}

static void limit(Body *body) {
    Number cap = engine_is(body, " box2d ")    ? over(whole(2), body->dt)
                 : engine_is(body, " love ")   ? over(whole(60), body->dt)
                 : engine_is(body, " phaser ") ? whole(10000)
                 : engine_is(body, " rapier ") ? whole(400)
                                               : whole(1000000);
    body->v = above(body->v, cap) ? cap : larger(body->v, negated(cap));
    if (!settings_is_off(body->settings, SET_MAX_FALL))
        body->v = larger(body->v, negated(setting(body, SET_MAX_FALL)));
}

static Number acceleration(const Body *body, int n, bool down) {
    Model model = settings_model(body->settings);
    Number push = over(setting(body, SET_FORCE), setting(body, SET_MASS));
    Number window = setting(body, SET_HOLD_TIME);
    if (down && model != MODEL_IMPULSE && model != MODEL_CUT && above(window, whole(n - 1))) {
        if (model == MODEL_FADE)
            push = times(push, minus(whole(1), over(whole(n - 1), window)));
        return model == MODEL_SUSTAIN ? whole(0) : minus(push, setting(body, SET_GRAVITY));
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
    if (settings_model(settings) == MODEL_CUT && n == hold + 1 &&
        above(body->v, larger(cut_speed, setting(body, SET_CUT_ABOVE))))
        body->v = larger(cut_speed, times(body->v, setting(body, SET_CUT_SCALE)));
    Number a = acceleration(body, n, n <= hold);
    Number w = fraction((int)settings->value[SET_ORDER].number, 2);
    bool drags_first = engine_is(body, " godot-rigid chipmunk bullet matter ");
    int parts = engine_is(body, " rapier ") ? 4 : 1;
    for (int part = 0; part < parts; part++) {
        Number u = body->v;
        if (drags_first)
            drag(body);
        body->v = plus(body->v, over(times(a, body->accel_dt), whole(parts)));
        if (!drags_first && parts == 1)
            drag(body);
        limit(body);
        body->y = plus(body->y,
                       over(times(plus(u, times(w, minus(body->v, u))), body->dt), whole(parts)));
    }
    if (parts > 1)
        drag(body);
}

Verdict oracle_judge(const Settings *settings) {
    Body body = {settings, settings_engine(settings)->name, whole(0), whole(0), whole(1), whole(1)};
    Model model = settings_model(settings);
    if (settings_units(settings) != UNITS_FRAME)
        body.dt = over(whole(1), setting(&body, SET_RATE));
    if (settings_units(settings) == UNITS_SECOND)
        body.accel_dt = body.dt;
    if (model != MODEL_THRUST && model != MODEL_FADE)
        body.v = over(setting(&body, SET_FORCE),
                      model == MODEL_SUSTAIN ? whole(1) : setting(&body, SET_MASS));

    Verdict verdict = {0};
    Number best = whole(0);
    for (int n = 1;; n++) {
        run_frame(&body, n);
        if (above(body.y, best)) {
            best = body.y;
            verdict.apex_frame = n;
        }
        verdict.speed_hit_zero |= body.v.near == 0;
        if (!above(body.y, whole(0)) && !above(body.v, whole(0))) {
            verdict.air_frames = verdict.apex_frame > 0 ? n : 0;
            verdict.height_hit_zero = body.y.near == 0 && verdict.apex_frame > 0;
            verdict.height = (double)best.near;
            verdict.exact = body.y.bottom != 0;
            return verdict;
        }
    }
}
