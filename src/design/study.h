// A jump's settings and results, computed once for all the code that displays them.
#ifndef JUMPTUNE_DESIGN_STUDY_H
#define JUMPTUNE_DESIGN_STUDY_H

#include "design/metric.h"
#include "physics/outcome.h"
#include "physics/plain.h"
#include "settings/settings.h"

// The hold of the smallest jump.
enum { TAP_HOLD = 1 };

typedef struct {
    Settings settings;
    Jump jump;
    Outcome outcome;
    Figures figures; // as reported; an open game's own may replace the settings'
    Outcome smallest, full;
    Outcome air_best; // with each air jump pressed at the apex; as `outcome` if there are none
    bool is_variable_height; // whether the button makes a difference to the height

    // The input to the closed form. In thrust and fade, its force is the top speed that they reach.
    Plain plain;
    const char *complication; // why the closed form misses this jump; NULL when it holds
    double rounding_gain;     // the height that round-move and round-speed add; may be negative
    double textbook;          // v*v/2g; NAN without a launch speed
} Study;

// Fails when the settings disagree or the flight is past the limit.
bool study_make(const Settings *settings, Study *study, Error *error);

// The cheap part of a study, with the same failures.
bool study_outcome(const Settings *settings, Outcome *outcome, Error *error);

// The height with only the order changed; NAN past the limit.
double study_height_in_order(const Study *study, Order order);

// The greatest height that air jumps reach; NAN without any.
double study_air_height(const Study *study);

double study_seconds(const Study *study, double frames);

#endif
