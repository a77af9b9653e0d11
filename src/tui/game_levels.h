// The game's own levels on the screen: the one that is shown, its marks, and the chosen platform.
#ifndef JUMPTUNE_TUI_GAME_LEVELS_H
#define JUMPTUNE_TUI_GAME_LEVELS_H

#include "session/levels.h"
#include "tui/keys.h"

// Starts as {0}, and must not be moved.
typedef struct {
    GameLevels game;
    bool is_read;
    unsigned read_revision; // of the app's files
    Value tile;             // that they were read with
    Error error;            // why there are none, or why this one cannot be searched
    int index;

    Survey *survey; // NULL if there are no marks
    unsigned surveyed_revision;
    bool is_surveyed;
    int chosen; // a platform; or NO_LEDGE
    Series path;
    Phrase verdict; // on the chosen one
} ShownLevels;

// NULL if the game has none, or they are not yet read.
const Level *shown_level(const ShownLevels *shown);

// Reads and searches, unless progress_goes_on stops that. False if there was nothing to do.
bool shown_levels_update(ShownLevels *shown, const App *app);

void shown_levels_turn(ShownLevels *shown, int direction);

// Goes through the lost platforms first, then the gained ones, then the rest, from left to right.
void shown_levels_choose(ShownLevels *shown, int direction);

// Where play starts: on the platform before the chosen one, or else at the start.
Point shown_levels_start(const ShownLevels *shown);
void shown_levels_free(ShownLevels *shown);

#endif
