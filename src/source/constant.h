// Reads the number in a definition as its language would, and formats a new one in the same style.
#ifndef JUMPTUNE_SOURCE_CONSTANT_H
#define JUMPTUNE_SOURCE_CONSTANT_H

#include "settings/expression.h"
#include "source/source.h"

typedef struct {
    double raw; // with its sign, before any scale
    Span span;  // what a write replaces: the digits of a lone literal, or all the arithmetic
    bool span_includes_sign; // whether the span includes the sign
    Literal style;
    size_t style_start; // where the literal that sets the style starts
    bool is_integer;    // as written
    bool is_whole;      // a new value must also be an integer
    double wrap;        // 2^bits for a negative number in two's complement; otherwise 0
    bool top_bit_set;
    double subpixels; // the value that it was read with
    double low, high; // the range that it can hold
    Storage storage;
    const char *fraction_suffix; // such as "f", if a fraction needs one to compile; else ""
    int line;
} Constant;

// `subpixels` is as in Reader. The error says what is wrong with the value, but not where.
bool constant_read(const Source *source, const Definition *definition, double subpixels,
                   Constant *constant, Error *error);

// The text to write over `span` to give the constant the value `raw`.
bool constant_format(const Source *source, const Constant *constant, double raw, Phrase *text,
                     Error *error);

#endif
