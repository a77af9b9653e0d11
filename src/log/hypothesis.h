// Settings that may explain a log, and least squares on those of them that are free.
//
// A few of the log's jumps are fitted together, as one run of frames. Heights are linear in most
// settings, so Gauss-Newton steps through the real frame converge at once.
#ifndef JUMPTUNE_LOG_HYPOTHESIS_H
#define JUMPTUNE_LOG_HYPOTHESIS_H

#include "log/follow.h"

enum { MAX_FITTED_JUMPS = 5 };

// A cost below this is the rounding of doubles.
#define EXACT_COST 1e-14

typedef struct {
    const Log *log;
    const LoggedJump *jump[MAX_FITTED_JUMPS];
    int count;
    SettingSet fixed; // by the user
    bool is_strict;   // whether heights must round to the log's, and not only be near them
    bool is_thorough; // whether the search also takes steps that gain little
    double work_left; // in frames, so that an answer never depends on the machine's speed
} Evidence;

typedef struct {
    Settings settings;
    SettingSet free; // for least squares
    Press press[MAX_FITTED_JUMPS];
    bool has_margin;
    int complexity;          // how many things it assumes
    int frames;              // that follow, over the jumps in turn
    double cost;             // of the misses of those that were last fitted
    double shift, air_shift; // of all the heights, since a take-off is rounded too
} Hypothesis;

// The tallest jump, and the air jumps that follow it.
Evidence evidence_start(const Log *log, SettingSet fixed);
int evidence_frames(const Evidence *evidence);

// Which jump a frame of the run is in, from 0, and which frame of that jump it is.
int evidence_locate(const Evidence *evidence, int *frame);

// Fits the first `frames`, and counts how many then follow.
void hypothesis_refit(Hypothesis *hypothesis, Evidence *evidence, int frames);

// Fits more and more frames, for as long as they follow. False if it never gets to `least`.
bool hypothesis_extend(Hypothesis *hypothesis, Evidence *evidence, int least);

// Makes a setting free, starting from `number`. False if it is fixed, or free already.
bool hypothesis_free(Hypothesis *hypothesis, const Evidence *evidence, SettingId id, Value value);

#endif
