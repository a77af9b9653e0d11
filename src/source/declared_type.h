// The type of a variable that is given its value in one place and declared in another.
#ifndef JUMPTUNE_SOURCE_DECLARED_TYPE_H
#define JUMPTUNE_SOURCE_DECLARED_TYPE_H

#include "source/source.h"

// Searches the source, then the files that it includes, then the others in its folder. If a typed
// language has no declaration, the literal's own type is used, so that an integer stays one.
NumberType declared_type(const Source *source, const char *path, const Definition *definition);

#endif
