// Formats numbers, always with a dot, and with no exponent between 1e-6 and 1e15.
#ifndef JUMPTUNE_SETTINGS_FORMAT_H
#define JUMPTUNE_SETTINGS_FORMAT_H

#include "base/text.h"

// Significant digits: about what a float holds for people, and what a double holds for data.
enum { DIGITS_SHOWN = 7, DIGITS_DATA = 15 };

// At most `digits` significant digits, but never fewer than the whole part has.
Phrase format_digits(double value, int digits);

// For people: up to nine significant digits if they give the value exactly, and otherwise
// DIGITS_SHOWN.
Phrase format_number(double value);

// For the screen: in full where it is exact in DIGITS_SHOWN digits, and otherwise in four.
Phrase format_short(double value);

// As format_number, with a "+" before what is above 0.
Phrase format_signed(double value);

// How far `value` is from `truth`, such as "-3.3%". Empty when `truth` is 0.
Phrase format_error_percent(double value, double truth);

// Three decimals, or as many more as it takes not to look whole when it is not.
Phrase format_ratio(double ratio);

// For CSV and JSON.
Phrase format_data(double value);

// The fewest digits that read back as the very same double.
Phrase format_exact(double value);

// Never an exponent, which some languages' parsers refuse.
Phrase format_without_exponent(double value, int digits);

double round_to_digits(double value, int digits);

// The least of 1, 2 or 5 times a power of ten that is at least `value`.
double round_number_above(double value);

#endif
