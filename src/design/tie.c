#include "design/tie.h"

#include "physics/flight.h"

#include <float.h>

// Binary fractions such as 0.21875 add up in a float without rounding, so their ties hold.
static bool floats_are_exact(const Jump *jump) {
    double dt = jump_move_dt(jump);
    double push = jump_push_dt(jump);
    Resistance resistance = engine_resistance(jump);
    const double terms[] = {dt,
                            jump->force / jump->mass,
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
                            jump->model == MODEL_FADE ? jump->force / fmax(1, jump->hold_time) : 0};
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

static bool outcome_differs(const Study *study, double factor) {
    Jump jump = with_gravity_scaled(study->jump, factor);
    Outcome scaled = outcome_of(&jump);
    return scaled.apex_frame != study->outcome.apex_frame ||
           scaled.air_frames != study->outcome.air_frames ||
           fabs(scaled.height - study->outcome.height) > 1e-6 * study->outcome.height;
}

bool tie_changes_outcome(const Study *study) {
    // Well above TIE_TOLERANCE, and well below any difference that someone would type.
    const double change = 1e-11;
    return !floats_are_exact(&study->jump) &&
           (outcome_differs(study, 1 + change) || outcome_differs(study, 1 - change));
}

static bool trace_differs(const Study *study, double factor) {
    const Jump jump = with_gravity_scaled(study->jump, factor);
    const double tolerance = 1e-4 * (study->outcome.height - jump_floor(&jump));
    Flight exact = flight_start(&study->jump), scaled = flight_start(&jump);
    while (flight_step(&exact) && flight_step(&scaled))
        if (exact.landed != scaled.landed ||
            fabs(sum_value(&exact.height) - sum_value(&scaled.height)) > tolerance)
            return true;
    return false;
}

bool tie_changes_trace(const Study *study) {
    // About the rounding error of a float that has been added to for a jump's length.
    const double change = 8 * FLT_EPSILON;
    return !floats_are_exact(&study->jump) &&
           (trace_differs(study, 1 + change) || trace_differs(study, 1 - change));
}
