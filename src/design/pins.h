// Tunings that are kept under names, to be compared.
#ifndef JUMPTUNE_DESIGN_PINS_H
#define JUMPTUNE_DESIGN_PINS_H

#include "settings/settings.h"

enum { MAX_PINS = 6, MAX_PIN_NAME_BYTES = 24 };

typedef struct {
    char name[MAX_PIN_NAME_BYTES + 1];
    Settings settings;
} Pin;

typedef struct {
    int count;
    Pin items[MAX_PINS];
} Pins;

// Replaces a pin of the same name.
bool pins_add(Pins *pins, const char *name, const Settings *settings, Error *error);
void pins_remove(Pins *pins, int index);

// The index of the pin that has this jump; -1 for none.
int pins_find(const Pins *pins, const Settings *settings);

// The pin's jump, with the level and the source of `settings`.
Settings pin_apply(const Pin *pin, const Settings *settings);

// As in a settings file: "floaty: force=5 gravity=0.15". It has every value that is not a default.
void pin_format(const Pin *pin, Text *out);
bool pins_parse(Pins *pins, const char *text, Error *error);

#endif
