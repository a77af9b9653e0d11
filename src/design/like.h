// Tunes a jump to a preset's arc and timing, at another height and in the user's units and rate.
#ifndef JUMPTUNE_DESIGN_LIKE_H
#define JUMPTUNE_DESIGN_LIKE_H

#include "settings/settings.h"

typedef struct {
    const Preset *preset;
    double height;
    SettingSet fixed; // must not change; those that describe the game and its level never do
} LikeRequest;

// If any settings are linked to a game's source, only those change. The notes say what could not be
// matched.
bool like_preset(const Settings *settings, LikeRequest request, Settings *result, Notes *notes,
                 Error *error);

#endif
