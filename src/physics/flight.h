// The frame: one step of any model in any engine.
//
//     for (Flight flight = flight_start(&jump); flight_step(&flight);)
//         use(flight.frame, flight_height(&flight));
#ifndef JUMPTUNE_PHYSICS_FLIGHT_H
#define JUMPTUNE_PHYSICS_FLIGHT_H

#include "physics/engine.h"
#include "physics/exact.h"
#include "physics/jump.h"

typedef struct {
    const Jump *jump; // must outlive the flight
    int frame;        // 0 is the ground
    Sum height;
    Sum speed;        // at the end of the frame
    double speed_now; // its value; exactly 0 on a tie
    double climb;     // the frame's move; exactly 0 on a tie
    double top_speed;
    bool capped; // whether the engine's speed cap has acted so far
    bool landed;
    bool is_gliding; // whether the last stride was a long one

    // Worked out once from the jump.
    Resistance resistance;
    double move_dt, push_dt; // of one substep
    double share;
    double floor;
    int window;
    int substeps;
    int drag_time;       // a DragTime, or -1 when there is no drag
    double lowest_speed; // by the cap or max-fall
} Flight;

Flight flight_start(const Jump *jump);

// Runs one frame. False, and nothing changes, once it has landed or reached its frame limit.
bool flight_step(Flight *flight);

// Runs one frame or more, but none past `frame`, with the very results of flight_step. When it runs
// more, nothing happens in them: they all climb or all fall, on one side of the ledge.
bool flight_stride(Flight *flight, int frame);

// Runs on to `frame`, or to the end if that comes first.
void flight_seek(Flight *flight, int frame);

// Free of rounding noise, for showing.
double flight_height(const Flight *flight);
double flight_speed(const Flight *flight);
double flight_climb(const Flight *flight);

#endif
