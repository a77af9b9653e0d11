// Fitting the fall, an early release and the run, none of which affects a held jump's height.
#include "game/fit/fit.h"

#include "settings/format.h"

#include <math.h>

enum {
    MULTIPLE_DIGITS = 3,    // a ratio with no more digits is taken to be a multiplier in the code
    MIN_RISE_TO_RELEASE = 5 // steps; a shorter rise leaves no room to compare two releases
};

// A speed or a difference of speeds below this, relatively, is rounding error.
static const double SPEED_TOLERANCE = 1e-9;

// A cut's factor this close to 0 or 1 counts as 0 or 1.
static const double CUT_TOLERANCE = 1e-6;

// A release is a cut if its step loses this many times as much speed as the next step.
static const double MIN_CUT_RATIO = 1.01;

static int as_speed(const Fit *fit, int move) {
    return term_scaled(&fit->walker->terms, move, 1 / fit->move_dt);
}

// Sets fall or release gravity: as a multiple of gravity if the ratio is a round number.
static void set_other_gravity(Fit *fit, SettingId id, int pull, const Node *node) {
    int multiple = fit_term(fit, TERM_DIVIDE, pull, fit->pull);
    double times = fit_value(fit, multiple);
    if (fit_agree(times, 1) || !(times > 0))
        return;
    if (fit_agree(times, round_to_digits(times, MULTIPLE_DIGITS)))
        fit_set(fit, id, multiple, FORM_MULTIPLE, node);
    else
        fit_set(fit, id, term_scaled(&fit->walker->terms, pull, 1 / (fit->move_dt * fit->accel_dt)),
                FORM_NUMBER, node);
}

static const Node *last_change(const Track *track, int from, int to) {
    for (int step = min_int(to, track->steps.count - 1); step >= from; step--)
        if (track->steps.items[step].change)
            return track->steps.items[step].change;
    return track->motion.gravity_statement ? track->motion.gravity_statement : track->motion.move;
}

void fit_fall(Fit *fit) {
    const Track *track = fit->track;
    int last = track->steps.count - 1, steady = last;
    double speed = fit_value(fit, fit_climb(fit, track, last));
    while (steady > track->rise && fit_value(fit, fit_climb(fit, track, steady - 1)) != 0 &&
           fabs(fit_value(fit, fit_climb(fit, track, steady - 1)) - speed) <
               SPEED_TOLERANCE * -speed)
        steady--;
    // The speed may reach the limit exactly, so only the step after is sure to be the limit's own.
    if (steady < last - 1 && speed < 0)
        fit_set(
            fit, SET_MAX_FALL,
            as_speed(fit, term_scaled(&fit->walker->terms, fit_climb(fit, track, steady + 1), -1)),
            FORM_NUMBER, last_change(track, track->rise, steady + 1));
    // Samples gravity well after the apex, where any hang has ended, and before terminal speed.
    int sample = min_int(steady - 3, track->rise + track->rise / 2 + 1);
    if (sample >= track->rise && fit_agree(fit_value(fit, fit_pull(fit, track, sample)),
                                           fit_value(fit, fit_pull(fit, track, sample + 1))))
        set_other_gravity(fit, SET_FALL_GRAVITY, fit_pull(fit, track, sample),
                          last_change(track, track->rise, sample + 1));
}

// The first step at which a released jump differs from the held one; 0 if none does.
static int first_differing_step(const Fit *fit, const Track *released) {
    for (int step = 1; step < released->steps.count && step < fit->track->rise; step++)
        if (!fit_agree(fit_value(fit, fit_climb(fit, released, step)),
                       fit_value(fit, fit_climb(fit, fit->track, step))))
            return step;
    return 0;
}

// The statement that changes a released jump by `step`, and never the held one.
static const Node *released_change(const Fit *fit, const Track *released, int step) {
    for (int i = 1; i <= step; i++) {
        const Node *change = released->steps.items[i].change;
        for (int k = 0; change && k < fit->track->steps.count; k++)
            change = fit->track->steps.items[k].change == change ? NULL : change;
        if (change)
            return change;
    }
    return last_change(released, 1, step);
}

