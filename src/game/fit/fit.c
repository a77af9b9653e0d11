// Fitting the rise: units, force, gravity, order, drag, a sustained speed and a hang at the apex.
#include "game/fit/fit.h"

#include "design/aim.h"
#include "physics/flight.h"
#include "settings/format.h"

// Relative. Code that cancels gravity with a rounded number leaves a drift that is less than this.
static const double LEVEL_TOLERANCE = 1e-4;

// A constant factor between these is taken as a fixed time step: about 20 to 250 Hz.
static const double MIN_FIXED_STEP = 0.004, MAX_FIXED_STEP = 0.051;

// How far the rate that such a factor gives may be from a whole number.
static const double WHOLE_RATE_TOLERANCE = 1e-3;

// Doubling the time step multiplies a term by 1, 2 or 4, as it has no factor of dt, one or two.
// These thresholds lie between those values.
static const double GROWTH_SOME_DT = 1.2, GROWTH_ONE_DT = 1.5, GROWTH_TWO_DT = 3;

// A step that keeps less of the speed than this is not taken as drag.
static const double MIN_DRAG_FACTOR = 0.3;

static double climb_at(const Fit *fit, int step) {
    return fit_value(fit, fit_climb(fit, fit->track, step));
}

static int step_term(const Fit *fit) {
    return fit->walker->game->counts_drawn_frames ? fit->walker->game->step
                                                  : fit->walker->game->fixed_step;
}

// How many times as large a term becomes when frames last twice as long.
static double growth_with_step(const Fit *fit, int term) {
    const Walker *walker = fit->walker;
    double growth =
        term_if_scaled(&walker->terms, term, walker->game->step, 2) / fit_value(fit, term);
    if (walker->game->fixed_step != walker->game->step)
        growth *= term_if_scaled(&walker->terms, term, walker->game->fixed_step, 2) /
                  fit_value(fit, term);
    return growth;
}

// The first step's move for each unit of the launch's speed.
static double move_per_speed(const Fit *fit) {
    int launch = fit->track->motion.launch_term, first = fit_climb(fit, fit->track, fit->first);
    if (!launch)
        return growth_with_step(fit, first) > GROWTH_ONE_DT ? fit_value(fit, step_term(fit)) : 1;
    return (term_if_scaled(&fit->walker->terms, first, launch, 2) - fit_value(fit, first)) /
           fabs(fit_value(fit, launch));
}

static bool has_body(const Fit *fit) {
    return fit->track->motion.body != 0;
}

// `first_ballistic` is the first step after which gravity slows the rise.
static void fit_units(Fit *fit, int first_ballistic) {
    const Walker *walker = fit->walker;
    const Motion *motion = &fit->track->motion;
    int rate = walker->game->fixed_rate && !walker->game->counts_drawn_frames
                   ? walker->game->fixed_rate
                   : walker->game->found_rate;
    double dt = fit_value(fit, step_term(fit)), share = move_per_speed(fit);
    bool uses_step = growth_with_step(fit, fit_climb(fit, fit->track, fit->first)) > GROWTH_SOME_DT;
    // A step that is a constant, such as 1/120, is the game's own fixed rate.
    bool has_own_step = !uses_step && share > MIN_FIXED_STEP && share < MAX_FIXED_STEP &&
                        fabs(1 / share - round(1 / share)) < WHOLE_RATE_TOLERANCE;
    if (has_own_step) {
        dt = share;
        rate = term_constant(&fit->walker->terms, round(1 / share));
    }
    if (rate)
        fit_set(fit, SET_RATE, rate, FORM_NUMBER, motion->move);
    else
        fit->settings.value[SET_RATE] = number_value(walker->game->rate);
    double pull_growth = growth_with_step(fit, fit_pull(fit, fit->track, first_ballistic));
    Units units = UNITS_FRAME;
    if (has_body(fit) || has_own_step)
        units = UNITS_SECOND;
    else if (uses_step && share <= FIT_MAX_TIME_STEP)
        units = pull_growth < GROWTH_TWO_DT ? UNITS_MIXED : UNITS_SECOND;
    else if (!uses_step && fit_agree(pull_growth, 2))
        units = UNITS_FRAME_SPEED;
    bool is_half_scaled = units == UNITS_MIXED || units == UNITS_FRAME_SPEED;
    fit_choose(fit, SET_UNITS, (int)units,
               is_half_scaled && motion->gravity_statement ? motion->gravity_statement
                                                           : motion->move);
    fit->move_dt = units_have_speeds_per_second(units) ? dt : 1;
    fit->accel_dt = units_scale_acceleration(units) ? dt : 1;
    fit->speed_scale = share / fit->move_dt;
    int engine = motion->engine ? names_find(engine_name_at, motion->engine) : ENGINE_PLAIN;
    if (engine != ENGINE_PLAIN && engine_takes_units(engine_at(engine), units))
        fit_choose(fit, SET_ENGINE, engine, motion->move);
}

