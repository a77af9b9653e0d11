#include "physics/exact.h"

#include <float.h>

double exact_ceil(double value, double size) {
    double whole = round(value);
    return exact_zero_if_tie(value - whole, size) == 0 ? whole : ceil(value);
}

double exact_floor(double value, double size) {
    return 0 - exact_ceil(-value, size);
}

bool exact_is_whole(double value) {
    return exact_zero_if_tie(value - round(value), fabs(value)) == 0;
}

double exact_denoise(double value, double size) {
    // Rounds to 14 significant digits of `size`. In this range the scale is from 1 to 1e22, and so
    // is exact in a double.
    if (!(size > 1e-9 && size < 1e14))
        return value;
    double scale = pow(10, 13 - floor(log10(size)));
    double rounded = round(value * scale) / scale;
    return fabs(rounded - value) <= 2 * DBL_EPSILON * size ? rounded + 0.0 : value;
}
