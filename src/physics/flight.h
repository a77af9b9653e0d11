// Simulates one jump from flat ground at full run speed. `hold` and `air_at` drive the button.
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
    int press_after;  // frames from the latest launch to the next air jump
    int air_interval; // `press_after` once an air jump has been made
    bool landed;
    bool never_lands; // every later frame would be the same as this one, and it does not fall
} Flight;

// The jump must outlive the flight.
Flight flight_start(const Jump *jump);

// Runs one frame. Returns false and changes nothing once `landed` or `never_lands` is set, or the
// frame limit is reached.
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