static void fit_drag(Fit *fit, int first_ballistic) {
    const Engine *engine = settings_engine(&fit->settings);
    int one = term_constant(&fit->walker->terms, 1), drag = fit->track->motion.drag;
    if (has_body(fit) && fit_value(fit, drag) > 0 && engine->drag_law != DRAG_KEPT &&
        engine->drag_law != DRAG_SUBTRACTED) {
        int loss = engine->drag_law == DRAG_PER_60TH ? drag : fit_scaled(fit, drag, fit->accel_dt);
        fit->drag_factor = engine->drag_law == DRAG_DIVIDING
                               ? fit_term(fit, TERM_DIVIDE, one, fit_term(fit, TERM_ADD, one, loss))
                               : fit_term(fit, TERM_SUBTRACT, one, loss);
        fit->drags_first = engine->drag_time == DRAG_BEFORE_GRAVITY;
        fit->speed_scale /= fit_value(fit, fit->drag_factor);
    }
    if (has_body(fit)) {
        fit_set(fit, SET_DRAG, engine->drag_law == DRAG_SUBTRACTED ? 0 : drag, FORM_NUMBER, NULL);
        return;
    }
    // Under drag, each step's loss of speed is a fixed fraction of the previous step's.
    int pulls[3];
    for (int i = 0; i < 3; i++)
        pulls[i] = fit_pull(fit, fit->track, first_ballistic + i);
    int drag_factor = fit_term(fit, TERM_DIVIDE, pulls[1], pulls[0]);
    double share = fit_value(fit, drag_factor);
    if (fit->track->rise < first_ballistic + 3 || fit_agree(share, 1) ||
        !(share > MIN_DRAG_FACTOR && share < 1) ||
        !fit_agree(share, fit_value(fit, pulls[2]) / fit_value(fit, pulls[1])))
        return;
    fit->drag_factor = drag_factor;
    fit_set(fit, SET_DRAG,
            fit_scaled(fit, fit_term(fit, TERM_SUBTRACT, one, drag_factor), 1 / fit->accel_dt),
            FORM_NUMBER, fit->track->motion.gravity_statement);
}

// The launch speed, as a move per step, that gives the recorded first step in that order.
static int launch_in_order(const Fit *fit, Order order, int substeps) {
    const int first = fit->first_move;
    // Substep k has lost (k - 1 + order_weight) / substeps of the frame's gravity. This adds back
    // the mean.
    if (substeps > 1)
        return fit_term(
            fit, TERM_ADD, first,
            fit_scaled(fit, fit->pull, ((substeps - 1) / 2.0 + order_weight(order)) / substeps));
    if (order == ORDER_MOVE_FIRST || (order == ORDER_AVERAGE && fit->drag_factor))
        return first;
    if (!fit->drag_factor)
        return fit_term(fit, TERM_ADD, first, fit_scaled(fit, fit->pull, order_weight(order)));
    return fit->drags_first
               ? fit_term(fit, TERM_DIVIDE, fit_term(fit, TERM_ADD, first, fit->pull),
                          fit->drag_factor)
               : fit_term(fit, TERM_ADD, fit_term(fit, TERM_DIVIDE, first, fit->drag_factor),
                          fit->pull);
}

