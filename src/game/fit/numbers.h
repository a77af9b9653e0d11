// Which of the numbers behind a setting a person would change to tune it.
#ifndef JUMPTUNE_GAME_FIT_NUMBERS_H
#define JUMPTUNE_GAME_FIT_NUMBERS_H

#include "game/fit/reading.h"

// The setting's relative change divided by the number's: 1 if proportional, 0 if independent.
double number_sensitivity(const Reading *reading, int number, SettingId id);

// The cost of changing a number. A write prefers the cheapest.
int number_cost(const Reading *reading, int number);

// The cost of a named number that has no other use is below this.
enum { COST_OF_INLINE_NUMBER = 6 };

// Whether it belongs to the form of the setting's formula, as a direction's 1 or the 2 of 2*h/t do.
bool number_is_structural(const Reading *reading, int number, SettingId id);

#endif
