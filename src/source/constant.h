// The number in a definition: read as its language would, and written again in the same style.
#ifndef JUMPTUNE_SOURCE_CONSTANT_H
#define JUMPTUNE_SOURCE_CONSTANT_H

#include "settings/expression.h"
#include "source/source.h"

typedef struct {
    double raw;     // with its sign, before any scale
    Span span;      // what a write replaces: the digits of a lone literal, or all the arithmetic
    bool owns_sign; // whether the span takes in the sign
    Literal style;
    size_t style_at; // where the literal that sets the style starts
    bool is_integer; // as written
    bool is_whole;   // whether it has to stay so
    double wrap;     // 2^bits for a negative number in two's complement; otherwise 0
    bool top_bit_set;
    double subpixels; // as it was read
    double low, high; // what it can hold
    Storage storage;
    const char *fraction_suffix; // without which a fraction would not compile; may be empty
    int line;
} Constant;

// `subpixels` is as in Reader. The error says what is wrong with the value, but not where.
bool constant_read(const Source *source, const Definition *definition, double subpixels,
                   Constant *constant, Error *error);

// The text that makes the constant `raw`.
bool constant_format(const Source *source, const Constant *constant, double raw, Phrase *text,
                     Error *error);

#endif
