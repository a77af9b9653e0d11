// Arithmetic on doubles that gives the same comparisons as exact decimal arithmetic.
//
// A sum of decimals can be 0 on paper and a few 1e-16 in doubles, and that decides whether a frame
// rises. So every running total uses compensated summation, which stops rounding errors piling up,
// and records its "size": the sum of the magnitudes of its terms. A difference that is tiny
// relative to that size is a "tie", and counts as 0. Numbers as people type them never come that
// close without being equal.
#ifndef JUMPTUNE_PHYSICS_EXACT_H
#define JUMPTUNE_PHYSICS_EXACT_H

#include <math.h>
#include <stdbool.h>

// Relative to the size. About 135 times DBL_EPSILON, which leaves room for rounding in the terms.
#define TIE_TOLERANCE 3e-14

typedef struct {
    double rounded;      // the total as a plain sum would have it
    double compensation; // what rounding dropped from it
    double size;         // the sum of the magnitudes of its terms
} Sum;

static inline Sum sum_of(double value) {
    return (Sum){value, 0, fabs(value)};
}

// `size` is at least |term|, and more if the term came from a subtraction.
static inline void sum_add(Sum *sum, double term, double size) {
    double total = sum->rounded + term;
    double taken = total - sum->rounded;
    sum->compensation += (sum->rounded - (total - taken)) + (term - taken);
    sum->rounded = total;
    sum->size += size;
}

static inline void sum_scale(Sum *sum, double factor) {
    *sum = (Sum){sum->rounded * factor, sum->compensation * factor, sum->size * factor};
}

// Gives 0 for a difference that is a tie among terms of this size.
static inline double exact_zero_if_tie(double difference, double size) {
    return fabs(difference) <= TIE_TOLERANCE * size ? 0 : difference;
}

static inline double sum_value(const Sum *sum) {
    return exact_zero_if_tie(sum->rounded + sum->compensation, sum->size);
}

// Above, at or below 0 as the sum is above, at or below `mark`.
static inline double sum_compare(const Sum *sum, double mark) {
    return exact_zero_if_tie(sum->rounded + sum->compensation - mark, sum->size);
}

// These treat a value that ties with a whole number as that number.
double exact_ceil(double value, double size);
double exact_floor(double value, double size);
bool exact_is_whole(double value);

// Removes rounding noise for printing: 0.09999999999999973 from terms of size 10 becomes 0.1.
double exact_denoise(double value, double size);

#endif
