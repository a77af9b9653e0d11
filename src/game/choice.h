// Choosing the player's launch among the candidates.
#ifndef JUMPTUNE_GAME_CHOICE_H
#define JUMPTUNE_GAME_CHOICE_H

#include "game/fit/reading.h"
#include "game/guess/launches.h"
#include "game/probe/trial.h"

// The result of trying one candidate launch.
typedef struct {
    Trial *trial;
    Node *launch;
    const Node *launched_by; // the statement that launched the player; may not be `launch`
    int score, static_score; // after the trial, and before it
    TrialResult result;
    double height;
    bool is_placed;
} Verdict;

typedef LIST_OF(Verdict) Verdicts;

// Tries the likeliest launches. Only the best keeps its trial.
Verdicts choice_judge(Codebase *codebase, const Launches *launches, const Assumptions *given);

void verdicts_free(Verdicts *verdicts);

// NULL if no launch moves the player.
const Verdict *choice_best(const Verdicts *verdicts);

// Adds a doubt for each other launch that may be the player's.
void choice_doubt_rivals(Reading *reading, Codebase *codebase, const Launches *launches,
                         const Verdicts *verdicts, const Verdict *best);

// Whether they are too far apart to count as the same jump.
bool heights_differ(double a, double b);

#endif
