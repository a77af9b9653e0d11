// How each engine steps a body, and the settings it starts with.
#ifndef JUMPTUNE_PHYSICS_ENGINE_H
#define JUMPTUNE_PHYSICS_ENGINE_H

#include "physics/jump.h"

typedef enum {
    DRAG_LINEAR,    // v *= max(0, 1 - d*dt)
    DRAG_PER_60TH,  // v *= max(0, 1 - 60*d*dt)
    DRAG_DIVIDING,  // v *= 1/(1 + d*dt)
    DRAG_KEPT,      // v *= d^dt
    DRAG_LOST,      // v *= (1 - d)^dt
    DRAG_SUBTRACTED // |v| -= d*dt, stopping at 0
} DragLaw;

typedef enum { DRAG_AFTER_GRAVITY, DRAG_BEFORE_GRAVITY, DRAG_AFTER_MOVE } DragTime;

struct Engine {
    const char *name;
    DragLaw drag_law;
    DragTime drag_time;
    double speed_cap; // per second; 0 for none
    double move_cap;  // distance in one substep; 0 for none
    bool drags_run;   // its one number for drag acts along x too
    bool in_metres;
    const char *length_unit; // NULL for metres or pixels
    bool counts_in_frames;   // its values are per frame, not per second
    bool takes_mixed; // allows UNITS_MIXED: a script adds gravity, and may omit the time step

    bool falls_at_once; // gravity acts before the move, whatever the order of the launch

    // Default settings. A 0 means the general default; see settings_engine_default.
    double force, gravity;
    double rate;
    double drag;
    int substeps;
    Order order;
    bool float32_timer;
};

enum { ENGINE_PLAIN = 0 };

// NULL past the last.
const Engine *engine_at(int index);
const char *engine_name_at(int index);

// A jump's drag and speed cap. The drag is for one substep, or for the whole frame with
// DRAG_AFTER_MOVE.
typedef struct {
    double keep;  // drag multiplies the speed by this
    double brake; // drag subtracts this from the speed
    double cap;   // INFINITY for none
} Resistance;

Resistance engine_resistance(const Jump *jump);
bool resistance_has_drag(const Resistance *resistance);

// What drag leaves, in one frame, of the speed that the game gives to the run.
typedef struct {
    double kept;  // as the speed for the next frame
    double moved; // as this frame's move
} RunDrag;

RunDrag engine_run_drag(const Jump *jump);

// The engine's default units, and whether it supports the given ones.
Units engine_units(const Engine *engine);
bool engine_takes_units(const Engine *engine, Units units);

// Whether drag is a fraction from 0 to 1.
bool engine_drag_is_fraction(const Engine *engine);

#endif
