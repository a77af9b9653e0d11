// Fitting the rounding of a position or a speed that the game keeps in whole numbers.
#include "game/fit/fit.h"

#include "design/metric.h"
#include "physics/flight.h"

// Moves match if they differ by less than this share of the jump's height, to allow for rounding.
static const double MOVE_TOLERANCE = 1e-6;

// How many leading steps of the settings' flight match the track, rounding included.
static int matching_steps(const Fit *fit, const Settings *settings) {
    const Track *track = fit->track;
    const Jump jump = settings_jump(settings);
    Flight flight = flight_start(&jump);
    int step = 0;
    for (; step < track->steps.count && flight_step(&flight); step++) {
        double climb =
            term_at(&fit->walker->terms, track->steps.items[step].moved)->value * track->motion.up;
        if (fabs(flight.hero.climb - climb) > MOVE_TOLERANCE * track->height)
            break;
    }
    return step;
}

// Several roundings give the same rise, so the one that goes on matching for longest is taken.
static bool try_roundings(Fit *fit, double gravity_factor) {
    static const SettingId ROUNDED[] = {SET_ROUND_MOVE, SET_ROUND_SPEED};
    Settings settings = fit->settings;
    SettingId best_id = SETTING_COUNT;
    int best_rounding = ROUND_OFF, most = fit->track->rise - 1;
    settings.value[SET_GRAVITY].number *= gravity_factor;
    for (int i = 0; i < COUNT_OF(ROUNDED); i++) {
        for (int rounding = ROUND_OFF + 1; rounding < ROUND_COUNT; rounding++) {
            Settings trial = settings;
            trial.value[ROUNDED[i]] = number_value(rounding);
            int steps = matching_steps(fit, &trial);
            if (steps > most && fit_agree(metric_of(&trial, METRIC_HEIGHT), fit->track->height)) {
                most = steps;
                best_id = ROUNDED[i];
                best_rounding = rounding;
            }
        }
    }
    if (best_id == SETTING_COUNT)
        return false;
    const Motion *motion = &fit->track->motion;
    fit->settings = settings;
    fit->is_gravity_nudged = gravity_factor != 1;
    fit_choose(fit, best_id, best_rounding, motion->rounding ? motion->rounding : motion->move);
    return true;
}

// A move that is whole in exact arithmetic can be just above or below that in the game's floats, so
// a slightly lower and a slightly higher gravity are tried too.
bool fit_rounding(Fit *fit) {
    const double gravity_nudge = 1e-9;
    return try_roundings(fit, 1) || try_roundings(fit, 1 - gravity_nudge) ||
           try_roundings(fit, 1 + gravity_nudge);
}
