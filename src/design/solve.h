// Solves for the settings that give the results a designer asks for.
//
// Each target has one setting that is solved for it: force for the height, gravity for the apex, a
// cut or release-gravity for the smallest jump, and run for the distance. aim.h does the searches,
// nested where they interact.
#ifndef JUMPTUNE_DESIGN_SOLVE_H
#define JUMPTUNE_DESIGN_SOLVE_H

#include "design/aim.h"

typedef struct {
    double target[METRIC_COUNT]; // NAN where nothing is asked
    SettingId free;              // the setting to change; SETTING_COUNT for the usual ones
} Goal;

typedef struct {
    Settings settings;
    SettingId solved_setting[METRIC_COUNT]; // the setting solved for each; SETTING_COUNT for none
} Solution;

Goal goal_none(void);
bool goal_asks(const Goal *goal, Metric metric);

// Reads a target as typed. An apex rounds to the nearest frame.
bool goal_parse(Goal *goal, Metric metric, const char *text, const Settings *context, Error *error);

// An apex or a smallest jump that is asked for alone keeps the present height.
bool solve(const Settings *settings, const Goal *goal, Effort effort, Solution *solution,
           Error *error);

// The constants that v*v = 2gh would give for the height and apex. False where it does not apply.
bool solve_by_textbook(const Settings *settings, const Goal *goal, Settings *textbook);

// The fewest significant digits, from DIGITS_SHOWN up, at which the values that differ from
// `before` can be typed back in and still give the same jump.
int solve_digits_needed(const Settings *before, const Settings *after);

#endif
