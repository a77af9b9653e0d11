// Whether a jump gets onto the ledge, and by what margin.
#ifndef JUMPTUNE_DESIGN_REACH_H
#define JUMPTUNE_DESIGN_REACH_H

#include "design/study.h"

typedef struct {
    bool clears;
    double margin;               // negative when it falls short
    int first_frame, last_frame; // at or above the ledge; -1 when it is not cleared
    int shortest_hold;           // -1 when no hold clears it
    double gap; // the widest that can be crossed; NAN without run or unless cleared
} Reach;

// For a study whose ledge is set.
Reach reach_of(const Study *study);

// The widest gap to the jump's ledge, with coyote time unless air-at gives a timing of its own.
double reach_gap(const Jump *jump, const Outcome *outcome);

// Describes the result of reach_of in one sentence.
void reach_describe(const Study *study, Text *out);

#endif
