#include "physics/model.h"

#include "base/common.h"

#include <stddef.h>

static const Model MODELS[] = {
    [MODEL_IMPULSE] = {"impulse", "one arc, unless release-gravity trims it", .launches = true},
    {"thrust", "wide range; speeds up like a jetpack", .window = WINDOW_THRUSTS},
    [MODEL_SUSTAIN] = {"sustain", "instant speed, but a large smallest jump", .launches = true,
                       .window = WINDOW_SUSTAINS, .ignores_mass = true},
    [MODEL_CUT] = {"cut", "precise; short jumps have a sharp peak", .launches = true, .cuts = true},
    {"fade", "wide range, and always smooth", .window = WINDOW_FADES},
};

_Static_assert(COUNT_OF(MODELS) == MODEL_COUNT, "every model is counted");

const Model *model_at(int index) {
    return index < COUNT_OF(MODELS) ? &MODELS[index] : NULL;
}

const char *model_name_at(int index) {
    return index < COUNT_OF(MODELS) ? MODELS[index].name : NULL;
}
