// A hypothesis is a set of settings that may explain a log; this file fits it by least squares.
//
// A few of the log's jumps are fitted together, as one sequence of frames. Heights are linear in
// most settings, so Gauss-Newton iteration over the simulation converges in a few steps.
#ifndef JUMPTUNE_LOG_HYPOTHESIS_H
#define JUMPTUNE_LOG_HYPOTHESIS_H

#include "log/compare.h"

// More jumps show more rules, but make every fit slower.
enum { MAX_FITTED_JUMPS = 5 };

// A cost below this is only floating-point error.
#define EXACT_COST 1e-14

// The jumps that are being fitted, with the search's options and budget.
typedef struct {
    const Log *log;
    const LoggedJump *jump[MAX_FITTED_JUMPS];
    int count;
    SettingSet fixed; // given by the user, so never fitted
    bool is_strict;   // whether heights must round to the log's, and not only be near them
    bool is_thorough; // whether the search also takes steps that gain little
    double work_left; // in simulated frames, so that results do not depend on machine speed
} Evidence;

typedef struct {
    Settings settings;
    SettingSet free; // the settings that least squares may change
    Press press[MAX_FITTED_JUMPS];
    bool has_margin;         // a collision margin shifts the whole jump
    int complexity;          // the number of fitted settings and other assumptions
    int frames;              // how many follow the log, counted through the jumps in order
    double cost;             // of the residuals, over the frames of the last fit
    double shift, air_shift; // height offsets of ground and air jumps: take-offs are rounded too
} Hypothesis;

// The tallest jump, and the air jumps that follow it.
Evidence evidence_start(const Log *log, SettingSet fixed);
int evidence_frames(const Evidence *evidence);

// Converts `*frame` from an index in the whole sequence to an index within its jump, and returns
// the index of that jump.
int evidence_locate(const Evidence *evidence, int *frame);

// Fits the first `frames`, and counts how many then follow.
void hypothesis_refit(Hypothesis *hypothesis, Evidence *evidence, int frames);

// Fits more and more frames, for as long as they follow. False if the first `min_frames` do not.
bool hypothesis_extend(Hypothesis *hypothesis, Evidence *evidence, int min_frames);

// Adds a setting to those that are fitted, starting from `value`. False if it is fixed, or free
// already.
bool hypothesis_add_parameter(Hypothesis *hypothesis, const Evidence *evidence, SettingId id,
                              Value value);

#endif