// Finds the order in which the game's launch speed gives the recorded first step, and sets order
// and force. False if no order does.
static bool match_launch(Fit *fit, int substeps) {
    const Motion *motion = &fit->track->motion;
    double speed = fabs(fit_value(fit, motion->launch_term)), move = speed * move_per_speed(fit);
    for (Order order = 0; order < ORDER_COUNT && motion->launch_term; order++) {
        double needed = fit_value(fit, launch_in_order(fit, order, substeps));
        if (fit_agree(needed, order == ORDER_GRAVITY_FIRST && fit->drag_factor
                                  ? move / fit_value(fit, fit->drag_factor)
                                  : move)) {
            double factor = round_to_digits(
                needed / fit->move_dt / fit_value(fit, motion->launch_term), FIT_DIGITS);
            fit_choose(fit, SET_ORDER, (int)order,
                       motion->gravity_statement ? motion->gravity_statement : motion->move);
            fit_set(fit, SET_FORCE, fit_scaled(fit, motion->launch_term, factor), FORM_NUMBER,
                    motion->launch);
            return true;
        }
    }
    return false;
}

static void fit_launch(Fit *fit) {
    const Motion *motion = &fit->track->motion;
    const int moves = fit->track->steps.items[fit->first].move_count;
    if (match_launch(fit, 1))
        return;
    if (moves > 1 && moves <= setting_at(SET_SUBSTEPS)->largest && !fit->drag_factor &&
        match_launch(fit, moves)) {
        fit_choose(fit, SET_SUBSTEPS, moves, motion->move);
        return;
    }
    Order order = has_body(fit) ? ORDER_GRAVITY_FIRST : ORDER_MOVE_FIRST;
    fit_choose(fit, SET_ORDER, (int)order, motion->move);
    fit_set(fit, SET_FORCE, fit_scaled(fit, launch_in_order(fit, order, 1), 1 / fit->move_dt),
            FORM_NUMBER, motion->launch);
}

static void fit_sustain(Fit *fit, int steps) {
    const Motion *motion = &fit->track->motion;
    fit_choose(fit, SET_MODEL, MODEL_SUSTAIN, motion->launch);
    fit_choose(fit, SET_HOLD_TIME, steps, motion->launch);
    fit_choose(fit, SET_ORDER, ORDER_GRAVITY_FIRST, motion->move);
    fit_set(fit, SET_FORCE,
            fit_scaled(fit, fit_climb(fit, fit->track, fit->first), 1 / fit->move_dt), FORM_NUMBER,
            motion->launch);
}

static bool reaches_height(const Fit *fit) {
    return fit_agree(metric_of(&fit->settings, METRIC_HEIGHT), fit->track->height);
}

// Fits apex-speed and apex-scale, for gravity that changes once on the way up.
static void fit_hang(Fit *fit, int first_ballistic) {
    const Track *track = fit->track;
    int step = first_ballistic;
    while (step + 1 < track->rise &&
           fit_agree(fit_value(fit, fit_pull(fit, track, step)), fit_value(fit, fit->pull)))
        step++;
    const Fit plain = *fit;
    int share = fit_term(fit, TERM_DIVIDE, fit_pull(fit, track, step), fit->pull);
    for (int later = 0; later < 2 && fit_value(fit, share) > 0; later++) {
        const Step *at = &track->steps.items[step + later];
        const Node *node = track->steps.items[step + 1].change ? track->steps.items[step + 1].change
                                                               : track->motion.gravity_statement;
        fit_set(fit, SET_APEX_SPEED,
                fit_scaled(fit, at->threshold,
                           copysign(fit->speed_scale, fit_value(fit, at->threshold))),
                FORM_NUMBER, node);
        fit_set(fit, SET_APEX_SCALE, share, FORM_NUMBER, node);
        if (reaches_height(fit))
            return;
        *fit = plain;
    }
}

int fit_find_departure(const Fit *fit, const Track *track, int hold) {
    const double tolerance = 1e-4 * track->height; // wider than the drift of a game's floats
    const int steps = track->landing ? track->landing - 1 : track->rise;
    Jump jump = settings_jump(&fit->settings);
    jump.hold = hold;
    Flight flight = flight_start(&jump);
    for (int step = 0; step < steps; step++)
        if (!flight_step(&flight) ||
            fabs(flight.hero.climb - track_climb(fit->walker, track, step)) > tolerance)
            return step;
    return -1;
}

