// The jumps of published games.
#ifndef JUMPTUNE_SETTINGS_PRESET_H
#define JUMPTUNE_SETTINGS_PRESET_H

#include "settings/settings.h"

struct Preset {
    const char *name;
    const char *source;
    const char *limit;       // where it departs from the game; NULL if nowhere
    const char *length_unit; // NULL for pixels
    const char *based_on;    // another preset, whose values stand where this one is silent
    const char *text[SETTING_COUNT];
};

// NULL past the last.
const Preset *preset_at(int index);
const char *preset_name_at(int index);

bool preset_find(const char *name, const Preset **preset, Error *error);
void preset_apply(const Preset *preset, Settings *settings);

// The preset over the defaults.
Settings preset_settings(const Preset *preset);

#endif
