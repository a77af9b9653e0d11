// Fitting settings to a recorded jump, each as a term over the game's own numbers.
#ifndef JUMPTUNE_GAME_FIT_FIT_H
#define JUMPTUNE_GAME_FIT_FIT_H

#include "game/probe/figures.h"
#include "settings/settings.h"

typedef struct {
    Walker *walker;
    const Track *track;
    int first; // the first step that the launch's speed moves; 1 after a lift off the ground
    Settings settings;
    SettingSet read;                 // the settings that were found
    int term[SETTING_COUNT];         // 0 for a choice, and for a count of frames
    const Node *node[SETTING_COUNT]; // the statement that each setting comes from

    // What turns a step's move into the settings' units.
    double speed_scale;       // a speed in the code, times this, is a speed in the settings
    double move_dt, accel_dt; // the time steps that multiply speed and acceleration; 1 if none does
    int drag_factor;          // term: the share of the speed that drag leaves; 0 for no drag
    bool drags_first;
    int pull;       // term: how much less each step moves than the one before
    int first_move; // term: the first step's move, as it would be if that were like the rest

    bool is_gravity_assumed;    // nothing slows the rise, so this is one that gives its height
    bool has_endless_air_jumps; // every press in the air that was tried jumped again
    bool is_gravity_nudged; // gravity's ninth digit was changed, to round as the game's floats do
} Fit;

// All the settings of a trial that has a jump. It runs further jumps, to try the button.
Fit fit_trial(Trial *trial, const Probes *probes);

// The same, for when the probes are not needed afterwards.
Fit fit_with_probes(Trial *trial);

// `track` must have a rise.
Fit fit_rise(Walker *walker, const Track *track);

// These fit the settings that do not affect the height of a fully held jump.
void fit_fall(Fit *fit);
void fit_release(Fit *fit, Scenario scenario);
void fit_run(Fit *fit, const Track *running);
void fit_air_jumps(Fit *fit, Scenario scenario);
void fit_coyote_and_buffer(Fit *fit);

// Sets round-move or round-speed if that gives the track's rise, step for step.
bool fit_rounding(Fit *fit);

// The step at which the track first differs from the settings' flight with the button down for
// `hold` frames; -1 if they agree up to the landing.
int fit_find_departure(const Fit *fit, const Track *track, int hold);

// fit_terms.c

// Terms are differences of heights near 400, which costs them a few of a double's digits.
enum { FIT_DIGITS = 11 };

// A step that moves by less than this share of the speed is taken to multiply it by a time step.
static const double FIT_MAX_TIME_STEP = 0.2;

// fit_set ignores a value that the setting cannot take.
void fit_set(Fit *fit, SettingId id, int term, Form form, const Node *node);
void fit_choose(Fit *fit, SettingId id, int choice, const Node *node);
double fit_value(const Fit *fit, int term);
int fit_term(const Fit *fit, TermKind kind, int left, int right);

// A factor that agrees with 1 is left out.
int fit_scaled(const Fit *fit, int term, double factor);

bool fit_is_moved_by_launch(const Fit *fit, int step);

// Terms. fit_climb is the upward move in a step, without rounding. fit_pull is how much less the
// next step moves, leaving out drag.
int fit_climb(const Fit *fit, const Track *track, int step);
int fit_pull(const Fit *fit, const Track *track, int step);

// Whether they are equal within a small relative tolerance.
bool fit_agree(double a, double b);

#endif
