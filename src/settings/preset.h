// The jumps of published games.
#ifndef JUMPTUNE_SETTINGS_PRESET_H
#define JUMPTUNE_SETTINGS_PRESET_H

#include "settings/settings.h"

struct Preset {
    const char *name;
    const char *source;
    const char *limit;       // how it differs from the game; NULL if it does not
    const char *length_unit; // NULL for pixels
    const char *based_on;    // another preset, which supplies the values that this one omits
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
