// Converts a jump to fixed point: whole subpixels a frame, and ratios in 256ths.
#ifndef JUMPTUNE_EXPORT_FIXED_POINT_H
#define JUMPTUNE_EXPORT_FIXED_POINT_H

#include "design/study.h"

// A ratio above 0 stays above 0, since it may be a divisor.
double ratio_in_256ths(double ratio);

// In `rounded`, the settings are on the subpixel grid, and the jump and its outcome also have their
// ratios rounded and their products truncated. Fails if that jump never lands.
bool fixed_point_study(const Study *study, Study *rounded, Error *error);

// Whether every value and product in the step fits in 32 bits, for a jump from fixed_point_study.
bool fixed_point_fits_32_bits(const Jump *jump);

#endif
