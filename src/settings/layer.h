// One source of settings, still as text: a preset, a file or the options. Later layers win.
#ifndef JUMPTUNE_SETTINGS_LAYER_H
#define JUMPTUNE_SETTINGS_LAYER_H

#include "settings/settings.h"

typedef struct {
    const char *text[SETTING_COUNT]; // NULL where the layer does not set it
    const char *path;                // for errors; NULL unless it is a file
    int line[SETTING_COUNT];
} Layer;

// Whether other values may be written in terms of it: subpixels, tile and body.
bool layer_defines_unit(SettingId id);

// The setting to read at this position: subpixels, tile and body first, and then the rest in table
// order.
SettingId layer_reading_order(int position);

bool layer_apply(const Layer *layer, Settings *settings, Error *error);

#endif
