#include "physics/outcome.h"

#include "base/common.h"
#include "physics/flight.h"
#include "physics/plain.h"

#include <stddef.h>

const char *outcome_rise_complication(const Jump *jump) {
    Resistance resistance = engine_resistance(jump);
    bool release_acts = jump->model->cuts || jump->release_gravity != jump->gravity;
    if (jump_presses_in_air(jump))
        return "it jumps again in the air";
    if (!jump->model->launches)
        return "thrust builds its speed";
    if (jump->model->window == WINDOW_SUSTAINS && jump->hold > 0 && jump->window > 0)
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
    if (jump->substeps > 1)
        return "each frame is split into substeps";
    if (fmin(jump->max_fall, resistance.cap) < jump->gravity * jump_accel_dt(jump))
        return "a speed limit acts at the apex";
    if (jump_rounds(jump))
        return jump->round_move != ROUND_OFF ? "each move is rounded" : "its speed is rounded";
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
                     .air_time = rising > 0 ? 1 + 2 * plain_ratio(plain) : 0,
                     .top_speed = jump_launch_speed(jump),
                     .ledge_first = -1,
                     .ledge_last = -1};
}

static inline void record_ledge_frame(Outcome *outcome, const Flight *flight) {
    double ledge = flight->hero.jump->ledge;
    if (!isnan(ledge) && sum_compare(&flight->hero.height, ledge) >= 0) {
        if (outcome->ledge_first < 0)
            outcome->ledge_first = flight->frame;
        outcome->ledge_last = flight->frame;
    }
}

static bool is_above(const Sum *height, const Sum *peak) {
    return exact_zero_if_tie(sum_value(height) - sum_value(peak), height->size) > 0;
}

// While at the peak, any climb makes a new peak, even one too small to change the height as a
// double.
static Outcome by_loop(const Jump *jump, bool rise_only) {
    Flight flight = flight_start(jump);
    const Hero *hero = &flight.hero;
    Outcome outcome = {.top_speed = hero->speed_now, .ledge_first = -1, .ledge_last = -1};
    Sum peak = hero->height;
    bool is_at_peak = true;
    double last_climb = 0;
    record_ledge_frame(&outcome, &flight);
    while (!outcome.ends && flight_step(&flight)) {
        if (hero->climb > 0 && (is_at_peak || is_above(&hero->height, &peak))) {
            outcome.apex_frame = flight.frame;
            peak = hero->height;
            is_at_peak = true;
        } else if (outcome.apex_frame == flight.frame - 1 && last_climb > 0) {
            outcome.apex_time = outcome.apex_frame + last_climb / (last_climb - hero->climb);
        }
        is_at_peak = is_at_peak && hero->climb >= 0;
        last_climb = hero->climb;
        if (hero->speed_now > outcome.top_speed)
            outcome.top_speed = hero->speed_now;
        record_ledge_frame(&outcome, &flight);
        outcome.ends = flight.landed || (rise_only && flight_has_stopped_rising(&flight));
    }
    outcome.height = exact_denoise(sum_value(&peak), peak.size);
    outcome.last_frame = flight.frame;
    outcome.air_frames = outcome.apex_frame > 0 || flight.floor < 0 ? flight.frame : 0;
    outcome.air_time = outcome.air_frames;
    if (flight.landed && hero->climb < 0)
        outcome.air_time -= fmin(1, (sum_value(&hero->height) - flight.floor) / hero->climb);
    outcome.capped = hero->capped;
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

Outcome outcome_of_rise(const Jump *jump) {
    return outcome_rise_complication(jump) ? by_loop(jump, true) : in_closed_form(jump, true);
}

int outcome_useful_hold(const Jump *jump) {
    const Jump full = jump_with_hold(jump, FRAME_LIMIT);
    const int apex = outcome_of_rise(&full).apex_frame;
    if (model_has_window(jump->model))
        return min_int(apex, jump->window);
    if (!jump->model->cuts || jump->force == 0)
        return apex;
    // A cut stops mattering once the speed has fallen to where the cut would leave it.
    const double uncut = fmax(jump->cut_speed, jump->cut_above) / jump_launch_speed(jump);
    return (int)ceil(apex * fmax(0, 1 - uncut));
}
