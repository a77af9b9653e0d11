// Parses and checks the value of a setting, for options, settings files and the screen alike.
#ifndef JUMPTUNE_SETTINGS_PARSE_H
#define JUMPTUNE_SETTINGS_PARSE_H

#include "settings/settings.h"

// The range of every value other than 0. Error messages quote these numbers.
#define SMALLEST_MAGNITUDE 1e-9
#define LARGEST_MAGNITUDE 1e9

// For reading hex while `subpixels` is off: 8 bits of fraction.
#define DEFAULT_SUBPIXELS 256.0

// Reads a value for `setting`, which need not be in the table. `context` supplies the subpixels,
// tile and body that the text may refer to.
bool parse_value(const Setting *setting, const char *text, const Settings *context, Value *value,
                 Error *error);

// Reads a value and stores it, and updates `chosen`, `guessed_hex`, `wrapped_hex` and `c_hex`.
bool parse_into(Settings *settings, SettingId id, const char *text, Error *error);

// Applies a setting's limits to a value that came from elsewhere. The error completes a sentence
// that starts with the value: "must be above 0".
bool check_value(const Setting *setting, Value value, Error *error);

// Whether hex in this quantity counts subpixels. In the others it is only another base.
bool quantity_has_pixels(Quantity quantity);

// Such as 1/120, 0.015 or 15ms. Gives the frames a second.
bool parse_time_step(const char *text, double *rate, Error *error);

#endif
