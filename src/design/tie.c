#include "design/tie.h"

#include "physics/flight.h"

#include <float.h>

// Relative changes in height that count as a broken tie. Each is far more than the scaling of
// gravity in its test could cause by itself.
#define OUTCOME_TOLERANCE 1e-6
#define TRACE_TOLERANCE 1e-4

// Relative. Well above TIE_TOLERANCE, and well below any difference that someone would type.
#define GRAVITY_CHANGE 1e-11

// Binary fractions such as 0.21875 add up in a float without rounding, so their ties hold.
static bool floats_are_exact(const Jump *jump) {
    double dt = jump_move_dt(jump) / jump->substeps;
    double push = jump_accel_dt(jump) / jump->substeps;
    Resistance resistance = engine_resistance(jump);
    const double terms[] = {
        dt,
        jump->force / jump->mass,
        jump_presses_in_air(jump) ? jump->air_force / jump->mass : 0,
        jump->gravity * push,
        jump->release_gravity * push,
        jump->fall_gravity * push,
        jump->cut_speed,
        jump->cut_scale,
        jump->cut_above,
        jump->apex_speed,
        jump->apex_scale,
        jump->max_fall,
        resistance.keep,
        resistance.brake,
        jump->model->window == WINDOW_FADES ? jump->force / fmax(1, jump->hold_time) : 0};
    for (int i = 0; i < COUNT_OF(terms); i++)
        if (terms[i] < FLT_MAX && (double)(float)terms[i] != terms[i])
            return false;
    return true;
}

// Scaling gravity very slightly breaks every tie and changes nothing else that shows.
static Jump with_gravity_scaled(Jump jump, double factor) {
    jump.gravity *= factor;
    jump.release_gravity *= factor;
    jump.fall_gravity *= factor;
    return jump;
}

static bool heights_differ(const Outcome *scaled, const Outcome *exact) {
    return fabs(scaled->height - exact->height) > OUTCOME_TOLERANCE * exact->height;
}

static Tie tie_when_scaled(const Study *study, double factor) {
    Jump jump = with_gravity_scaled(study->jump, factor);
    const Outcome scaled = outcome_of(&jump), *exact = &study->outcome;
    if (heights_differ(&scaled, exact) || (scaled.ledge_first < 0) != (exact->ledge_first < 0))
        return TIE_IN_HEIGHT;
    return scaled.apex_frame != exact->apex_frame || scaled.air_frames != exact->air_frames
               ? TIE_IN_TIMING
               : TIE_NONE;
}

Tie tie_in_outcome(const Study *study) {
    if (floats_are_exact(&study->jump))
        return TIE_NONE;
    const Tie heavier = tie_when_scaled(study, 1 + GRAVITY_CHANGE);
    const Tie lighter = tie_when_scaled(study, 1 - GRAVITY_CHANGE);
    return heavier > lighter ? heavier : lighter;
}

static bool rise_differs(const Study *study, double factor) {
    const Jump jump = with_gravity_scaled(study->jump, factor);
    const Outcome rise = outcome_of_rise(&jump);
    return heights_differ(&rise, &study->outcome);
}

bool tie_changes_height(const Study *study) {
    if (!isnan(study->jump.ledge))
        return tie_in_outcome(study) == TIE_IN_HEIGHT;
    return !floats_are_exact(&study->jump) &&
           (rise_differs(study, 1 + GRAVITY_CHANGE) || rise_differs(study, 1 - GRAVITY_CHANGE));
}

static bool trace_differs(const Study *study, double factor) {
    const Jump jump = with_gravity_scaled(study->jump, factor);
    const double tolerance = TRACE_TOLERANCE * (study->outcome.height - jump_floor(&jump));
    Flight exact = flight_start(&study->jump), scaled = flight_start(&jump);
    while (flight_step(&exact) && flight_step(&scaled))
        if (exact.landed != scaled.landed ||
            fabs(sum_value(&exact.hero.height) - sum_value(&scaled.hero.height)) > tolerance)
            return true;
    return false;
}

bool tie_changes_trace(const Study *study) {
    // About the rounding error of a float that has been added to for a jump's length.
    const double change = 8 * FLT_EPSILON;
    return !floats_are_exact(&study->jump) &&
           (trace_differs(study, 1 + change) || trace_differs(study, 1 - change));
}
