// One number as it is written, by a person or in a game's source. The sign is not part of it.
#ifndef JUMPTUNE_SETTINGS_LITERAL_H
#define JUMPTUNE_SETTINGS_LITERAL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool typed;            // by a person: a decimal comma, and "sp" for subpixels
    bool in_arguments;     // a comma separates arguments, and is not a decimal comma
    bool octal;            // a leading 0 means base 8
    bool integer_division; // 7/32 is 0
    bool hex_fractions;    // 0x3.8 is 3.5
    bool ambiguous_octal;  // ambiguous: 0700 may be 700 or 448
    bool ambiguous_shift;  // ambiguous: 1 + 2 << 3 may be 24 or 17
} Dialect;

typedef struct {
    double value;
    int radix;
    size_t prefix_length; // "$", "0x"
    size_t digits_length; // with any point, exponent and separators
    size_t suffix_length; // "f", "h", "_f32"
    int digit_count;      // of a whole number, not counting the 0 that "0F980h" needs
    bool has_point;
    bool is_float;        // by its point, exponent or suffix
    bool in_subpixels;    // hex, or marked "sp"
    bool ambiguous_comma; // "1,000"
} Literal;

// False if no number starts at `text`.
bool literal_read(const char *text, Dialect dialect, Literal *literal);
size_t literal_length(const Literal *literal);

// What to subtract to read hex as two's complement: 2^bits if its top bit is set, as in $F980, and
// otherwise 0. With many subpixels to the pixel, a byte or a word is only a fraction of a pixel,
// and is read as unsigned.
double literal_wrap(const Literal *literal, double subpixels);

#endif
