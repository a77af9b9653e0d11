// The guesses that a reading makes, and the record of them.
//
// A guess stands in for a value that is unknown, or puts the player on the ground. Names may inform
// it. One that decides a condition, or that goes against what the code gives, is recorded as a
// Choice, so that it can be tried the other way.
#ifndef JUMPTUNE_GUESS_GUESSER_H
#define JUMPTUNE_GUESS_GUESSER_H

#include "game/engines/platform.h"
#include "game/guess/assumption.h"

// The parts of a trial, as bits of Choice.runs.
enum {
    RUN_SET_UP = 1 << 0,
    RUN_HELD = 1 << 1,
    RUN_TAP = 1 << 2,
    RUN_RUNNING = 1 << 3,
    RUN_FIRST_FRAMES = 1 << 4
};

typedef struct {
    const Node *node;
    Symbol name;         // under which it can be assumed
    Symbol taken, other; // as values of an assumption
    const char *reason;  // what was done against the code; NULL for an unknown condition
    unsigned runs;       // the union of Record.run whenever it was made
} Choice;

// The name of the choice of how far a test for the ground reaches.
#define GROUND_PROBE "ground-probe"

// The name of the choice of whether pygame's Rect rounds.
#define RECT_ROUNDING "rect-rounds"

typedef LIST_OF(Choice) Choices;

typedef struct Record {
    const Assumptions *given; // may be NULL
    const Assumptions *tried; // these come before the given ones; may be NULL
    Map reached;              // the names of those that were asked for
    unsigned run;             // a bit for the run in progress
    Choices choices;
    Map choice_of_name;
    Map used;  // the names of the assumptions that had an effect
    Map lines; // a cache of each node's index in `line_names`
    LIST_OF(Symbol) line_names;
    Map collision_flags; // a cache
    Assumptions granted; // flags that keep the game from being played, and are taken as set
    bool uses_granted;
    Assumption for_run; // without it the player would not run; its name is NULL for none
    Map level_tests;    // the functions whose result has depended on the level
} Record;

extern const GameGuesser GAME_GUESSER;

// Makes this the guesser of a game that has been started. `given` must outlive it.
void guesser_attach(Walker *walker, const Assumptions *given);
void guesser_detach(Walker *walker);

// Follows the game with further assumptions from now on, or with none for NULL.
void guesser_try(Walker *walker, const Assumptions *tried);

#endif
