// Choosing the likeliest caller of a function, by names alone.
#ifndef JUMPTUNE_GAME_CALLERS_H
#define JUMPTUNE_GAME_CALLERS_H

#include "game/route.h"

typedef struct {
    Codebase *codebase;
    Route *route;
    const char *callbacks;
    Symbol player_class;
    bool is_only_one; // no other function has the name of the one whose caller is looked for
} Finder;

// The class or table whose method the node is in; NULL for none.
Symbol owner_at(const Finder *finder, Node *node);
bool derives_from(const Node *node, Symbol base);

// NULL if it has none. The route's hops from `first_hop` on are never gone back to.
Node *best_caller(const Finder *outer, const Node *function, unsigned mark, int first_hop);

#endif
