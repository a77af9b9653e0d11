// A speed that a game keeps in 8 or 16 bits: how its hex is read, and what it can hold.
#ifndef JUMPTUNE_SETTINGS_SPEED_TYPE_H
#define JUMPTUNE_SETTINGS_SPEED_TYPE_H

#include "settings/settings.h"

// What Reader.subpixels must be for a setting's hex to have the sign that speed-type gives it.
// `otherwise` is for a setting that it does not apply to.
double speed_type_wrap(const Settings *settings, const Setting *setting, double otherwise);

// Fails if a speed is more than the type holds.
bool speed_type_check(const Settings *settings, Error *error);

#endif
