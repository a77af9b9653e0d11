#include "physics/engine.h"

#include "base/common.h"

#include <math.h>
#include <stddef.h>

static const Engine ENGINES[] = {
    {.name = "plain", .moves_first = true},
    {.name = "box2d", .drag_law = DRAG_DIVIDING, .move_cap = 2, .in_metres = true},
    {.name = "love", .drag_law = DRAG_DIVIDING, .move_cap = 60},
    {.name = "unity2d",
     .drag_law = DRAG_DIVIDING,
     .in_metres = true,
     .rate = 50,
     .float32_timer = true},
    {.name = "unity3d", .in_metres = true, .rate = 50, .float32_timer = true},
    {.name = "godot-rigid", .drag_time = DRAG_BEFORE_GRAVITY, .drag = 0.1},
    {.name = "godot-character", .moves_first = true},
    {.name = "chipmunk",
     .drag_law = DRAG_KEPT,
     .drag_time = DRAG_BEFORE_GRAVITY,
     .moves_first = true,
     .drag = 1},
    {.name = "bullet", .drag_law = DRAG_LOST, .drag_time = DRAG_BEFORE_GRAVITY, .in_metres = true},
    {.name = "matter", .drag_law = DRAG_PER_60TH, .drag_time = DRAG_BEFORE_GRAVITY, .drag = 0.01},
    {.name = "phaser", .drag_law = DRAG_SUBTRACTED, .speed_cap = 10000},
    {.name = "rapier",
     .drag_law = DRAG_DIVIDING,
     .drag_time = DRAG_AFTER_MOVE,
     .speed_cap = 400,
     .extra_substeps = 3,
     .in_metres = true},
};

const Engine *engine_at(int index) {
    return index < COUNT_OF(ENGINES) ? &ENGINES[index] : NULL;
}

const char *engine_name_at(int index) {
    return index < COUNT_OF(ENGINES) ? ENGINES[index].name : NULL;
}

static double share_kept(DragLaw law, double drag, double dt) {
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
    double dt = jump_push_dt(jump);
    Resistance resistance = {.keep = share_kept(engine->drag_law, jump->drag, dt), .cap = INFINITY};
    if (engine->drag_law == DRAG_SUBTRACTED)
        resistance.brake = jump->drag * dt;
    if (engine->speed_cap > 0)
        resistance.cap = engine->speed_cap;
    if (engine->move_cap > 0)
        resistance.cap = engine->move_cap * jump->rate;
    return resistance;
}

bool resistance_has_drag(const Resistance *resistance) {
    return resistance->keep != 1 || resistance->brake > 0;
}

bool engine_drag_is_share(const Engine *engine) {
    return engine->drag_law == DRAG_KEPT || engine->drag_law == DRAG_LOST;
}
