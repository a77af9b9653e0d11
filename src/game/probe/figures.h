// A game's own figures: those of a held jump, a tap and a running jump, each followed in its code.
#ifndef JUMPTUNE_GAME_PROBE_FIGURES_H
#define JUMPTUNE_GAME_PROBE_FIGURES_H

#include "game/probe/trial.h"

// A track that was not followed has no steps.
typedef struct {
    Track tap, running;
} Probes;

// Follows the trial's jump through a long fall, and then the other two.
Probes probes_follow(Trial *trial);

// The same without the run.
Probes probes_follow_standing(Trial *trial);
void probes_free(Probes *probes);
Figures probes_figures(const Trial *trial, const Probes *probes);

// The figures with further assumptions. Only `runs` are followed again, and the other figures stay
// as they are in `figures`. All are NAN if the player then does not jump.
Figures figures_assuming(Trial *trial, const Assumptions *tried, unsigned runs,
                         const Figures *figures);

#endif
