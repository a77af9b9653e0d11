// What every part of a fit works with: the terms of a track's steps, and setting a value from one.
#include "game/fit/fit.h"

#include "settings/format.h"
#include "settings/parse.h"

#include <math.h>

// Relative tolerance of comparisons: wider than rounding error, narrower than a change of tuning.
static const double TOLERANCE = 1e-6;

// A value this close, relatively, to a number with fewer digits is taken to be that number.
static const double SNAP_TOLERANCE = 1e-10;

double fit_value(const Fit *fit, int term) {
    return term_at(&fit->walker->terms, term)->unrounded;
}

bool fit_agree(double a, double b) {
    return fabs(a - b) <= TOLERANCE * fmax(fabs(a), fabs(b));
}

int fit_term(const Fit *fit, TermKind kind, int left, int right) {
    return term_make(&fit->walker->terms, kind, left, right);
}

int fit_scaled(const Fit *fit, int term, double factor) {
    return term_scaled(&fit->walker->terms, term, fit_agree(factor, 1) ? 1 : factor);
}

void fit_set(Fit *fit, SettingId id, int term, Form form, const Node *node) {
    double number = fit_value(fit, term);
    double short_number = round_to_digits(number, FIT_DIGITS - 3);
    Value value = {fabs(short_number - number) < SNAP_TOLERANCE * fabs(number)
                       ? short_number
                       : round_to_digits(number, FIT_DIGITS + 1),
                   form};
    Error unused;
    if (!isfinite(number) || number < 0 || !check_value(setting_at(id), value, &unused))
        return;
    fit->settings.value[id] = value;
    fit->term[id] = term;
    fit->node[id] = node;
    fit->read |= setting_bit(id);
}

void fit_choose(Fit *fit, SettingId id, int choice, const Node *node) {
    fit->settings.value[id] = number_value(choice);
    fit->node[id] = node;
    fit->read |= setting_bit(id);
}

bool fit_is_moved_by_launch(const Fit *fit, int step) {
    return term_at(&fit->walker->terms, fit->track->steps.items[step].moved)->flags &
           TERM_FROM_LAUNCH;
}

// Whether the game moves a pixel at a time. The move's term then does not depend on the launch, so
// the speed's term is used instead.
static bool moves_pixel_by_pixel(const Fit *fit) {
    return fit->track->motion.launch_term && !fit_is_moved_by_launch(fit, fit->first);
}

int fit_climb(const Fit *fit, const Track *track, int step) {
    const Step *at = &track->steps.items[min_int(step, track->steps.count - 1)];
    if (!moves_pixel_by_pixel(fit))
        return fit_scaled(fit, at->moved, track->motion.up);
    const Step *first = &fit->track->steps.items[fit->first];
    double share = fit_value(fit, first->moved) * track->motion.up / fit_value(fit, first->speed);
    int speed = fit_scaled(fit, at->speed, copysign(1, share));
    return fabs(share) < FIT_MAX_TIME_STEP
               ? fit_term(fit, TERM_MULTIPLY, speed, fit->walker->game->step)
               : speed;
}

int fit_pull(const Fit *fit, const Track *track, int step) {
    int before = fit_climb(fit, track, step), after = fit_climb(fit, track, step + 1);
    if (fit->drag_factor && fit->drags_first)
        before = fit_term(fit, TERM_MULTIPLY, before, fit->drag_factor);
    else if (fit->drag_factor)
        after = fit_term(fit, TERM_DIVIDE, after, fit->drag_factor);
    return fit_term(fit, TERM_SUBTRACT, before, after);
}
