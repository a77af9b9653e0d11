// The parts of the search for a route, which goes by names alone.
#ifndef JUMPTUNE_GAME_GUESS_CALLERS_H
#define JUMPTUNE_GAME_GUESS_CALLERS_H

#include "game/engines/route.h"

// The state of a search for a route.
typedef struct {
    Codebase *codebase;
    Route *route;
    const char *callbacks; // the functions that the engine calls, separated by spaces
    Symbol player_class;
    bool is_name_unique; // the function whose caller is sought is the only one with its name
} RouteSearch;

// The class or table whose method the node is in; NULL for none.
Symbol owner_at(const RouteSearch *search, Node *node);
bool derives_from(const Node *node, Symbol base);

// The likeliest call of `function`, or NULL. Calls inside the functions of the route's hops from
// `first_hop` on are skipped, to avoid cycles.
Node *best_caller(const RouteSearch *outer, const Node *function, unsigned mark, int first_hop);

// The first calls that make an instance of the class.
Nodes constructions_of(Codebase *codebase, Symbol class, int near, int most);

// gravity_and_move.c: sets them in the route, and marks each statement that may be the move.
void find_gravity_and_move(const RouteSearch *search);

#endif
