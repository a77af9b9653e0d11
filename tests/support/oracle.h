// A second, independent calculation of a jump, in fractions. It shares no code with src/physics.
//
// It is exact until a fraction outgrows 64 bits, which only drag causes, and long double after
// that.
#ifndef JUMPTUNE_TESTS_SUPPORT_ORACLE_H
#define JUMPTUNE_TESTS_SUPPORT_ORACLE_H

#include "settings/settings.h"

typedef struct {
    double height;
    int apex_frame, air_frames;
    bool exact;
    bool speed_hit_zero, height_hit_zero; // exactly, after take-off
} OracleResult;

// The settings' numbers must be whole thousandths.
OracleResult oracle_simulate(const Settings *settings);

#endif
