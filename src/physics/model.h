// The table of jump models: what the jump button does. The frame, the solver and the export all
// read it.
#ifndef JUMPTUNE_PHYSICS_MODEL_H
#define JUMPTUNE_PHYSICS_MODEL_H

#include <stdbool.h>

typedef enum { WINDOW_NONE, WINDOW_THRUSTS, WINDOW_FADES, WINDOW_SUSTAINS } WindowRule;

typedef struct {
    const char *name;
    const char *feel;  // a short description for users
    bool launches;     // force is a launch speed, and not an acceleration
    WindowRule window; // what happens while the button is held, for up to hold-time
    bool cuts;         // release cuts the speed
    bool ignores_mass;
} Model;

// The rows that other code has to name: the default, and those that a game can be read as.
enum { MODEL_IMPULSE = 0, MODEL_SUSTAIN = 2, MODEL_CUT = 3 };

enum { MODEL_COUNT = 5 };

// NULL past the last.
const Model *model_at(int index);
const char *model_name_at(int index);

static inline bool model_has_window(const Model *model) {
    return model->window != WINDOW_NONE;
}

#endif
