#include "physics/flight.h"

// The last frame that climbs, in a jump of this force on its own; at least 1.
static int frames_to_apex(const Jump *jump, double force) {
    Jump alone = jump_with_air_at(jump, AIR_AT_OFF);
    alone.force = force;
    int apex = 1;
    for (Flight flight = flight_start(&alone);
         flight_step(&flight) && !flight_has_stopped_rising(&flight);)
        apex = flight.hero.climb > 0 ? flight.frame : apex;
    return apex;
}

Flight flight_start(const Jump *jump) {
    Flight flight = {.hero = hero_at_rest(jump), .floor = jump_floor(jump)};
    hero_launch(&flight.hero, jump->force);
    flight.hero.run_speed = jump->run > 0 ? jump_top_run(jump) * flight.hero.run_drag.kept : 0;
    if (jump_presses_in_air(jump)) {
        bool at_apex = jump->air_at == AIR_AT_APEX;
        flight.air_jumps = jump->air_jumps;
        flight.press_after = at_apex ? frames_to_apex(jump, jump->force) : jump->air_at;
        flight.air_interval = at_apex && jump->air_force != jump->force
                                  ? frames_to_apex(jump, jump->air_force)
                                  : flight.press_after;
    }
    return flight;
}

static bool is_past_all_input(const Flight *flight) {
    const Hero *hero = &flight->hero;
    return flight->air_jumps == 0 &&
           (!hero->is_held || (hero->ticks > hero->window && hero->jump->hold == FRAME_LIMIT));
}

bool flight_step(Flight *flight) {
    Hero *hero = &flight->hero;
    const Jump *jump = hero->jump;
    // With the two flags side by side, gcc reads them in one load, which stalls on their stores.
    if (flight->landed || flight->frame == jump->frame_limit || flight->never_lands)
        return false;
    if (flight->air_jumps > 0 && hero->ticks == flight->press_after) {
        flight->air_jumps--;
        flight->press_after = flight->air_interval;
        hero_launch(hero, jump->air_force);
    }
    const double speed_before = hero->speed_now;
    flight->frame++;
    hero_step(hero, (Input){.is_held = hero->ticks<jump->hold, .direction = jump->run> 0});
    flight->landed = hero->speed_now <= 0 && sum_compare(&hero->height, flight->floor) <= 0;
    flight->never_lands =
        hero->speed_now == speed_before && hero->climb >= 0 && is_past_all_input(flight);
    return true;
}

void flight_seek(Flight *flight, int frame) {
    while (flight->frame < frame && flight_step(flight))
        continue;
}

double flight_height(const Flight *flight) {
    return exact_denoise(sum_value(&flight->hero.height), flight->hero.height.size);
}

double flight_speed(const Flight *flight) {
    return exact_denoise(flight->hero.speed_now, flight->hero.speed.size);
}

double flight_climb(const Flight *flight) {
    const Hero *hero = &flight->hero;
    double size = hero->speed.size * jump_move_dt(hero->jump);
    return exact_denoise(hero->climb, fmax(size, fabs(hero->climb)));
}
