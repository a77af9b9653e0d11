// What the name of a type says about the numbers that a constant can hold.
#ifndef JUMPTUNE_FILES_NUMBER_TYPE_H
#define JUMPTUNE_FILES_NUMBER_TYPE_H

#include "files/source.h"

typedef enum { TYPE_UNSTATED, TYPE_INFERRED, TYPE_INTEGER, TYPE_FLOAT } TypeKind;

typedef struct {
    TypeKind kind;
    int most; // of a narrow integer; otherwise 0
} NumberType;

// TYPE_UNSTATED for any word that is not a numeric type.
NumberType number_type_named(const Source *source, Span word);

#endif
