// What the user says of a value that the code leaves open, as in --assume is_charged=true.
#ifndef JUMPTUNE_GUESS_ASSUMPTION_H
#define JUMPTUNE_GUESS_ASSUMPTION_H

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "source/symbol.h"

typedef struct {
    Symbol name;  // of a variable or a function, or the FILE:LINE of a condition
    Symbol value; // "true", "false" or a number; or "guess" or "code", for which of those to trust
} Assumption;

typedef LIST_OF(Assumption) Assumptions;

// Adds "NAME=VALUE", in place of any earlier value for that name.
bool assumptions_add(Assumptions *assumptions, const char *text, Error *error);

// NULL if the name has none. `assumptions` may be NULL.
Symbol assumptions_find(const Assumptions *assumptions, Symbol name);

// As NAME=VALUE, quoted if a shell would need that.
void assumption_format(Assumption assumption, Text *out);

#endif
