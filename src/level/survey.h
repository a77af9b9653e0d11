// What a change of the jump does to one level: which platforms are lost, and which are gained.
#ifndef JUMPTUNE_LEVEL_SURVEY_H
#define JUMPTUNE_LEVEL_SURVEY_H

#include "base/error.h"
#include "level/level.h"
#include "level/search.h"

typedef enum {
    LEDGE_OUT_OF_REACH,
    LEDGE_REACHED,
    LEDGE_LOST,
    LEDGE_GAINED,
    LEDGE_STATE_COUNT
} LedgeState;

// It points into itself and to the level, so it must not be moved.
typedef struct {
    const Level *level;
    Ledges ledges;
    Moves moves_before, moves_after;
    Reached before, after; // `before` has no arrivals if the two are the same
    int count[LEDGE_STATE_COUNT];
} Survey;

// `before` is NULL if nothing has changed. Both have the same body. Free the survey even on
// failure.
bool survey_make(const Level *level, const Moves *before, const Moves *after, Survey *survey,
                 Error *error);
void survey_free(Survey *survey);

LedgeState survey_state(const Survey *survey, int ledge);

static inline int survey_reachable(const Survey *survey) {
    return survey->count[LEDGE_REACHED] + survey->count[LEDGE_GAINED];
}

// "columns 12 to 15 of row 7".
Phrase survey_place(const Survey *survey, int ledge);

// These are for a lost platform. A miss is such as "0.4 tiles too high".
bool survey_is_beyond_lost(const Survey *survey, int ledge);
Phrase survey_miss(const Survey *survey, int ledge);

// The middle of the player's feet on each frame of the last step of the way to a platform. For a
// lost one it is the way before the change. Empty if there is none. Free it.
Series survey_path(const Survey *survey, int ledge);

#endif
