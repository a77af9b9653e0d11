// Solves for the settings that give the results a designer asks for.
//
// Each target has one setting that is solved for it: force for the height, gravity for the apex, a
// cut or release-gravity for the smallest jump, and run for the distance. aim.h does the searches,
// nested where they interact.
#ifndef JUMPTUNE_DESIGN_SOLVE_H
#define JUMPTUNE_DESIGN_SOLVE_H

#include "design/aim.h"
#include "design/goal.h"

typedef struct {
    Settings settings;
    SettingId solved_setting[METRIC_COUNT]; // the setting solved for each; SETTING_COUNT for none
} Solution;

// An apex or a smallest jump that is asked for alone keeps the present height.
bool solve(const Settings *settings, const Goal *goal, Effort effort, Solution *solution,
           Error *error);

// The constants that v*v = 2gh would give for the height and apex. False where it does not apply.
bool solve_by_textbook(const Settings *settings, const Goal *goal, Settings *textbook);

#endif
