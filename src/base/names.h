// Looking a name up in a table, and helping when it is misspelt.
#ifndef JUMPTUNE_BASE_NAMES_H
#define JUMPTUNE_BASE_NAMES_H

#include "base/error.h"
#include "base/text.h"

// Gives the name of a table's row, or NULL past its end.
typedef const char *NameAt(int index);

// Letter case does not count, and "_" or a space may stand for "-".
bool names_match(const char *a, const char *b);

// The row with this name, or -1.
int names_find(NameAt *names, const char *name);

// The name that `name` is most likely a typo for, or NULL when none is close.
const char *names_nearest(NameAt *names, const char *name);

// As names_find, but failure says `what: "name" is not one of a, b, c`.
bool names_choose(NameAt *names, const char *what, const char *name, int *index, Error *error);

int names_count(NameAt *names);
void names_join(Text *out, NameAt *names, const char *separator);

// The edit distance: how many insertions, deletions, substitutions and swaps of neighbouring
// letters turn one into the other.
int names_distance(const char *a, const char *b);

#endif
