// Trying one statement as the launch: setting the game up, and finding what makes it jump.
#ifndef JUMPTUNE_GAME_PROBE_TRIAL_H
#define JUMPTUNE_GAME_PROBE_TRIAL_H

#include "design/metric.h"
#include "game/guess/guesser.h"
#include "game/probe/track.h"

// From the worst outcome to the best.
typedef enum {
    TRIAL_NO_JUMP,
    TRIAL_NO_APEX, // it leaves the ground, and nothing brings it back
    TRIAL_OUTLINE, // its three statements give a jump, though the frame could not be followed
    TRIAL_FORCED,  // it jumps once the launch's conditions are taken to hold
    TRIAL_NATURAL  // it jumps at the press of a button
} TrialResult;
_Static_assert(TRIAL_NO_JUMP < TRIAL_NO_APEX && TRIAL_NO_APEX < TRIAL_OUTLINE &&
                   TRIAL_OUTLINE < TRIAL_FORCED && TRIAL_FORCED < TRIAL_NATURAL,
               "a greater result is a surer one");

// A Trial must not be copied or moved, since its walker points into it.
typedef struct Trial {
    Route route;
    const Platform *platform;
    Placements instances;       // all that use the file that was named, or else all
    Placements placements;      // the distinct ones among them
    const Placement *placement; // of the last run
    bool has_scenes;
    const Assumptions *given;
    const Assumptions *tried; // further ones, from the next set-up on; may be NULL
    long earlier_steps;       // of the walkers before this one
    Walker walker;
    Scenario scenario;
    Track track; // with the button held
    TrialResult result;
} Trial;

// Marks the codebase's trees for this launch, so only the most recently started trial can be run.
void trial_start(Trial *trial, Codebase *codebase, Node *launch, bool is_short,
                 const Assumptions *given);

// Runs the trial in a placement, or in none for NULL. A `rate` of 0 means the game's own, or
// else 60.
void trial_run(Trial *trial, Codebase *codebase, const Placement *placement, double rate);

// The placement whose jump is shown; NULL if there is none.
const Placement *trial_first_placement(const Trial *trial);

// Runs the first few placements until one jumps at the press of a button, and puts that one first.
void trial_run_best(Trial *trial, Codebase *codebase);

// Sets the game up again as for the last run, and repeats the jump that it found. A `rate` of 0
// keeps the last run's.
void trial_repeat(Trial *trial, double rate);

// Repeats the jump in another placement, and searches for another there only if that fails.
void trial_move(Trial *trial, const Placement *placement);

// Marks the trees again, after another trial has been started.
void trial_resume(Trial *trial);

// Lets the walker take that many more steps.
void trial_allow_steps(Trial *trial, long steps);

// The steps of evaluation in all its runs.
long trial_steps(const Trial *trial);
void trial_free(Trial *trial);

#endif
