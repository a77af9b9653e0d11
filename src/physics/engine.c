#include "physics/engine.h"

#include "base/common.h"

#include <math.h>
#include <stddef.h>

#define GRAVITY_FIRST .order = ORDER_GRAVITY_FIRST

static const Engine ENGINES[] = {
    {"plain", .order = ORDER_MOVE_FIRST, .counts_in_frames = true},
    {"box2d", .drags_run = true, GRAVITY_FIRST, .drag_law = DRAG_DIVIDING, .move_cap = 2,
     .in_metres = true},
    {"love", .drags_run = true, GRAVITY_FIRST, .drag_law = DRAG_DIVIDING, .move_cap = 60},
    {"unity2d", .drags_run = true, GRAVITY_FIRST, .drag_law = DRAG_DIVIDING, .in_metres = true,
     .rate = 50, .float32_timer = true},
    {"unity3d", .drags_run = true, GRAVITY_FIRST, .in_metres = true, .rate = 50,
     .float32_timer = true},
    {"godot-rigid", .drags_run = true, GRAVITY_FIRST, .drag_time = DRAG_BEFORE_GRAVITY,
     .drag = 0.1},
    {"godot-character", .order = ORDER_MOVE_FIRST, .takes_mixed = true, .falls_at_once = true},
    {"chipmunk", .drags_run = true, .order = ORDER_MOVE_FIRST, .drag_law = DRAG_KEPT,
     .drag_time = DRAG_BEFORE_GRAVITY, .drag = 1},
    {"bullet", .drags_run = true, GRAVITY_FIRST, .drag_law = DRAG_LOST,
     .drag_time = DRAG_BEFORE_GRAVITY, .in_metres = true},
    {"matter", .drags_run = true, GRAVITY_FIRST, .drag_law = DRAG_PER_60TH,
     .drag_time = DRAG_BEFORE_GRAVITY, .drag = 0.01},
    {"phaser", GRAVITY_FIRST, .drag_law = DRAG_SUBTRACTED, .speed_cap = 10000},
    {"rapier", .drags_run = true, GRAVITY_FIRST, .drag_law = DRAG_DIVIDING,
     .drag_time = DRAG_AFTER_MOVE, .speed_cap = 400, .substeps = 4, .in_metres = true},
    {"box2d3", .drags_run = true, GRAVITY_FIRST, .drag_law = DRAG_DIVIDING,
     .drag_time = DRAG_BEFORE_GRAVITY, .speed_cap = 400, .substeps = 4, .in_metres = true},
    {"jolt", .drags_run = true, GRAVITY_FIRST, .speed_cap = 500, .drag = 0.05, .in_metres = true},
    {"unreal", .order = ORDER_AVERAGE, .force = 420, .gravity = 980, .length_unit = "cm"},
    {"gamemaker", GRAVITY_FIRST, .counts_in_frames = true, .force = 10, .gravity = 0.5},
};

const Engine *engine_at(int index) {
    return index < COUNT_OF(ENGINES) ? &ENGINES[index] : NULL;
}

const char *engine_name_at(int index) {
    return index < COUNT_OF(ENGINES) ? ENGINES[index].name : NULL;
}

static double drag_factor(DragLaw law, double drag, double dt) {
    switch (law) {
    case DRAG_LINEAR:
        return fmax(0, 1 - drag * dt);
    case DRAG_PER_60TH:
        return fmax(0, 1 - 60 * drag * dt);
    case DRAG_DIVIDING:
        return 1 / (1 + drag * dt);
    case DRAG_KEPT:
        return pow(drag, dt);
    case DRAG_LOST:
        return pow(1 - drag, dt);
    case DRAG_SUBTRACTED:
        break;
    }
    return 1;
}

Resistance engine_resistance(const Jump *jump) {
    const Engine *engine = jump->engine;
    double dt = jump_accel_dt(jump) / (engine->drag_time == DRAG_AFTER_MOVE ? 1 : jump->substeps);
    Resistance resistance = {.keep = drag_factor(engine->drag_law, jump->drag, dt),
                             .cap = INFINITY};
    if (engine->drag_law == DRAG_SUBTRACTED)
        resistance.brake = jump->drag * dt;
    if (engine->speed_cap > 0)
        resistance.cap = engine->speed_cap;
    if (engine->move_cap > 0)
        resistance.cap = engine->move_cap * jump->rate * jump->substeps;
    return resistance;
}

RunDrag engine_run_drag(const Jump *jump) {
    const double keep = jump->engine->drags_run ? engine_resistance(jump).keep : 1;
    if (keep == 1 || jump->engine->drag_time == DRAG_AFTER_MOVE)
        return (RunDrag){.kept = keep, .moved = 1};
    const double weight = order_weight(jump->order);
    RunDrag drag = {.kept = 1, .moved = 0};
    for (int i = 0; i < jump->substeps; i++) {
        drag.moved += drag.kept * (1 - weight + weight * keep) / jump->substeps;
        drag.kept *= keep;
    }
    return drag;
}

bool resistance_has_drag(const Resistance *resistance) {
    return resistance->keep != 1 || resistance->brake > 0;
}

Units engine_units(const Engine *engine) {
    return engine->counts_in_frames ? UNITS_FRAME : UNITS_SECOND;
}

bool engine_takes_units(const Engine *engine, Units units) {
    return engine == &ENGINES[ENGINE_PLAIN] || units == engine_units(engine) ||
           (units == UNITS_MIXED && engine->takes_mixed);
}

bool engine_drag_is_fraction(const Engine *engine) {
    return engine->drag_law == DRAG_KEPT || engine->drag_law == DRAG_LOST;
}
