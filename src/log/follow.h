// Whether a logged jump follows some settings. How the button was worked is the player's doing, and
// is found for each jump.
#ifndef JUMPTUNE_LOG_FOLLOW_H
#define JUMPTUNE_LOG_FOLLOW_H

#include "log/log.h"
#include "settings/settings.h"

// A longer jump is compared for only this many frames.
enum { LOG_MAX_FRAMES = 1000 };

typedef struct {
    int hold;
    int lead; // frames at the start that move too little to show in the log
} Press;

// Each allows what the one before does.
typedef enum {
    LEEWAY_STRICT, // the heights round to the log's
    LEEWAY_USUAL,  // a little more, for settings that are themselves rounded
    LEEWAY_MARGIN  // and the jump may be shifted from its take-off
} Leeway;
_Static_assert(LEEWAY_STRICT < LEEWAY_USUAL && LEEWAY_USUAL < LEEWAY_MARGIN,
               "they are tried in turn");

typedef struct {
    Press press;
    int frames;   // that follow, before the first that departs
    double worst; // the largest miss in the whole jump
    double shift; // of the whole jump, which a collision margin gives
} Following;

// How far a height may be from the log's.
double log_tolerance(const Log *log, const LoggedJump *jump);
int log_frames(const LoggedJump *jump);

// Fills in, for `count` frames, the settings' height less the log's. With `are_moves` it is the
// move before round-move, less the log's move. `speeds` gets the speed before each frame; it may be
// NULL.
void follow_misses(const Log *log, const LoggedJump *logged, const Jump *jump, Press press,
                   int count, bool are_moves, double *misses, double *speeds);

// The most that a collision margin may shift a whole jump by.
double follow_margin(const LoggedJump *logged);

// How many frames follow, before the first that departs.
int follow_frames(const Log *log, const LoggedJump *logged, const Jump *jump, Press press,
                  Leeway leeway);

// With the press, and the margin or none, that follows furthest.
Following follow_jump(const Log *log, const LoggedJump *logged, const Jump *jump);

typedef struct {
    bool matches;
    int jumps, frames; // in the log
    int followed;      // jumps
    double worst, shift;
    int departed;    // the index of the first jump that departs
    int frame, line; // where it does
    double miss;     // and by how much: the settings' height less the log's
} Agreement;

Agreement follow_log(const Log *log, const Settings *settings);

#endif
