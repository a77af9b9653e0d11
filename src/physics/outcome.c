#include "physics/outcome.h"

#include "physics/flight.h"
#include "physics/plain.h"

#include <stddef.h>

const char *outcome_rise_complication(const Jump *jump) {
    Resistance resistance = engine_resistance(jump);
    bool release_acts = jump->model == MODEL_CUT || jump->release_gravity != jump->gravity;
    if (!model_launches(jump->model))
        return "thrust builds its speed";
    if (jump->model == MODEL_SUSTAIN && jump->hold > 0 && jump->window > 0)
        return "the button sustains its speed";
    if (resistance_has_drag(&resistance))
        return "drag slows it";
    if (jump_launch_speed(jump) > resistance.cap)
        return "the engine caps its speed";
    if (release_acts && jump->hold <= plain_rising_frames(plain_of(jump)))
        return "the button is let go early";
    if (jump->subpixel > 0)
        return "integer arithmetic truncates its speed";
    if (jump->apex_speed > 0)
        return "gravity changes near the apex";
    if (jump->engine->extra_substeps > 0)
        return "the engine steps in quarter frames";
    if (fmin(jump->max_fall, resistance.cap) < jump->gravity * jump_push_dt(jump))
        return "a speed limit acts at the apex";
    return NULL;
}

static bool falls_plainly(const Jump *jump) {
    return jump->fall_gravity == jump->gravity && isinf(jump->max_fall) && isnan(jump->ledge) &&
           isinf(engine_resistance(jump).cap);
}

static Outcome in_closed_form(const Jump *jump, bool rise_only) {
    Plain plain = plain_of(jump);
    double rising = plain_rising_frames(plain);
    double air = rise_only ? rising : plain_air_frames(plain);
    if (air > FRAME_LIMIT)
        return (Outcome){.ends = false};
    return (Outcome){.ends = true,
                     .height = plain_height_after(plain, rising),
                     .apex_frame = (int)rising,
                     .air_frames = (int)air,
                     .last_frame = (int)fmax(1, air),
                     .apex_time = rising > 0 ? plain_ratio(plain) + 1 : 0,
                     .top_speed = jump_launch_speed(jump),
                     .ledge_first = -1,
                     .ledge_last = -1};
}

static inline void watch_ledge(Outcome *outcome, const Flight *flight) {
    if (!isnan(flight->jump->ledge) && sum_compare(&flight->height, flight->jump->ledge) >= 0) {
        if (outcome->ledge_first < 0)
            outcome->ledge_first = flight->frame;
        outcome->ledge_last = flight->frame;
    }
}

// A jump rises once and then falls, so the apex is the last frame that climbs. Going by the sign
// of the climb finds it even where the climb is too small to change the height's double.
static Outcome by_loop(const Jump *jump, bool rise_only) {
    Flight flight = flight_start(jump);
    Outcome outcome = {.ledge_first = -1, .ledge_last = -1};
    Sum peak = flight.height;
    double last_climb = 0;
    watch_ledge(&outcome, &flight);
    while (!outcome.ends && flight_stride(&flight, FRAME_LIMIT)) {
        if (flight.climb > 0) {
            outcome.apex_frame = flight.frame;
            peak = flight.height;
        } else if (last_climb > 0) {
            outcome.apex_time = outcome.apex_frame + last_climb / (last_climb - flight.climb);
        }
        last_climb = flight.climb;
        watch_ledge(&outcome, &flight);
        outcome.ends = flight.landed || (rise_only && flight.climb <= 0 && flight.speed_now <= 0);
    }
    outcome.height = exact_tidy(sum_value(&peak), peak.size);
    outcome.last_frame = flight.frame;
    outcome.air_frames = outcome.apex_frame > 0 || flight.floor < 0 ? flight.frame : 0;
    outcome.top_speed = flight.top_speed;
    outcome.capped = flight.capped;
    return outcome;
}

Outcome outcome_of(const Jump *jump) {
    if (falls_plainly(jump) && !outcome_rise_complication(jump))
        return in_closed_form(jump, false);
    return by_loop(jump, false);
}

Outcome outcome_by_loop(const Jump *jump) {
    return by_loop(jump, false);
}

Outcome outcome_of_rise_by_loop(const Jump *jump) {
    return by_loop(jump, true);
}

Outcome outcome_of_rise(const Jump *jump) {
    return outcome_rise_complication(jump) ? by_loop(jump, true) : in_closed_form(jump, true);
}
