// From the result a designer wants to the constants that give it.
//
// Each target is served by one setting: the height by force, the apex by gravity, the smallest jump
// by a cut or release-gravity, and the distance by run. aim.h meets them, one inside another.
#ifndef JUMPTUNE_DESIGN_SOLVE_H
#define JUMPTUNE_DESIGN_SOLVE_H

#include "design/aim.h"

typedef struct {
    double target[METRIC_COUNT]; // NAN where nothing is asked
    SettingId free;              // the setting to change; SETTING_COUNT for the usual ones
} Goal;

typedef struct {
    Settings settings;
    SettingId served_by[METRIC_COUNT]; // SETTING_COUNT where no one setting was aimed at it
} Solution;

Goal goal_none(void);
bool goal_asks(const Goal *goal, Metric metric);

// Reads a target as typed. An apex rounds to the nearest frame.
bool goal_parse(Goal *goal, Metric metric, const char *text, const Settings *context, Error *error);

// An apex or a smallest jump that is asked for alone keeps the present height.
bool solve(const Settings *settings, const Goal *goal, Effort effort, Solution *solution,
           Error *error);

// The constants that v*v = 2gh would give for the height and apex. False if it has none to offer.
bool solve_by_textbook(const Settings *settings, const Goal *goal, Settings *textbook);

// The fewest significant digits, from DIGITS_SHOWN up, at which the values that differ from
// `before` can be typed back in and still give the same jump.
int solve_digits_needed(const Settings *before, const Settings *after);

#endif
