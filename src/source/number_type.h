// What a type says about the numbers that a constant can hold.
#ifndef JUMPTUNE_SOURCE_NUMBER_TYPE_H
#define JUMPTUNE_SOURCE_NUMBER_TYPE_H

#include "source/symbol.h"

typedef enum { TYPE_UNSTATED, TYPE_INFERRED, TYPE_INTEGER, TYPE_FLOAT } TypeKind;

// How a fraction is stored.
typedef enum { STORED_DOUBLE, STORED_SINGLE, STORED_DECIMAL, STORED_FIXED_16_16 } Storage;

typedef struct {
    TypeKind kind;
    Storage storage;
    int low, high; // the range of an integer narrower than 32 bits; otherwise 0
    bool is_unsigned;
} NumberType;

// TYPE_UNSTATED for NULL, and for any name that is not a numeric type.
NumberType number_type_named(Symbol name);

NumberType number_type_with_range(int low, int high);

// The type of a number that must fit both types.
NumberType number_types_intersect(NumberType a, NumberType b);

// The value after it has been rounded to that storage.
double storage_round(Storage storage, double value);

// The most by which storing a value can change it; 0 where that is too little to matter.
double storage_error(Storage storage, double value);

#endif