// Fits a cut from two releases. Its factor is the difference of the speeds after them, divided by
// the difference of the held jump's speeds at those steps. A factor of 0 means a fixed cut speed.
static void fit_cut(Fit *fit, const Track *early, const Track *late, int step) {
    int later = first_differing_step(fit, late);
    const Node *node = released_change(fit, early, step);
    if (later <= step)
        return;
    int kept =
        fit_term(fit, TERM_SUBTRACT, fit_climb(fit, early, step), fit_climb(fit, late, later));
    int share = fit_term(fit, TERM_DIVIDE, kept,
                         fit_term(fit, TERM_SUBTRACT, fit_climb(fit, fit->track, step),
                                  fit_climb(fit, fit->track, later)));
    if (!(fit_value(fit, share) > -CUT_TOLERANCE && fit_value(fit, share) < 1 - CUT_TOLERANCE))
        return;
    fit_choose(fit, SET_MODEL, MODEL_CUT, node);
    if (fit_value(fit, share) > CUT_TOLERANCE) {
        fit_set(fit, SET_CUT_SCALE, share, FORM_NUMBER, node);
        return;
    }
    int moved = fit_climb(fit, early, step);
    int before_gravity = term_scaled(&fit->walker->terms, fit->pull,
                                     order_weight(settings_jump(&fit->settings).order));
    int speed = as_speed(fit, fit_term(fit, TERM_ADD, moved, before_gravity));
    if (fit_value(fit, speed) > SPEED_TOLERANCE * fit->settings.value[SET_FORCE].number)
        fit_set(fit, SET_CUT_SPEED, speed, FORM_NUMBER, node);
}

void fit_release(Fit *fit, Scenario scenario) {
    const Extent extent = {.fall = 4};
    if (settings_model(&fit->settings) != model_at(MODEL_IMPULSE) ||
        fit->track->rise < MIN_RISE_TO_RELEASE)
        return;
    scenario.release = fit->track->motion.lift_off_frame + 1;
    Track early = track_follow(fit->walker, scenario, extent);
    int step = first_differing_step(fit, &early);
    if (step > 0) {
        int first = fit_pull(fit, &early, step - 1), second = fit_pull(fit, &early, step),
            third = fit_pull(fit, &early, step + 1);
        if (fit_agree(fit_value(fit, second), fit_value(fit, third)) && step + 1 < early.rise)
            set_other_gravity(fit, SET_RELEASE_GRAVITY, second, last_change(&early, 1, step + 1));
        if (fit_value(fit, first) > MIN_CUT_RATIO * fit_value(fit, second)) {
            scenario.release += 2;
            Track late = track_follow(fit->walker, scenario, extent);
            fit_cut(fit, &early, &late, step);
            track_free(&late);
        }
    }
    track_free(&early);
}

// The run is the mean speed in the air, since that gives the distance. It is taken to
// change in proportion to the top speed on the ground.
void fit_run(Fit *fit, const Track *running) {
    Terms *terms = &fit->walker->terms;
    const RunUp *run_up = &running->run_up;
    if (isnan(running->distance))
        return;
    const double mean = running->distance / running->landing;
    const double top = fit_value(fit, run_up->last);
    int step = term_constant(terms, mean);
    if (fit_agree(top, mean))
        step = run_up->last;
    else if (top > 0)
        step = term_scaled(terms, run_up->last, mean / top);
    // The setting is the speed before drag takes its share.
    const Jump jump = settings_jump(&fit->settings);
    const double moved = engine_run_drag(&jump).moved;
    if (moved > 0)
        step = term_scaled(terms, step, 1 / moved);
    fit_set(fit, SET_RUN, as_speed(fit, step), FORM_NUMBER, fit->track->motion.move);
    if (fit_agree(fit_value(fit, run_up->second), 2 * fit_value(fit, run_up->first)))
        fit_set(fit, SET_ACCEL, term_scaled(terms, as_speed(fit, run_up->first), 1 / fit->accel_dt),
                FORM_NUMBER, fit->track->motion.move);
}
