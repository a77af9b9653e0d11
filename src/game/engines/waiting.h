// Calls that are put off: the rest of a coroutine, and what a timer calls.
#ifndef JUMPTUNE_ENGINES_WAITING_H
#define JUMPTUNE_ENGINES_WAITING_H

#include "game/engines/game.h"

// An object to await, which ends after that many seconds.
Datum waiting_timer(Walker *walker, Datum seconds);
// Calls the function on the first drawn frame after that many seconds. False if they are unknown.
bool waiting_add(Walker *walker, Datum seconds, Datum function);
// Library.wait.
bool waiting_await(Walker *walker, Datum awaited, Datum rest);

// Make the calls that fall due at the end of a drawn frame, and of a physics step.
void waiting_end_frame(Walker *walker);
void waiting_end_step(Walker *walker);

#endif
