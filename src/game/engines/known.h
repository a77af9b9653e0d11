// What each engine lets a game do to a body or to the world, and how much of that is modelled.
//
// Each list holds names as symbol_folded gives them, without a leading "set" or "m_". A name that
// ends in "*" stands for all that start with it, and "name=value" for that one value.
#ifndef JUMPTUNE_GAME_ENGINES_KNOWN_H
#define JUMPTUNE_GAME_ENGINES_KNOWN_H

#include "source/symbol.h"

#include <stdbool.h>

typedef struct {
    const char *modelled; // properties; the calls that are modelled are in the tables of idioms
    const char *harmless; // to a jump in free air
    // Where a game may add names of its own, only these are the engine's. NULL if all are.
    const char *others;
} KnownNames;

typedef struct {
    KnownNames body, world;
    bool has_only_functions; // its calls have no receiver, so `others` applies to calls too
} KnownEngine;

extern const KnownEngine KNOWN_GODOT, KNOWN_UNITY, KNOWN_GAMEMAKER, KNOWN_PHASER, KNOWN_MATTER,
    KNOWN_LOVE, KNOWN_PYMUNK;

// `value` may be NULL.
bool known_list_has(const char *list, Symbol name, Symbol value);

#endif
