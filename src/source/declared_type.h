// The type of a variable that is given its value in one place and declared in another.
#ifndef JUMPTUNE_SOURCE_DECLARED_TYPE_H
#define JUMPTUNE_SOURCE_DECLARED_TYPE_H

#include "source/source.h"

// Looks in the source, and then in the files that it includes and those beside it. Where a language
// has types and none is found, the literal's own is taken, so that an integer stays one.
NumberType declared_type(const Source *source, const char *path, const Definition *definition);

#endif
