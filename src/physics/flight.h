// One jump from flat ground at full run, with the button worked as `hold` and `air_at` say.
//
//     for (Flight flight = flight_start(&jump); flight_step(&flight);)
//         use(flight.frame, flight_height(&flight));
#ifndef JUMPTUNE_PHYSICS_FLIGHT_H
#define JUMPTUNE_PHYSICS_FLIGHT_H

#include "physics/frame.h"

typedef struct {
    Hero hero;
    int frame; // 0 is the ground
    double floor;
    int air_jumps;    // still to be pressed
    int press_after;  // frames of the present jump, after which the next is pressed
    int air_interval; // the same for each air jump
    bool landed;
    bool never_lands; // every later frame would be the same as this one, and it does not fall
} Flight;

// The jump must outlive the flight.
Flight flight_start(const Jump *jump);

// Runs one frame. False, and nothing changes, once it has landed, is seen never to, or has
// reached its frame limit.
bool flight_step(Flight *flight);

// Runs on to `frame`, or to the end if that comes first.
void flight_seek(Flight *flight, int frame);

// Whether no later frame can climb.
static inline bool flight_has_stopped_rising(const Flight *flight) {
    return flight->hero.climb <= 0 && flight->hero.speed_now <= 0 && flight->air_jumps == 0;
}

// Free of rounding noise, for showing.
double flight_height(const Flight *flight);
double flight_speed(const Flight *flight);
double flight_climb(const Flight *flight);

#endif
