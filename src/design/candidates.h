// The tunings that the present one is compared with: the game's own, and the pins.
#ifndef JUMPTUNE_DESIGN_CANDIDATES_H
#define JUMPTUNE_DESIGN_CANDIDATES_H

#include "design/pins.h"
#include "design/study.h"

typedef struct {
    Phrase name;
    Jump jump;
    Outcome outcome;
    Figures figures;
    bool is_current; // it is the present tuning
} Candidate;

typedef struct {
    int count;
    Candidate items[1 + MAX_PINS];
    bool has_game;   // the first is then the jump that the game's files give
    Figures current; // the present tuning's
} Candidates;

#endif
