// A handful of jumps that differ in one setting, to be seen side by side.
#ifndef JUMPTUNE_DESIGN_COMPARE_H
#define JUMPTUNE_DESIGN_COMPARE_H

#include "design/aim.h"
#include "design/study.h"

// A comparison has the usual number of variants, or one for each model.
enum {
    USUAL_VARIANTS = 5,
    MAX_VARIANTS = (int)MODEL_COUNT > USUAL_VARIANTS ? (int)MODEL_COUNT : USUAL_VARIANTS
};

typedef struct {
    Settings settings;
    Jump jump;
    Outcome outcome;
    double smallest; // height at a tap
    bool is_current;
} Variant;

typedef struct {
    SettingId setting;
    int count; // values that give no jump are left out
    Variant variant[MAX_VARIANTS];
} Comparison;

// Picks sample values around the present one. Models are all tuned to the present full height,
// and so is everything else unless `locked_height` is NAN.
void compare_setting(const Study *study, SettingId id, double locked_height, Effort effort,
                     Comparison *comparison);

#endif