// Every arc needs a gravity. This one belongs to no line of the game, and is shown as assumed.
static void assume_gravity(Fit *fit) {
    const Aim aim = {SET_GRAVITY, METRIC_HEIGHT, fit->track->height, NULL};
    Error unused;
    fit->settings.value[SET_GRAVITY].number =
        fabs(climb_at(fit, fit->first)) / fit->track->rise / fit->move_dt / fit->accel_dt;
    aim_setting(&fit->settings, &aim, EFFORT_LIVE, &unused);
    fit->read |= setting_bit(SET_GRAVITY);
    fit->is_gravity_assumed = true;
}

// Whether the step loses another amount than those after it, which all lose the same. A launch
// often adds a lift to its first step, or leaves another gravity on it.
static bool has_odd_loss(const Fit *fit, int step) {
    enum { STEPS_COMPARED = 4 };
    double losses[STEPS_COMPARED];
    for (int i = 0; i < STEPS_COMPARED; i++)
        losses[i] = fit_value(fit, fit_pull(fit, fit->track, step + i));
    if (step + STEPS_COMPARED > fit->track->rise || !(losses[1] > 0))
        return false;
    const bool is_steady = fit_agree(losses[1], losses[2]) && fit_agree(losses[1], losses[3]);
    return is_steady && !fit_agree(losses[0], losses[1]);
}

// The steps from the first on that climb as far as it does.
static int count_level_steps(const Fit *fit) {
    const double first = climb_at(fit, fit->first);
    int end = fit->first + 1;
    while (end < fit->track->rise && fabs(climb_at(fit, end) - first) <= LEVEL_TOLERANCE * first)
        end++;
    return end - fit->first;
}

Fit fit_rise(Walker *walker, const Track *track) {
    Fit fit = {.walker = walker, .track = track, .settings = settings_defaults()};
    if (track->rise > 1 && !fit_is_moved_by_launch(&fit, 0) && fit_is_moved_by_launch(&fit, 1))
        fit.first = 1;
    const int held = count_level_steps(&fit);
    const bool is_slowed = fit.first + held < track->rise;
    int ballistic = fit.first + held - 1;
    const bool starts_oddly = held == 1 && has_odd_loss(&fit, ballistic);
    if (starts_oddly)
        ballistic++;
    fit_units(&fit, ballistic);
    fit_drag(&fit, ballistic);
    fit.pull = fit_pull(&fit, track, ballistic);
    fit.first_move = fit_climb(&fit, track, fit.first);
    if (starts_oddly)
        fit.first_move = fit_term(&fit, TERM_ADD, fit_climb(&fit, track, ballistic), fit.pull);
    if (is_slowed || held == 1)
        fit_set(&fit, SET_GRAVITY, fit_scaled(&fit, fit.pull, 1 / (fit.move_dt * fit.accel_dt)),
                FORM_NUMBER,
                track->motion.gravity_statement ? track->motion.gravity_statement
                                                : track->motion.move);
    if (held > 1 && is_slowed)
        fit_sustain(&fit, held);
    else
        fit_launch(&fit);
    if (!reaches_height(&fit) && (fit.read & setting_bit(SET_GRAVITY)) && !fit_rounding(&fit))
        fit_hang(&fit, ballistic);
    if (!(fit.read & setting_bit(SET_GRAVITY)))
        assume_gravity(&fit);
    return fit;
}

Fit fit_trial(Trial *trial, const Probes *probes) {
    Fit fit = fit_rise(&trial->walker, &trial->track);
    fit_fall(&fit);
    if (trial->result == TRIAL_OUTLINE)
        return fit;
    if (probes->tap.height != trial->track.height)
        fit_release(&fit, trial->scenario);
    fit_run(&fit, &probes->running);
    if (trial->scenario.trigger)
        return fit;
    fit_coyote_and_buffer(&fit);
    fit_air_jumps(&fit, trial->scenario);
    return fit;
}

Fit fit_with_probes(Trial *trial) {
    Probes probes = probes_follow(trial);
    const Fit fit = fit_trial(trial, &probes);
    probes_free(&probes);
    return fit;
}
