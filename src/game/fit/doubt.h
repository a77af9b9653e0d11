// A reason why a figure that is shown could differ from the game's, and a list of them.
#ifndef JUMPTUNE_GAME_FIT_DOUBT_H
#define JUMPTUNE_GAME_FIT_DOUBT_H

#include "design/metric.h"
#include "game/guess/assumption.h"
#include "source/codebase.h"

typedef enum {
    DOUBT_OF_READING,    // the jump shown may be misread, so a log that matches it settles this
    DOUBT_OF_OTHER_JUMP, // another scene or player may differ, which no log of this one shows
    DOUBT_OF_LOG         // the log and the settings disagree
} DoubtKind;

typedef struct {
    char *text;
    DoubtKind kind;
    SettingSet settled_by; // giving options for all of these removes the doubt; 0 if nothing can
    MetricSet spared;      // the figures that it cannot change
    Figures other;         // if the doubt proves true; 0 for each that is not known

    // Assuming either value for the name settles it. Each is NULL where there is none.
    Symbol name, taken, untaken;
} Doubt;

typedef LIST_OF(Doubt) Doubts;

// Adds the doubt with that text, unless one already has it.
void doubts_add(Doubts *doubts, Doubt doubt, const char *format, ...) PRINTF_LIKE(3, 4);

// Adds a doubt of the reading. Its text is the node's file and line, the cause that `format` gives,
// and how to settle it.
void doubts_add_at(Doubts *doubts, Doubt doubt, const Codebase *codebase, const Node *node,
                   const char *format, ...) PRINTF_LIKE(5, 6);
bool doubts_have(const Doubts *doubts, const char *text);

// The first that could change one of the figures; NULL for none.
const Doubt *doubts_find(const Doubts *doubts, MetricSet figures);
void doubts_remove(Doubts *doubts, int index);
void doubts_free(Doubts *doubts);

// Such as "the height is 120, not 85; the airtime is 50, not 42".
void figures_describe_change(MetricSet which, const Figures *from, const Figures *to, Text *out);

#endif
