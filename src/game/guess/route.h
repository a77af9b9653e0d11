// Guessing the route from a game's frame to a launch.
#ifndef JUMPTUNE_GUESS_ROUTE_H
#define JUMPTUNE_GUESS_ROUTE_H

#include "game/engines/route.h"

// Finds the route and marks it in the codebase's trees, clearing any earlier marks. The engine
// calls the functions named in `callbacks`, so their callers are not looked for.
Route route_find(Codebase *codebase, Node *launch, const char *callbacks, bool is_short);

#endif
