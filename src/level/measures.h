// The size of a game's tiles and of its player, as its files give them.
#ifndef JUMPTUNE_LEVEL_MEASURES_H
#define JUMPTUNE_LEVEL_MEASURES_H

#include "game/fit/quote.h"
#include "settings/settings.h"

typedef struct {
    SettingId setting;
    double value;
    Quote quote; // no path if it was not found
} Measure;

// The tile, the body and the width.
typedef struct {
    Measure of[3];
} Measures;

struct Trial;

// A ReadingOptions.visit, for a Measures that is all zeros.
void measures_find(void *context, struct Trial *trial);

// NULL if that setting was not found.
const Measure *measures_get(const Measures *measures, SettingId id);
Measures measures_copy(const Measures *measures);
void measures_free(Measures *measures);

#endif
