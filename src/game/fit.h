// The settings that give a track, each as a term over the game's own numbers.
#ifndef JUMPTUNE_GAME_FIT_H
#define JUMPTUNE_GAME_FIT_H

#include "game/track.h"
#include "settings/settings.h"

typedef struct {
    Walker *walker;
    const Track *track;
    Settings settings;
    SettingSet read;
    int term[SETTING_COUNT];         // 0 for a choice, and for a count of frames
    const Node *node[SETTING_COUNT]; // the statement that shows it

    // What turns a step's move into the settings' units.
    double speed_scale; // a speed in the code, times this, is a speed in the settings
    double move_dt, push_dt;
    int keep; // term: the share of the speed that drag leaves; 0 for no drag
    bool drags_first;
    int pull; // term: how much less each step moves than the one before

    // Where the settings cannot give the track, gravity is changed so that the height is right.
    const Node *misfit;
    double stated_gravity;
    bool breaks_tie; // gravity is changed only in its ninth digit, to round as the game's floats do
} Fit;

// `track` must have a rise.
Fit fit_rise(Walker *walker, const Track *track);

// These add what does not change the held jump's height.
void fit_fall(Fit *fit);
void fit_release(Fit *fit, Scenario scenario);
void fit_run(Fit *fit, Scenario scenario);
void fit_air_jumps(Fit *fit, Scenario scenario);
void fit_coyote_and_buffer(Fit *fit);

// Sets round-move or round-speed if that gives the track's rise, step for step.
bool fit_rounding(Fit *fit);

// For the parts of the fit.
void fit_set(Fit *fit, SettingId id, int term, Form form, const Node *node);
void fit_choose(Fit *fit, SettingId id, int choice, const Node *node);
double fit_value(const Fit *fit, int term);

// Up-positive, without any rounding; and how much less the next step moves, drag aside.
int fit_climb(const Fit *fit, const Track *track, int step);
int fit_pull(const Fit *fit, const Track *track, int step);
bool fit_agree(double a, double b);

#endif
