// Compares logged jumps with the jumps that some settings give.
//
// A frame "follows" the settings if its height is within tolerance, and "departs" if it is not. A
// residual, or miss, is the simulated height minus the logged one. The log does not say how long
// the button was held, so that is found for each jump.
#ifndef JUMPTUNE_LOG_COMPARE_H
#define JUMPTUNE_LOG_COMPARE_H

#include "log/log.h"
#include "settings/settings.h"

// A longer jump is compared for only this many frames.
enum { LOG_MAX_FRAMES = 1000 };

typedef struct {
    int hold;          // frames for which the button is down; FRAME_LIMIT for the whole jump
    int hidden_frames; // frames at the start that move too little to show in the log
} Press;

// How closely heights must match. Each mode accepts all that the one before does.
typedef enum {
    MATCH_STRICT,     // the heights round to the log's
    MATCH_NORMAL,     // a little looser, for settings that are themselves rounded
    MATCH_WITH_MARGIN // the same, and a collision margin may shift the whole jump
} MatchMode;
_Static_assert(MATCH_STRICT < MATCH_NORMAL && MATCH_NORMAL < MATCH_WITH_MARGIN,
               "they are tried in turn");

typedef struct {
    Press press;
    int frames;   // that follow, before the first that departs
    double worst; // the largest miss in the whole jump
    double shift; // of the whole jump, by a collision margin
} JumpMatch;

// How far a height may be from the log's.
double log_tolerance(const Log *log, const LoggedJump *jump);
// How many of the jump's frames are compared.
int log_frames(const LoggedJump *jump);

// Simulates `count` frames and stores the residual of each. With `are_moves`, a residual is the
// simulated move before round-move, minus the logged move. `speeds` gets the speed before each
// frame; it may be NULL.
void log_residuals(const Log *log, const LoggedJump *logged, const Jump *jump, Press press,
                   int count, bool are_moves, double *residuals, double *speeds);

// The most that a collision margin may shift a whole jump by.
double log_collision_margin(const LoggedJump *logged);

// How many frames follow, before the first that departs.
int log_matching_frames(const Log *log, const LoggedJump *logged, const Jump *jump, Press press,
                        MatchMode mode);

// Finds the press and the margin, if any, with which the most frames follow.
JumpMatch log_compare_jump(const Log *log, const LoggedJump *logged, const Jump *jump);

typedef struct {
    bool matches;
    int jumps, frames; // in the log
    int followed;      // how many jumps follow to their end
    double worst, shift;
    int departed;    // the index of the first jump that departs; -1 for none
    int frame, line; // where it does
    double miss;     // the residual there
} Agreement;

// Compares every jump in the log with the settings.
Agreement log_compare(const Log *log, const Settings *settings);

#endif
