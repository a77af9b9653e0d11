// What the player does in one jump.
#ifndef JUMPTUNE_ENGINES_SCENARIO_H
#define JUMPTUNE_ENGINES_SCENARIO_H

#include "source/symbol.h"

// Which buttons count as the jump's.
typedef enum {
    BUTTONS_NAMED_JUMP, // "jump", or the space bar
    BUTTONS_UP,
    BUTTONS_LETTERS,
    BUTTONS_ONE // Scenario.button
} Buttons;

_Static_assert(BUTTONS_LETTERS == BUTTONS_NAMED_JUMP + 2 && BUTTONS_ONE == BUTTONS_LETTERS + 1,
               "they are tried in this order");

// A frame that never comes.
enum { NEVER = 1000000 };

// What the player is doing when a trigger comes.
typedef enum {
    START_STANDING,
    START_FALLING, // from a ground jump
    START_LANDING  // the same, and he lands on what launches him
} Start;

// The input for one jump, and how its launch is reached. Times are frame numbers.
typedef struct {
    Buttons buttons;
    int press, release;
    int press_interval; // the button is let go and pressed again this often; 0 for never
    int run;            // "right" goes down, and stays down; 0 for a standing jump
    Symbol button;
    bool counts_delta_in_frames; // a time step that no caller passes is 1 frame, not seconds
    bool calls_launch;           // the launch's function is called as the button's handler
    bool runs_launch_only;       // with calls_launch: only the launch statement is followed
    bool is_forced; // the launch's conditions are treated as true, even if they evaluate false

    const struct Trigger *trigger; // NULL for the ground jump
    Start start;
} Scenario;

#endif
