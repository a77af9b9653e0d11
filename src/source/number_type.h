// What the name of a type says about the numbers that a constant can hold.
#ifndef JUMPTUNE_SOURCE_NUMBER_TYPE_H
#define JUMPTUNE_SOURCE_NUMBER_TYPE_H

#include "source/symbol.h"

typedef enum { TYPE_UNSTATED, TYPE_INFERRED, TYPE_INTEGER, TYPE_FLOAT } TypeKind;

typedef struct {
    TypeKind kind;
    int most;       // of a narrow integer; otherwise 0
    bool is_single; // a float, as opposed to a double
} NumberType;

// TYPE_UNSTATED for NULL, and for any name that is not a numeric type.
NumberType number_type_named(Symbol name);

#endif
