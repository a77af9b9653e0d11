// A handful of jumps that differ in one setting, to be seen side by side.
#ifndef JUMPTUNE_DESIGN_COMPARE_H
#define JUMPTUNE_DESIGN_COMPARE_H

#include "design/aim.h"
#include "design/candidates.h"

// A comparison has the usual number of variants, or one for each model or candidate.
enum { USUAL_VARIANTS = 5, MAX_VARIANTS = MAX_PINS + 2 };
_Static_assert((int)MODEL_COUNT <= MAX_VARIANTS, "every model is compared");

typedef struct {
    Phrase name;
    Settings settings;
    Jump jump;
    Outcome outcome;
    Figures figures; // only for models and candidates
    bool is_current;
} Variant;

typedef struct {
    SettingId setting; // SETTING_COUNT for candidates

    int count; // values that give no jump are left out
    Variant variant[MAX_VARIANTS];
} Comparison;

// Picks sample values around the present one. Models are all tuned to the present full height,
// and so is everything else unless `locked_height` is NAN.
void compare_setting(const Study *study, SettingId id, double locked_height, Effort effort,
                     Comparison *comparison);

// The candidates, and the present tuning unless it is one of them.
void compare_candidates(const Study *study, const Candidates *candidates, Comparison *comparison);

#endif
