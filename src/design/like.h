// A preset's arc and timing, at another height and in the user's own units and rate.
#ifndef JUMPTUNE_DESIGN_LIKE_H
#define JUMPTUNE_DESIGN_LIKE_H

#include "settings/settings.h"

typedef struct {
    const Preset *preset;
    double height;
    SettingSet fixed; // that must stay, besides those that describe the game and its level
} Likeness;

// Where settings are tied to a game's source, only those move. The notes say what is left over.
bool like_preset(const Settings *settings, Likeness likeness, Settings *result, Notes *notes,
                 Error *error);

#endif
